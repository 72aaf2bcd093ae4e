"""A site where nobody has linked: the changeable pool of the alert tests, a directory, and a real mail server."""

from bot.chat.roster import Listed, Roster
from bot.mail.chat import mail_chat
from bot.owners.finder import DirectoryOwners
from tests.alerts.world import World

DIRECTORY = {"email": "{user}@example.org"}


class Site(World):
    """`in_chat` names those whom the chat lists. While `lists_people` is false, a new start cannot read them."""

    def __init__(self, database_url, smtp, in_chat=("alice",), **settings):
        self.smtp, self.in_chat, self.lists_people = smtp, list(in_chat), True
        usual = {"accounts": {}, "directory": DIRECTORY, "mail": {"sender": "help@example.org"}}
        super().__init__(database_url, **usual | settings)

    def restart(self, **settings):
        super().restart(**settings)
        self.roster = Roster(self.list_people)
        self.services.owners = DirectoryOwners(self.services.settings, {"slack": self.roster})
        self.services.chats["mail"] = mail_chat(self.services.settings)

    def list_people(self):
        if self.lists_people:
            with self.roster.reading("the chat"):
                for name in self.in_chat:
                    person = self.chat.person(f"slack:{name}")
                    self.roster.note(person.id, Listed(person, f"{name}@example.org", True, name))

    def told(self, after=0):
        """What one sweep sent, as (whom, text)."""
        before = len(self.smtp.envelopes)
        messages = [(sent.channel.removesuffix("-dm"), sent.text) for sent in self.sweep(after)]
        return messages + [(str(mail["To"]), mail.get_content()) for mail in self.smtp.since(before)]
