"""Mattermost's REST API, for one team."""

import itertools
import re
import time
from collections import Counter

from markdown_it import MarkdownIt
from werkzeug import Response
from werkzeug.exceptions import ClientDisconnected, HTTPException
from werkzeug.routing import Map, Rule

from tests.chat.wire import Wire, as_json
from tests.chat.workspace import BOT, OUTSIDER, PEOPLE, Dialog, Workspace, direct

TOKEN, COMMAND_TOKEN, TEAM = "bottoken".ljust(26, "1"), "commandtoken".ljust(26, "1"), "team".ljust(26, "1")
_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
_ROUTES = {
    "GET /config/client": "client_config",
    "GET /users": "users",
    "GET /users/me/teams": "teams",
    "GET /users/me/teams/<team>/channels": "channels",
    "POST /users/me/typing": "typing",
    "GET /users/<user>": "user",
    "GET /users/username/<name>": "user_named",
    "POST /teams/<team>/members/ids": "team_members",
    "POST /channels/direct": "direct",
    "GET /channels/<channel>": "channel",
    "GET /channels/<channel>/stats": "stats",
    "GET /channels/<channel>/members": "members",
    "GET /channels/<channel>/members/<user>": "member",
    "GET /channels/<channel>/posts": "posts_since",
    "POST /posts": "create_post",
    "GET /posts/<post>": "get_post",
    "PUT /posts/<post>/patch": "patch_post",
    "POST /files": "upload",
    "GET /files/<file>": "download",
    "POST /actions/dialogs/open": "open_dialog",
}
_MAP = Map(
    [Rule(f"/api/v4{route.split()[1]}", methods=route.split()[:1], endpoint=to) for route, to in _ROUTES.items()]
)


class Refusal(Exception):
    pass


def need(condition, error_id, status=400):
    if not condition:
        raise Refusal(error_id, status)


def read_markdown(message):
    """What a reader sees, and whom and what it pings and links."""
    lines, pings, links = [], [], []
    for block in _MARKDOWN.parse(message):
        if block.type in ("fence", "code_block"):
            lines.append(block.content.removesuffix("\n"))
        elif block.type == "inline":
            lines.append("".join("\n" if "break" in piece.type else piece.content for piece in block.children))
            prose = " ".join(piece.content for piece in block.children if piece.type == "text")
            pings += re.findall(r"(?<![^\W_])@([a-z]\w*)", prose, re.IGNORECASE)
            links += re.findall(r"\w+://\S+|www\.\S+", prose)
            links += [url for piece in block.children if (url := piece.attrs.get("href") or piece.attrs.get("src"))]
    return {"text": "\n".join(lines).replace("\u200b", ""), "pings": pings, "links": links}


def read_post(message, attachments):
    need(len(message) <= 16383, "model.post.is_valid.msg.app_error")
    cards = attachments or ()
    need(all(re.fullmatch("#[0-9a-fA-F]{6}", each.get("color", "#000000")) for each in cards), "invalid style")
    need(all(each.get("text") or each.get("actions") for each in cards), "an attachment is empty")
    actions = [action for attachment in cards for action in attachment.get("actions", ())]
    ids = {action["id"] for action in actions if re.fullmatch("[A-Za-z0-9]+", action["id"])}
    need(len(ids) == len(actions), "an action's id is repeated, or cannot be routed")
    by_label = {}
    for action in actions:
        by_label.setdefault(action["name"], action)
    whole = "\n\n".join([message, *(each.get("text", "") for each in cards)])
    return read_markdown(whole) | {"actions": by_label, "raw": {"message": message, "attachments": attachments}}


