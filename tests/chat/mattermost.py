"""What Mattermost sends to the bot: events on the websocket, and callbacks over HTTP."""

import json
from dataclasses import dataclass, field

import httpx2

from bot.mattermost.responders import ANSWER_WILL_FOLLOW, ANSWERED_BY_DM
from tests.chat.mattermost_api import COMMAND_TOKEN, TEAM, TOKEN, MattermostApi, read_post
from tests.chat.workspace import BOT, Said


@dataclass
class Connection:
    id: str
    socket: object
    events: list = field(default_factory=list)

    def send(self, event, data):
        self.events.append({"event": event, "data": data, "broadcast": {}, "seq": len(self.events)})
        self.socket.send(self.events[-1])


class Mattermost(MattermostApi):
    def __init__(self):
        super().__init__()
        self.connections, self.resumed = {}, 0
        self._http = httpx2.Client(timeout=120, verify=False, trust_env=False)

    @property
    def environment(self):
        return {"MATTERMOST_URL": self.url, "MATTERMOST_TOKEN": TOKEN, "MATTERMOST_COMMAND_TOKEN": COMMAND_TOKEN}

    def converse(self, request, socket):
        if request.path != "/api/v4/websocket" or request.headers.get("Authorization") != f"Bearer {TOKEN}":
            return
        with self.lock:
            if connection := self.connections.get(request.args.get("connection_id")):
                connection.socket, self.resumed = socket, self.resumed + 1
                for event in connection.events[int(request.args["sequence_number"]) :]:
                    socket.send(event)
            else:
                key = self.new_id()
                connection = self.connections[key] = Connection(key, socket)
                connection.send("hello", {"connection_id": key})
        for _ in socket.frames():
            pass

    def forget_connections(self):
        """As the server does every few minutes, and at a restart. What was missed can then not be resumed."""
        self.connections.clear()

    def broadcast(self, post, event="posted"):
        channel = self.name_of(post["channel_id"])
        if BOT in self.channels.get(channel, (BOT,)):
            self.notify(event, channel_type=self.channel_info(channel)["type"], post=json.dumps(post))

    def notify(self, event, **data):
        with self.lock:
            for connection in self.connections.values():
                connection.send(event, data)

    def join(self, name, channel):
        self.channels[channel].append(name)
        self.notify("user_added", user_id=self.user_id(name), team_id=TEAM)

    def changed(self, name):
        if name in self.next_door:
            self.notify("leave_team", user_id=self.user_id(name), team_id=TEAM)
        else:
            self.notify("user_updated", user=self._user_named(None, name))

    def show(self, channel, message_id, thread="", to="", **content):
        if content["text"] in (ANSWERED_BY_DM, ANSWER_WILL_FOLLOW):
            self.notices.append((to, content["text"]))
            return None
        return super().show(channel, message_id, thread, to, **content)

    def command(self, name, channel, text):
        body = self.command_body(name, channel, text)

        def deliver():
            assert self.post_to_bot("command", data=body).raise_for_status().json() == {}, "a client would see this"

        deliver()
        return Said("", "", channel, deliver)

    def command_body(self, name, channel, text):
        self.hooks[hook := self.new_id()] = name, channel
        body = {"token": COMMAND_TOKEN, "command": "/condor", "text": text}
        return body | self._who(name, channel) | {"response_url": f"{self.url}/hooks/commands/{hook}"}

    def say(self, name, channel, text, thread="", files=None, by_bot=False, edited=False, quoting=None):
        text = f"{text} {self.permalink(quoting)}".strip() if quoting else text
        with self.lock:
            uploads = {self.new_id(): file for file in (files or {}).items()}
            self.files |= uploads
            post = self.store_post(name, channel, text, thread, uploads, {"from_webhook": "true"} if by_bot else {})
            if edited:
                post |= {"create_at": 1, "edit_at": post["create_at"]}
            self.broadcast(post, "post_edited" if edited else "posted")
        return Said(post["id"], thread or post["id"], channel, lambda: self.broadcast(post))

    def permalink(self, said):
        return f"{self.url}/lab/pl/{said.id}"

    def click(self, name, seen, action):
        body = self.click_body(name, seen, action)
        answer = self._http.post(action["integration"]["url"], json=body).raise_for_status().json()
        assert not (seen.ephemeral and "update" in answer), "an ephemeral post cannot be updated"
        if words := answer.get("ephemeral_text"):
            assert answer["skip_slack_parsing"]
            self.show(seen.channel, self.new_id(), seen.thread, name, **read_post(words, ()))

    def click_body(self, name, seen, action):
        return self._who(name, seen.channel) | {"post_id": seen.id, "context": action["integration"]["context"]}

    def submit(self, name, dialog, values):
        answer = self._http.post(dialog.raw["url"], json=self.submit_body(name, dialog, values)).raise_for_status()
        if words := answer.json().get("error"):
            self.show(dialog.channel, self.new_id(), to=name, text=words)

    def submit_body(self, name, dialog, values):
        body = {"type": "dialog_submission", "user_id": self.user_id(name), "state": dialog.raw["dialog"]["state"]}
        return body | {"channel_id": self.channel_id(dialog.channel), "submission": values, "cancelled": False}

    def post_to_bot(self, route, **content):
        return self._http.post(f"{self.bot_url}/mattermost/{route}", **content)

    def _who(self, name, channel):
        self.triggers[trigger := self.new_id()] = name, channel
        info = self.channel_info(channel)
        where = {"channel_id": info["id"], "channel_name": info["name"], "team_id": TEAM}
        return where | {"user_id": self.user_id(name), "user_name": name, "trigger_id": trigger}
