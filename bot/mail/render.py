"""Messages as plain-text mail."""

import uuid
from email import policy
from email.message import EmailMessage
from email.utils import formatdate, parseaddr

from bot.terminal.render import as_text
from handlers.core.reply import Message
from handlers.send.delivery import for_channel
from rules.text.hashing import hashed
from rules.text.units import clip

_POLICY = policy.SMTP.clone(cte_type="7bit")
_LONGEST_SUBJECT = 150


def as_mail(message: Message, sender: str, recipient: str, key: str) -> EmailMessage:
    """What only an owner may see is left out, since mail is not private enough."""
    body = as_text(for_channel(message))
    mail = EmailMessage(_POLICY)
    mail["From"], mail["To"], mail["Date"] = sender, recipient, formatdate(usegmt=True)
    mail["Subject"] = _subject(body)
    # If a mail is sent again after a crash, the same id lets a mailbox drop it.
    mail["Message-ID"] = f"<{hashed(key or uuid.uuid4().hex)[:32]}@{parseaddr(sender)[1].partition('@')[2]}>"
    mail["Auto-Submitted"], mail["X-Auto-Response-Suppress"] = "auto-generated", "OOF, AutoReply"
    mail.set_content(body)
    return mail


def _subject(body: str) -> str:
    """It holds job text. The mail library would decode =?…?= in it, line breaks and all."""
    words = "".join(each if each.isprintable() else " " for each in body.strip().partition("\n")[0])
    return f"[HTCondor] {clip(' '.join(words.split()), _LONGEST_SUBJECT)}".replace("=?", "= ?")