class MattermostApi(Workspace, Wire):
    platform = "mattermost"
    SENDING = ("/posts", "/hooks/")

    def __init__(self):
        super().__init__()
        self.posts, self.files, self.triggers, self.hooks, self._pending = {}, {}, {}, {}, {}
        self._numbers, self._hook_uses = itertools.count(1), Counter()
        self.is_team_open, self.verifies_addresses, self.shows_addresses = False, True, True

    @staticmethod
    def user_id(name):
        return name.ljust(26, "1")

    @staticmethod
    def channel_id(name):
        return name.replace("-", "").ljust(26, "3")

    def new_id(self):
        return f"id{next(self._numbers):024}"

    def too_many(self, seconds):
        return Response("limit exceeded\n", 429, {"Retry-After": seconds})

    def answer(self, request):
        try:
            if request.path.startswith("/hooks/commands/"):
                return self._hook(request.path.rpartition("/")[2], request.get_json())
            need(
                request.headers.get("Authorization") == f"Bearer {TOKEN}", "api.context.session_expired.app_error", 401
            )
            endpoint, arguments = _MAP.bind("").match(request.path, request.method)
            result = getattr(self, f"_{endpoint}")(request, **arguments)
            created = endpoint in ("direct", "create_post", "upload")
            return result if isinstance(result, Response) else as_json(result, 201 if created else 200)
        except ClientDisconnected:  # a test has killed the bot in the middle of its request
            return as_json({}, 400)
        except HTTPException:
            self.complaints.append(f"no route for {request.method} {request.path}")
            return as_json({"id": "api.context.404.app_error", "status_code": 404}, 404)
        except Refusal as refusal:
            error_id, status = refusal.args
            self.complaints += [f"{request.path}: {error_id}"] * (status == 400 and "trigger" not in error_id)
            return as_json({"id": error_id, "message": "", "status_code": status}, status)

    def store_post(self, name, channel, message, root="", file_ids=(), props=None):
        now = int(time.time() * 1000)
        post = {"id": self.new_id(), "create_at": now, "edit_at": 0, "delete_at": 0, "type": "", "props": props or {}}
        post |= {"user_id": self.user_id(name), "channel_id": self.channel_id(channel), "root_id": root}
        files = [{"id": each, "name": self.files[each][0], "size": len(self.files[each][1])} for each in file_ids]
        post |= {"message": message, "file_ids": list(file_ids), "metadata": {"files": files} if files else {}}
        self.posts[post["id"]] = post
        return post

    def channel_info(self, name):
        times = [post["create_at"] for post in self.posts.values() if post["channel_id"] == self.channel_id(name)]
        info = {"id": self.channel_id(name), "last_post_at": max(times, default=0)}
        if name in self.channels:
            kind = "G" if name in self.spanning else "P" if name in ("staff", "elsewhere") else "O"
            info |= {"type": kind, "team_id": "" if kind == "G" else TEAM}
            return info | {"name": name, "shared": OUTSIDER in self.channels[name]}
        return info | {"type": "D", "name": "__".join(sorted(map(self.user_id, (BOT, name[3:])))), "shared": False}

    def _joined(self, channel_id):
        name = self.name_of(channel_id)
        need(name and BOT in self.channels.get(name, (BOT,)), "api.context.permissions.app_error", 403)
        return name

    def _hook(self, hook, body):
        need(hook in self.hooks, "app.command_webhook.get.missing", 404)
        self._hook_uses[hook] += 1
        need(self._hook_uses[hook] <= 5, "app.command_webhook.try_use.invalid")
        need(body.get("skip_slack_parsing"), "the text would be rewritten as Slack markup")
        name, channel = self.hooks[hook]
        to = "" if body.get("response_type") == "in_channel" else name
        self.show(channel, self.new_id(), to=to, **read_post(body["text"], body.get("attachments")))
        return Response("ok")

    def _typing(self, request):
        self._joined(request.get_json()["channel_id"])
        return {"status": "OK"}

    def _teams(self, request):
        return [{"id": TEAM, "name": "lab", "allow_open_invite": self.is_team_open}]

    def _team_members(self, request, team):
        need(team == TEAM, "api.context.permissions.app_error", 403)
        need(request.get_json(), "api.context.invalid_body_param.app_error")
        users = [user for user in request.get_json() if self.name_of(user) not in (None, *self.next_door)]
        return [{"team_id": team, "user_id": user, "delete_at": 0} for user in users]

    def _channels(self, request, team):
        names = [*(name for name, members in self.channels.items() if BOT in members), *map(direct, PEOPLE)]
        return [self.channel_info(name) for name in names]

    def _client_config(self, request):
        need(request.args["format"] == "old", "api.config.client.old_format.app_error", 501)
        passwords = {"EnableSignInWithEmail": "true", "EnableSignInWithUsername": "true"}
        return passwords | {"RequireEmailVerification": str(self.verifies_addresses).lower()}

    def _users(self, request):
        need(request.args["in_team"] == TEAM, "api.context.permissions.app_error", 403)
        size = min(int(request.args["per_page"]), 200)
        names = sorted({BOT, *PEOPLE, *self.crowd.values()} - self.next_door)
        return [self._user_named(request, name) for name in names[int(request.args["page"]) * size :][:size]]

    def _user(self, request, user):
        return self._user_named(request, BOT if user == "me" else self.name_of(user))

    def _user_named(self, request, name):
        need(
            name in (BOT, *PEOPLE) or (name and self.user_id(name) in self.crowd), "app.user.missing_account.const", 404
        )
        zone = {"automaticTimezone": self.timezones.get(name, ""), "manualTimezone": "", "useAutomaticTimezone": "true"}
        user = {"id": self.user_id(name), "username": name, "delete_at": int(name in self.deactivated)}
        user |= {"roles": "system_guest" if name in self.guests else "system_user", "timezone": zone}
        user["email"] = self.address_of(name) if self.shows_addresses else ""
        return user | {BOT: {"is_bot": True}, OUTSIDER: {"remote_id": "remote"}}.get(name, {})

    def _direct(self, request):
        [name] = {self.name_of(user) for user in request.get_json()} - {BOT}
        need(name, "api.channel.create_direct_channel.invalid_user.app_error", 404)
        need(name not in self.deactivated, "api.channel.create_direct_channel.deleted_user.app_error", 403)
        return self.channel_info(direct(name))

    def _channel(self, request, channel):
        return self.channel_info("lobby" if channel == self.channel_id("lobby") else self._joined(channel))

    def _stats(self, request, channel):
        return {"channel_id": channel, "guest_count": len(self.guests.intersection(self._readers(channel)))}

    def _members(self, request, channel):
        return [{"channel_id": channel, "user_id": self.user_id(name)} for name in self._readers(channel)[:60]]

    def _readers(self, channel):
        name = self._joined(channel)
        return self.channels.get(name) or (BOT, name.removeprefix("dm-"))

    def _member(self, request, channel, user):
        need(self.name_of(user) in self._readers(channel), "app.channel.get_member.missing.app_error", 404)
        return {"channel_id": channel, "user_id": user}

    def _posts_since(self, request, channel):
        since = int(request.args["since"])
        posts = {key: post for key, post in self.posts.items() if post["channel_id"] == channel}
        posts = {key: post for key, post in posts.items() if post["create_at"] > since}
        return {"order": list(posts)[::-1], "posts": posts}

    def _create_post(self, request):
        body = request.get_json()
        channel, root = self._joined(body["channel_id"]), body.get("root_id", "")
        need(channel not in map(direct, self.deactivated), "api.context.permissions.app_error", 403)
        parent = self.posts.get(root, {})
        is_root = parent.get("root_id") == "" and parent["channel_id"] == body["channel_id"]
        need(not root or is_root, "api.post.create_post.root_id.app_error")
        earlier, at = self._pending.get(body.get("pending_post_id") or object(), (None, 0))
        if time.time() < at + 30:
            return earlier
        content = read_post(body["message"], body.get("props", {}).get("attachments"))
        post = self.store_post(BOT, channel, body["message"], root, body.get("file_ids", ()), {"from_bot": "true"})
        self._pending[body.get("pending_post_id")] = post, time.time()
        self.show(channel, post["id"], root, files=dict(self.files[each] for each in post["file_ids"]), **content)
        self.broadcast(post)
        return post

    def _get_post(self, request, post):
        need(post in self.posts, "app.post.get.app_error", 404)
        self._channel(request, self.posts[post]["channel_id"])
        return self.posts[post]

    def _patch_post(self, request, post):
        need(self.posts.get(post, {}).get("user_id") == self.user_id(BOT), "api.context.permissions.app_error", 403)
        body, [seen] = request.get_json(), [seen for seen in self.seen if seen.id == post]
        self.revise(seen, **read_post(body["message"], body["props"].get("attachments")))
        self.posts[post]["message"] = body["message"]
        return self.posts[post]

    def _upload(self, request):
        self._joined(request.form["channel_id"])
        file, file_id = request.files["files"], self.new_id()
        self.files[file_id] = file.filename, file.read()
        return {"file_infos": [{"id": file_id}], "client_ids": []}

    def _download(self, request, file):
        for post in self.posts.values():
            if file in post["file_ids"]:
                self._joined(post["channel_id"])
        return Response(self.files[file][1])

    def _open_dialog(self, request):
        body = request.get_json()
        need(body["trigger_id"] in self.triggers, "interactive_message.decode_trigger_id.expired")
        (name, channel), dialog = self.triggers[body["trigger_id"]], body["dialog"]
        labels = [dialog["title"], *(element["display_name"] for element in dialog["elements"])]
        need(all(len(label.encode()) <= 24 for label in labels), "a label is too long")
        fields = {element["name"]: element["default"] for element in dialog["elements"]}
        self.dialogs[name] = Dialog(dialog["title"], fields, body, channel)
        return {"status": "OK"}
