"""The real `condorbot serve`, driven over the wire in the same way on every platform.

with Served("mattermost", lab, tmp_path) as bot:
    bot.alice.command("why 12.0")
    answer = bot.alice.next("12.0")
    bot.alice.click(answer, "Share")
    assert "shared this" in bot.next_in("general").text
"""

import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager, suppress

import httpx2
import yaml

from tests.chat.mattermost import Mattermost
from tests.chat.slack import Slack
from tests.chat.workspace import BOT, PEOPLE, direct
from tests.kit.bot import NO_POOL, ROOT
from tests.kit.reuse import scratch_folder, sqlite_url
from tests.kit.waiting import free_port, wait_until

MODES = ("slack-socket", "slack-http", "mattermost")
PLATFORMS = ("slack-socket", "mattermost")


class User:
    """What a person sends returns once the bot has acknowledged it."""

    def __init__(self, bot, name):
        self._bot, self._service, self.name, self._threads = bot, bot.service, name, set()
        self.id = f"{bot.service.platform}:{bot.service.user_id(name)}"

    def command(self, text, channel="general"):
        return self._service.command(self.name, channel, text)

    def mention(self, text, channel="general", **options):
        return self.say(f"@{BOT} {text}", channel, **options)

    def dm(self, text="", **options):
        return self.say(text, direct(self.name), **options)

    def say(self, text, channel="support", *, thread=None, files=None, **options):
        """`thread` is a message of anyone's to reply to, and `files` maps names to bytes."""
        channel, root = (thread.channel, thread.thread or thread.id) if thread else (channel, "")
        said = self._service.say(self.name, channel, text, root, files, **options)
        self._threads.add(said.thread)
        return said

    def click(self, seen, label):
        """`label` is the start of a button's."""
        self._service.click(self.name, seen, seen.action(label))

    def dialog(self):
        self._bot.wait_until(lambda: self.name in self._service.dialogs, "a dialog")
        return self._service.dialogs.pop(self.name)

    def submit(self, dialog, **values):
        assert set(values) <= set(dialog.fields), dialog
        self._service.submit(self.name, dialog, dialog.fields | values)

    def home(self):
        """Opens Slack's Home tab."""
        self._service.open_home(self.name)
        return self._bot.take(lambda seen: seen.channel == "home" and seen.to == self.name, "the Home tab")

    def next(self, containing=""):
        """The first unread message to this person or in a thread of theirs. An update makes a message unread."""
        return self._bot.take(
            lambda seen: self._sees(seen) and seen.text and containing in seen.text, f"{containing!r} for {self.name}"
        )

    def file(self, name=""):
        """The latest file of this name that the person was sent."""

        def found():
            return [content for seen in self.messages for each, content in seen.files.items() if name in each]

        return self._bot.wait_until(found, f"a file {name}")[-1]

    @property
    def messages(self):
        return [seen for seen in self._service.seen if self._sees(seen)]

    def _sees(self, seen):
        return seen.channel != "home" and (seen.to == self.name or (not seen.to and seen.thread in self._threads))


