"""The people, channels and messages of a fake chat service, in the same form for both platforms."""

from dataclasses import dataclass, field

from bot.chat.messages import WORKING
from tests.kit.waiting import wait_until

BOT = "condorbot"
MEMBERS = ("alice", "bob", "carol", "sam")
GUEST, OUTSIDER = "gina", "otto"
PEOPLE = (*MEMBERS, GUEST, OUTSIDER)
# Who is in each. The bot is not in "lobby", which is public, nor in "elsewhere", which is private.
CHANNELS = {
    "general": (BOT, *MEMBERS),
    "support": (BOT, *MEMBERS),
    "staff": (BOT, "sam"),
    "visitors": (BOT, *MEMBERS, GUEST),
    "shared": (BOT, *MEMBERS, OUTSIDER),
    "lobby": MEMBERS,
    "elsewhere": MEMBERS,
}


def direct(name):
    return f"dm-{name}"


@dataclass(eq=False)
class Seen:
    """A message of the bot's, as a person sees it."""

    channel: str  # a name from CHANNELS, direct(name) or "home"
    id: str
    thread: str = ""
    to: str = ""  # who alone sees it
    ephemeral: bool = False
    text: str = ""
    actions: dict = field(default_factory=dict, repr=False)  # by label
    files: dict = field(default_factory=dict, repr=False)  # content by name
    pings: list = field(default_factory=list, repr=False)
    links: list = field(default_factory=list, repr=False)
    raw: dict = field(default_factory=dict, repr=False)
    updates: int = 0
    read: bool = False

    @property
    def buttons(self):
        return list(self.actions)

    def action(self, label):
        found = [action for name, action in self.actions.items() if name.startswith(label)]
        assert found, f"no button {label!r} among {self.buttons} of: {self.text}"
        return self.actions.get(label) or found[0]

    def becomes(self, words):
        """Waits for an update in place."""
        wait_until(lambda: words in self.text, f"{words!r} in place of: {self.text}")
        self.read = True
        return self


@dataclass
class Said:
    """A person's message or command."""

    id: str
    thread: str  # where replies to it go
    channel: str
    repeat: object  # delivers it again


@dataclass
class Dialog:
    title: str
    fields: dict  # defaults by name
    raw: dict = field(repr=False)
    channel: str = ""


class Workspace:
    def __init__(self):
        super().__init__()
        self.seen, self.dialogs, self.notices, self.working = [], {}, [], []
        self.timezones = dict.fromkeys(PEOPLE, "UTC")
        self.channels = {name: list(members) for name, members in CHANNELS.items()}
        self.guests, self.deactivated = {GUEST}, set()
        self.addresses, self.unverified = {}, set()  # by name, where it is not NAME@example.org
        self.next_door = set()  # of another workspace in the organisation, or in no team of the server
        self.spanning = set()  # channels that those can read: shared across the organisation, or group messages
        self.crowd, self._crowd_dms = {}, {}  # the names of further people, and of their DMs, by id
        self.bot_url = ""

    def address_of(self, name):
        return self.addresses.get(name, f"{name}@example.org")

    def add_crowd(self, size):
        """Returns the names of that many more members."""
        names = [f"n{number}x" for number in range(size)]
        self.crowd = {self.user_id(name): name for name in names}
        self._crowd_dms = {self.channel_id(direct(name)): direct(name) for name in names}
        return names

    def name_of(self, some_id):
        names = {self.user_id(name): name for name in (BOT, *PEOPLE)}
        names |= {self.channel_id(name): name for name in (*CHANNELS, *map(direct, PEOPLE))}
        return names.get(some_id) or self.crowd.get(some_id) or self._crowd_dms.get(some_id)

    def show(self, channel, message_id, thread="", to="", **content):
        seen = Seen(channel, message_id, thread or "", to or channel.partition("dm-")[2], bool(to), **content)
        (self.working if seen.text == WORKING.text else self.seen).append(seen)
        return seen

    def revise(self, seen, **content):
        vars(seen).update(content, updates=seen.updates + 1, read=False)
