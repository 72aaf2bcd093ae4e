"""Mail as a Chat: everyone is a member, their address is their DM, and what has been sent stays as it is."""

from email.utils import parseaddr

from bot.chat.directory import bare
from bot.config import variable
from bot.mail.render import as_mail
from bot.mail.smtp import VARIABLE, Server
from handlers.core.ports.chat import ChatError
from handlers.core.reply import Message
from handlers.core.request import Audience, Person, Posted
from handlers.core.settings import Settings
from rules.text.addresses import plain_address
from rules.text.documents import BadDocument


class MailChat:
    def __init__(self, server: Server, sender: str) -> None:
        self.server, self._from, self.sender = server, sender, parseaddr(sender)[1]

    def person(self, person_id: str) -> Person:
        return Person(person_id, bare(person_id))

    def direct_channel(self, person_id: str) -> str:
        return person_id

    def audience(self, channel: str, person_id: str = "") -> Audience:
        return "direct" if channel == person_id else "outsiders"

    def post(self, channel: str, message: Message, *, thread: str = "", key: str = "") -> Posted:
        if not (recipient := plain_address(bare(channel))):
            raise ChatError("that is no address", permanent=True)
        mail = as_mail(message, self._from, recipient, key)
        self.server.send(mail, self.sender, recipient)
        return Posted(channel, str(mail["Message-ID"]))

    def update(self, posted: Posted, message: Message) -> None:
        """An update is meant to disturb nobody, which a second mail would."""

    def link_to(self, posted: Posted) -> str:
        raise ChatError("a mail has no link", permanent=True)


def mail_chat(settings: Settings) -> MailChat | None:
    if not settings.mail.sender:
        return None
    if not (url := variable(VARIABLE)):
        raise BadDocument(f"mail.sender is set, so set {VARIABLE} too, as in smtp://mail.example.org")
    return MailChat(Server(url), settings.mail.sender)
