"""What Slack sends to the bot, in Socket Mode or over HTTP."""

import hashlib
import hmac
import json
import re
import threading
import time
from contextlib import suppress
from urllib.parse import urlencode

import httpx2
import yaml

from tests.chat.slack_api import APP_TOKEN, SECRET, TEAM, TOKEN, SlackApi
from tests.chat.workspace import BOT, OUTSIDER, PEOPLE, Said, direct
from tests.kit.bot import ROOT
from tests.kit.waiting import wait_until

MANIFEST = yaml.safe_load((ROOT / "deploy/slack-manifest.yaml").read_text())


def signed(body, secret=SECRET, age=0):
    timestamp = str(int(time.time()) - age)
    digest = hmac.new(secret.encode(), f"v0:{timestamp}:{body}".encode(), hashlib.sha256).hexdigest()
    return {"X-Slack-Request-Timestamp": timestamp, "X-Slack-Signature": f"v0={digest}"}


class Slack(SlackApi):
    """It grants the scopes and sends the events of the shipped manifest, and no others."""

    def __init__(self, socket_mode):
        super().__init__(MANIFEST["oauth_config"]["scopes"]["bot"])
        self.socket_mode, self._acknowledged = socket_mode, set()
        self._messages, self.hangs_up = {}, False
        self.greeted = []  # when, and how many sockets were then open
        self.events = set(MANIFEST["settings"]["event_subscriptions"]["bot_events"])
        self._http = httpx2.Client(timeout=120, verify=False, trust_env=False)

    @property
    def environment(self):
        mode = {"SLACK_APP_TOKEN": APP_TOKEN} if self.socket_mode else {"SLACK_SIGNING_SECRET": SECRET}
        return {"SLACK_API_URL": f"{self.url}/api/", "SLACK_BOT_TOKEN": TOKEN, **mode}

    def converse(self, request, socket):
        self.greeted.append((time.monotonic(), len(self.sockets)))
        socket.send({"type": "hello", "num_connections": 1})
        for frame in () if self.hangs_up else socket.frames():
            self._acknowledged.add(frame["envelope_id"])

    def command(self, name, channel, text):
        body = self.command_body(name, channel, text)
        return self._said("", "", channel, lambda: self.deliver("slash_commands", body))

    def command_body(self, name, channel, text):
        who = {"team_id": TEAM, "user_id": self.user_id(name), "channel_id": self.channel_id(channel)}
        return who | {"command": "/condor", "text": self._as_delivered(text)} | self._ways_back(name, channel)

    def say(self, name, channel, text, thread="", files=None, by_bot=False, edited=False, quoting=None):
        event = {"user": self.user_id(name), "channel": self.channel_id(channel), "ts": self.new_id()}
        event |= {"text": self._as_delivered(text)} | ({"thread_ts": thread} if thread else {})
        event |= ({"bot_id": "B2"} if by_bot else {}) | ({"edited": {"ts": self.new_id()}} if edited else {})
        if files:
            event["files"] = [self._share(channel, *file) for file in files.items()]
        if quoting:
            event["attachments"] = [{"is_share": True, "is_msg_unfurl": True, **self._messages[quoting.id]}]
        self._messages[event["ts"]] = event
        message = event | {"type": "message", "channel_type": "channel" if channel in self.channels else "im"}
        if edited:
            message = {"type": "message", "subtype": "message_changed", "channel": event["channel"], "message": event}
        events = [message | ({"subtype": "file_share"} if files else {})]
        if f"<@{self.user_id(BOT)}>" in event["text"] and channel in self.channels:
            events.append(event | {"type": "app_mention"})
        bodies = [self._wrapped(each, channel) for each in events]
        return self._said(
            event["ts"], thread or event["ts"], channel, lambda: [self.deliver("events_api", body) for body in bodies]
        )

    def diagnose(self, name, said):
        """The message shortcut."""
        [shortcut] = MANIFEST["features"]["shortcuts"]
        body = {"type": "message_action", "callback_id": shortcut["callback_id"], "message": self._messages[said.id]}
        body |= {"user": {"id": self.user_id(name)}, "team": {"id": TEAM}}
        body |= {"channel": {"id": self.channel_id(said.channel)}}
        self.deliver("interactive", body | self._ways_back(name, said.channel))

    def echo(self, seen):
        """The bot hears its own posts."""
        event = {"type": "message", "user": self.user_id(BOT), "bot_id": "B1", "ts": seen.id, "text": seen.raw["text"]}
        event |= {"channel": self.channel_id(seen.channel), "channel_type": "im" if seen.to else "channel"}

        def once():
            with suppress(httpx2.HTTPError, RuntimeError):
                self._try("events_api", self._wrapped(event, seen.channel))

        threading.Thread(target=once, daemon=True).start()

    def join(self, name, channel):
        self.channels[channel].append(name)
        self.notify("member_joined_channel", user=self.user_id(name), channel=self.channel_id(channel))

    def leave(self, name, channel):
        self.channels[channel].remove(name)
        self.notify("member_left_channel", user=self.user_id(name), channel=self.channel_id(channel))

    def changed(self, name):
        self.updated[name] += 1
        self.notify("user_change", user=self._user(name))

    def notify(self, kind, **event):
        if kind in self.events:
            self.deliver("events_api", self._wrapped({"type": kind, **event}, ""))

    def open_home(self, name):
        event = {"type": "app_home_opened", "user": self.user_id(name), "channel": self.channel_id(direct(name))}
        self.deliver("events_api", self._wrapped(event | {"tab": "home"}, ""))

    def click(self, name, seen, action):
        body = {"type": "block_actions", "user": {"id": self.user_id(name)}, "team": {"id": TEAM}, "actions": [action]}
        ways = self._ways_back(name, seen.channel, seen)
        if seen.channel == "home":
            body |= {"trigger_id": ways["trigger_id"], "container": {"type": "view"}, "view": {"type": "home"}}
        else:
            channel, thread = self.channel_id(seen.channel), {"thread_ts": seen.thread} if seen.thread else {}
            container = {"type": "message", "message_ts": seen.id, "channel_id": channel, **thread}
            body |= ways | {"channel": {"id": channel}, "container": container | {"is_ephemeral": seen.ephemeral}}
            body |= {} if seen.ephemeral else {"message": {"ts": seen.id, **thread}}
        self.deliver("interactive", body)

    def submit(self, name, dialog, values):
        state = {field: {"value": {"type": "plain_text_input", "value": value}} for field, value in values.items()}
        body = {"type": "view_submission", "user": {"id": self.user_id(name)}, "team": {"id": TEAM}}
        self.deliver("interactive", body | {"view": dialog.raw | {"state": {"values": state}}})

    def deliver(self, kind, payload):
        """Returns once the bot has acknowledged it."""
        assert wait_until(lambda: self._try(kind, payload), "an acknowledgement")

    def post_to_bot(self, kind, payload, **signing):
        if kind == "events_api":
            body, content_type = json.dumps(payload), "application/json"
        else:
            body = urlencode(payload if kind == "slash_commands" else {"payload": json.dumps(payload)})
            content_type = "application/x-www-form-urlencoded"
        headers = signed(body, **signing) | {"Content-Type": content_type}
        return self._http.post(f"{self.bot_url}/slack/events", content=body, headers=headers)

    def _try(self, kind, payload):
        if not self.socket_mode:
            return self.post_to_bot(kind, payload).raise_for_status()
        if not self.sockets:
            return False
        socket, envelope = self.sockets[-1], self.new_id()
        socket.send({"envelope_id": envelope, "type": kind, "payload": payload, "accepts_response_payload": False})
        wait_until(lambda: envelope in self._acknowledged or socket not in self.sockets, "an acknowledgement")
        return envelope in self._acknowledged

    def _said(self, message_id, thread, channel, deliver):
        deliver()
        return Said(message_id, thread, channel, deliver)

    def _ways_back(self, name, channel, pressed=None):
        key = self.new_id()
        self.triggers[key], self.hooks[key] = name, (name, channel, pressed)
        return {"trigger_id": key, "response_url": f"{self.url}/response/{key}"}

    def _wrapped(self, event, channel):
        wrapper = {"type": "event_callback", "team_id": TEAM, "event_id": f"Ev{self.new_id()}", "event": event}
        return wrapper | {"is_ext_shared_channel": OUTSIDER in self.channels.get(channel, ())}

    def _share(self, channel, name, content):
        file_id = f"F{self.new_id().replace('.', '')}"
        self.files[file_id] = {"name": name, "content": content}
        if OUTSIDER in self.channels.get(channel, ()):
            return {"id": file_id, "mode": "file_access", "file_access": "check_file_info"}
        return self.files_info({"file": file_id})["file"]

    def _as_delivered(self, text):
        text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        text = re.sub(r"\b[\w.]+@\w+\.[\w.]*\w", r"<mailto:\g<0>|\g<0>>", text)
        text = re.sub(r"\bhttps?://[^\s&]+", r"<\g<0>>", text)
        text = re.sub(r"(?<!\S)\d{8}\.\d+(?!\S)", r"<tel:\g<0>|\g<0>>", text)
        return re.sub(rf"(?<!\w)@({'|'.join((BOT, *PEOPLE))})\b", lambda match: f"<@{self.user_id(match[1])}>", text)
