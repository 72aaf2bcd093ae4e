"""Slack's Web API, for one workspace."""

import itertools
import json
import math
import time
from collections import Counter, defaultdict

from werkzeug import Response

from tests.chat.slack_blocks import Invalid, read_blocks, read_message, read_modal
from tests.chat.wire import Wire, as_json
from tests.chat.workspace import BOT, OUTSIDER, PEOPLE, Dialog, Workspace, direct

TOKEN, APP_TOKEN, SECRET, TEAM = "xoxb-1-loopback", "xapp-1-loopback", "signing-secret", "T1"
ORG = "E1"
# The scope that each method needs.
METHODS = {
    "auth.test": "",
    "auth.teams.list": "",
    "apps.connections.open": "",
    "chat.getPermalink": "",
    "chat.postMessage": "chat:write",
    "chat.postEphemeral": "chat:write",
    "chat.update": "chat:write",
    "conversations.info": "channels:read",
    "conversations.members": "channels:read",
    "conversations.open": "im:write",
    "files.completeUploadExternal": "files:write",
    "files.getUploadURLExternal": "files:write",
    "files.info": "files:read",
    "users.info": "users:read",
    "users.list": "users:read",
    "views.open": "",
    "views.publish": "",
}
_PICTURES = {f"image_{size}": "x" * 180 for size in (24, 32, 48, 72, 192, 512, 1024)}  # most of a real user's bytes
# Calls a minute.
LIMITS = {
    **dict.fromkeys(["users.list", "auth.teams.list"], 20),
    **dict.fromkeys(["apps.connections.open", "chat.update", "conversations.info", "conversations.open"], 50),
    **dict.fromkeys(["chat.postEphemeral", "conversations.members", "files.info", "users.info", "views.publish"], 100),
}


class Refusal(Exception):
    pass