class Served:
    """alice and bob are linked, carol is not, sam is staff, gina is a guest and otto an outsider.

    `pool` is a Lab or None. In the settings, "chat:alice" and "chat:support" stand for ids on the platform in use.
    """

    def __init__(self, mode, pool, folder, *, environment=None, options=(), **settings):
        self.options = options
        self.service = Mattermost() if mode == "mattermost" else Slack(socket_mode=mode == "slack-socket")
        self.mode, self.platform, self.folder, self.process = mode, self.service.platform, folder, None
        self.url = self.service.bot_url = f"http://127.0.0.1:{free_port()}"
        self.database_url = f"sqlite:///{folder}/serve.db" if "--demo" in options else sqlite_url(folder / "serve.db")
        self.environment = {
            **(pool.bot_env if pool else NO_POOL),
            **self.service.environment,
            "PYTHONPATH": str(ROOT),
            "TZ": "UTC",
            "TMPDIR": scratch_folder().name,
            "XDG_STATE_HOME": str(folder),
            "CONDORBOT_CONFIG": str(folder / "serve.yaml"),
            "CONDORBOT_DATABASE": self.database_url,
            "CONDORBOT_LISTEN": self.url.removeprefix("http://"),
            **(environment or {}),
        }
        self.settings = {
            "accounts": {"chat:alice": "alice", "chat:bob": "bob"},
            "staff": ["chat:sam"],
            "workers": 2,
            "requests_per_minute": 1000,
            "deadlines": {"lookup": 60, "listing": 60},
            **settings,
        }
        self._http = httpx2.Client(timeout=60, verify=False, trust_env=False)
        for name in PEOPLE:
            setattr(self, name, User(self, name))
        self.configure()

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.close()
            raise

    def __exit__(self, error, *_):
        self.close()
        assert error or not self.service.complaints, self.service.complaints

    def close(self):
        if self.process:
            self.kill()
        self.service.close()

    def configure(self, **settings):
        """For the next start."""
        self.settings |= settings
        (self.folder / "serve.yaml").write_text(yaml.safe_dump(self._with_ids(self.settings)))

    def start(self, wait=True):
        with (self.folder / "serve.log").open("a") as log:
            command = [sys.executable, "-m", "bot", "serve", *self.options]
            self.process = subprocess.Popen(command, env=self.environment, stdout=log, stderr=log, process_group=0)
        if wait:
            self.wait_until(self.is_ready, "the bot to be ready")
        return self

    def stop(self):
        """SIGTERM. Returns the exit status."""
        self.process.terminate()
        return self.process.wait(120)

    def kill(self):
        """SIGKILL, for its workers too."""
        if self.process.returncode is None:
            with suppress(ProcessLookupError):
                os.killpg(self.process.pid, signal.SIGKILL)
            self.process.wait()

    def restart(self, **settings):
        self.kill()
        self.configure(**settings)
        return self.start()

    def get(self, path):
        return self._http.get(self.url + path)

    def is_ready(self):
        with suppress(httpx2.HTTPError):
            return self.get("/readyz").text in ("ready\n", "no schedd can be swept\n")  # many tests need no pool

    @property
    def log(self):
        return (self.folder / "serve.log").read_text()

    @contextmanager
    def locked_database(self):
        with closing(sqlite3.connect(self.folder / "serve.db", timeout=120)) as other:
            other.execute("BEGIN IMMEDIATE")
            yield

    def id_of(self, name):
        """Of a person or a channel."""
        return f"{self.platform}:{self.service.user_id(name) if name in PEOPLE else self.service.channel_id(name)}"

    def posts_in(self, channel, thread=None):
        """What everyone there sees of the bot's, in all threads or in that of one message."""
        posts = [seen for seen in self.service.seen if seen.channel == channel and not seen.ephemeral]
        return [seen for seen in posts if thread is None or seen.thread == (thread.thread or thread.id)]

    def next_in(self, channel, containing="", thread=None):
        return self.take(
            lambda seen: seen in self.posts_in(channel, thread) and containing in seen.text,
            f"{containing!r} in {channel}",
        )

    def settle(self):
        """A whole exchange with carol, after which a quick answer to anything sent before would have come too."""
        self.carol.dm("thanks")
        self.carol.next("welcome")

    def take(self, wanted, what):
        seen = self.wait_until(lambda: next((s for s in self.service.seen if not s.read and wanted(s)), None), what)
        seen.read = True
        return seen

    def wait_until(self, condition, what="the condition"):
        """Fails at once if the bot has died or sent something malformed, and shows its log and what it has said."""

        def checked():
            assert self.process.poll() is None, "the bot has ended"
            assert not self.service.complaints, self.service.complaints
            return condition()

        try:
            return wait_until(checked, what)
        except AssertionError as error:
            said = "\n".join(map(repr, self.service.seen[-10:]))
            raise AssertionError(f"{error}\n--- said\n{said}\n--- log\n{self.log[-4000:]}") from None

    def _with_ids(self, value):
        if isinstance(value, dict):
            return {self._with_ids(key): self._with_ids(each) for key, each in value.items()}
        if isinstance(value, list | tuple):
            return [self._with_ids(each) for each in value]
        return self.id_of(value[5:]) if isinstance(value, str) and value.startswith("chat:") else value