class SlackApi(Workspace, Wire):
    platform = "slack"
    SENDING = ("chat.post", "chat.update", "/response/")

    def __init__(self, scopes):
        super().__init__()
        self.scopes, self.files, self.triggers, self.hooks = set(scopes), {}, {}, {}
        self._numbers, self._hook_uses = itertools.count(1), Counter()
        self.org_token = False
        self.page = 3  # Slack may give fewer than were asked for
        self.updated, self.display_names = Counter(), {}
        # Tests ask far faster than people do, so the other limits hold only where a test asks for them.
        self.limited, self.minute = {"users.list", "auth.teams.list"}, 60
        self.answered, self.too_fast = defaultdict(list), Counter()  # by method: when, and how many got 429

    @staticmethod
    def user_id(name):
        return f"U{name.upper()}"

    @staticmethod
    def channel_id(name):
        return f"D{name[3:].upper()}" if name.startswith("dm-") else f"C{name.upper()}"

    def add_crowd(self, size):
        self.page = 1000
        return super().add_crowd(size)

    def new_id(self):
        return f"{int(time.time())}.{next(self._numbers):06}"

    def too_many(self, seconds):
        return as_json({"ok": False, "error": "ratelimited"}, 429, {"Retry-After": seconds})

    def answer(self, request):
        kind, _, name = request.path[1:].partition("/")
        try:
            return getattr(self, f"_{kind}")(request, name)
        except (Invalid, KeyError) as error:
            self.complaints.append(f"{request.path}: {error!r}")
            return as_json({"ok": False, "error": "invalid_blocks"}, 200 if kind == "api" else 404)
        except Refusal as refusal:
            return as_json({"ok": False, "error": str(refusal)}, 200 if kind == "api" else 404)

    def _api(self, request, method):
        arguments = request.values.to_dict() | (request.get_json(silent=True) or {})
        token = request.headers.get("Authorization", "").removeprefix("Bearer ") or arguments.get("token")
        if token != (APP_TOKEN if method == "apps.connections.open" else TOKEN):
            raise Refusal("invalid_auth")
        if METHODS[method] not in {"", *self.scopes}:
            raise Refusal("missing_scope")
        now, times = time.monotonic(), self.answered[method]
        is_counted = method in self.limited and len(times) >= LIMITS[method]
        if is_counted and (wait := times[-LIMITS[method]] + self.minute - now) > 0:
            self.too_fast[method] += 1
            return self.too_many(math.ceil(wait))
        times.append(now)
        result = getattr(self, method.replace(".", "_").lower())(arguments) or {}
        return as_json({"ok": True, **result}, headers={"x-oauth-scopes": ",".join(self.scopes)})

    def _response(self, request, hook):
        self._hook_uses[hook] += 1
        if self._hook_uses[hook] > 5:
            raise Refusal("used_url")
        (name, channel, pressed), body = self.hooks[hook], request.get_json()
        if pressed and body.get("replace_original", True):
            self.revise(pressed, **read_message(body))
        else:
            to = "" if body.get("response_type") == "in_channel" else name
            self.show(channel, self.new_id(), body.get("thread_ts"), to, **read_message(body))
        return Response("ok")

    def _upload(self, request, file_id):
        self.files[file_id]["content"] = request.get_data()
        return Response("OK")

    def _download(self, request, file_id):
        if request.headers.get("Authorization") != f"Bearer {TOKEN}" or "files:read" not in self.scopes:
            return Response("<!DOCTYPE html><title>Sign in</title>", content_type="text/html")
        return Response(self.files[file_id]["content"])

    def _visible(self, channel_id):
        if (name := self.name_of(channel_id)) in (None, "elsewhere"):
            raise Refusal("channel_not_found")
        return name

    def _channel(self, channel_id):
        if (name := self._visible(channel_id)) == "lobby":
            raise Refusal("not_in_channel")
        return name

    def _user(self, name):
        team = "T2" if name == OUTSIDER else "T3" if name in self.next_door else TEAM
        address = {"email": self.address_of(name)} if "users:read.email" in self.scopes else {}
        return {
            "id": self.user_id(name),
            "team_id": team,
            "updated": self.updated[name],
            **({} if name == OUTSIDER else {"enterprise_user": {"enterprise_id": ORG, "teams": [team]}}),
            "name": name,
            "profile": {"display_name": self.display_names.get(name, name), **address, **_PICTURES},
            "is_email_confirmed": name not in self.unverified,
            "tz": self.timezones.get(name),
            "is_bot": name == BOT,
            "is_restricted": name in self.guests,
            "deleted": name in self.deactivated,
        }

    def _page(self, members, arguments, shown):
        if not 1 <= int(arguments["limit"]) <= 1000:
            raise Invalid("a limit out of range")
        start = int(arguments.get("cursor") or 0)
        end = start + min(self.page, int(arguments["limit"]))
        cursor = str(end) if end < len(members) else ""
        return {"members": [shown(each) for each in members[start:end]], "response_metadata": {"next_cursor": cursor}}

    def auth_test(self, arguments):
        where = {
            "team_id": ORG if self.org_token else TEAM,
            "enterprise_id": ORG,
            "is_enterprise_install": self.org_token,
        }
        return {"user": BOT, "user_id": self.user_id(BOT), "bot_id": "B1", "team": "Lab", **where}

    def auth_teams_list(self, arguments):
        return {"teams": [{"id": TEAM, "name": "Lab"}]}

    def apps_connections_open(self, arguments):
        return {"url": f"ws{self.url[4:]}/link/?ticket={self.new_id()}"}

    def users_info(self, arguments):
        if not (name := self.name_of(arguments["user"])):
            raise Refusal("user_not_found")
        return {"user": self._user(name)}

    def users_list(self, arguments):
        if self.org_token and arguments.get("team_id") != TEAM:
            raise Invalid("an organisation's token must name a workspace")
        names = [name for name in (BOT, *PEOPLE, *self.crowd.values()) if name not in (OUTSIDER, *self.next_door)]
        return self._page(names, arguments, self._user)

    def conversations_open(self, arguments):
        name = self.name_of(arguments["users"])
        if name is None or name in self.deactivated:
            raise Refusal("user_disabled" if name else "user_not_found")
        return {"channel": {"id": self.channel_id(direct(name))}}

    def conversations_info(self, arguments):
        name = self._visible(arguments["channel"])
        if name not in self.channels:
            raise Refusal("missing_scope")
        members = self.channels[name]
        info = {"name": name, "is_member": BOT in members}
        info |= {"is_ext_shared": OUTSIDER in members, "is_org_shared": name in self.spanning}
        return {"channel": info | ({"num_members": len(members)} if arguments.get("include_num_members") else {})}

    def conversations_members(self, arguments):
        return self._page(self.channels[self._visible(arguments["channel"])], arguments, self.user_id)

    def chat_postmessage(self, arguments):
        if arguments["channel"].startswith("U"):  # a person's id stands for their DM
            arguments |= {"channel": self.conversations_open({"users": arguments["channel"]})["channel"]["id"]}
        channel = self._channel(arguments["channel"])
        if channel in map(direct, self.deactivated):
            raise Refusal("is_archived")
        seen = self.show(channel, self.new_id(), arguments.get("thread_ts"), **read_message(arguments))
        self.echo(seen)
        return {"channel": arguments["channel"], "ts": seen.id}

    def chat_postephemeral(self, arguments):
        channel, name = self._channel(arguments["channel"]), self.name_of(arguments["user"])
        self.show(channel, self.new_id(), arguments.get("thread_ts"), name, **read_message(arguments))

    def chat_getpermalink(self, arguments):
        return {"permalink": f"{self.url}/archives/{arguments['channel']}/p{arguments['message_ts'].replace('.', '')}"}

    def chat_update(self, arguments):
        where = (self._channel(arguments["channel"]), arguments["ts"], False)
        if not (seen := next((seen for seen in self.seen if (seen.channel, seen.id, seen.ephemeral) == where), None)):
            raise Refusal("message_not_found")
        self.revise(seen, **read_message(arguments))

    def views_open(self, arguments):
        if not (name := self.triggers.pop(arguments["trigger_id"], None)):
            raise Refusal("invalid_trigger_id")
        self.dialogs[name] = Dialog(*read_modal(arguments["view"]), arguments["view"])

    def views_publish(self, arguments):
        content = read_blocks(arguments["view"]["blocks"], 100)
        self.show("home", self.new_id(), to=self.name_of(arguments["user_id"]), **content)

    def files_getuploadurlexternal(self, arguments):
        if int(arguments["length"]) < 1:
            raise Invalid("an empty file")
        file_id = f"F{next(self._numbers):08}"
        self.files[file_id] = {"name": arguments["filename"]}
        return {"file_id": file_id, "upload_url": f"{self.url}/upload/{file_id}"}

    def files_completeuploadexternal(self, arguments):
        listed = json.loads(arguments["files"])
        files = {self.files[each["id"]]["name"]: self.files[each["id"]]["content"] for each in listed}
        self.show(self._channel(arguments["channel_id"]), self.new_id(), arguments.get("thread_ts"), files=files)
        return {"files": listed}

    def files_info(self, arguments):
        file = self.files[arguments["file"]]
        url = f"{self.url}/download/{arguments['file']}"
        return {
            "file": {"id": arguments["file"], "name": file["name"], "size": len(file["content"]), "url_private": url}
        }
