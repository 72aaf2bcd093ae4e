"""The mail server that CONDORBOT_SMTP_URL names. Each call is tried once, and fails with ChatError."""

import re
import smtplib
import ssl
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from email.message import EmailMessage
from urllib.parse import unquote, urlsplit

from bot.chat.retry import TIMEOUT
from handlers.core.ports.chat import ChatError
from rules.text.documents import BadDocument
from rules.text.units import MINUTE

VARIABLE = "CONDORBOT_SMTP_URL"
_FORM = "write it as smtp://HOST, smtp://USER:PASSWORD@HOST:587 or smtps://…, with / ? # in a password as %2F %3F %23"
_OUR_FAULT = re.compile(r"\b5\.7\.\d|relay|authenticat|sender", re.IGNORECASE)


class Server:
    def __init__(self, url: str) -> None:
        """Raises BadDocument, without the URL in its words: that holds the password."""
        try:
            parts = urlsplit(url)
            self._port = parts.port or (465 if parts.scheme == "smtps" else 587 if parts.username else 25)
        except ValueError:
            raise BadDocument(f"{VARIABLE}: {_FORM}") from None
        if parts.scheme not in ("smtp", "smtps") or not parts.hostname or parts.path.strip("/") or parts.fragment:
            raise BadDocument(f"{VARIABLE}: {_FORM}")
        self._host, self._is_wrapped = parts.hostname, parts.scheme == "smtps"
        self._user, self._password = unquote(parts.username or ""), unquote(parts.password or "")
        self._tls = {"": "required" if self._user else "offered", "tls=required": "required", "tls=off": "off"}.get(
            parts.query
        )
        if not self._tls or (self._tls == "off" and (self._user or self._is_wrapped)):
            raise BadDocument(f"{VARIABLE}: it may end in ?tls=required, or for smtp:// without a login in ?tls=off")
        if not (self._user + self._password).isascii():
            raise BadDocument(f"{VARIABLE}: the user and the password must be ASCII")
        self._context = ssl.create_default_context()
        self.name, self.secrets = f"{self._host}:{self._port}", [self._password, parts.password or ""]

    def send(self, mail: EmailMessage, sender: str, recipient: str) -> None:
        """To that recipient alone, whatever the headers say."""
        with self._session() as smtp:
            try:
                smtp.send_message(mail, sender, [recipient])
            except smtplib.SMTPRecipientsRefused as error:
                code, words = error.recipients[recipient]
                # A refusal to relay is the operator's to mend, and nothing should be lost until then.
                is_final = code in (550, 551, 552, 553) and not _OUR_FAULT.search(_said(code, words))
                raise ChatError(f"{self.name} refused {recipient}: {_said(code, words)}", permanent=is_final) from error
            except smtplib.SMTPDataError as error:
                said = _said(error.smtp_code, error.smtp_error)
                raise ChatError(f"{self.name} refused the mail: {said}", permanent=error.smtp_code >= 500) from error

    def check(self, sender: str) -> bool:
        """Goes as far as it can without sending. Returns whether the connection is encrypted."""
        with self._session() as smtp:
            code, words = smtp.mail(sender)
            if code != 250:
                raise smtplib.SMTPSenderRefused(code, words, sender)
            return isinstance(smtp.sock, ssl.SSLSocket)

    @contextmanager
    def _session(self) -> Iterator[smtplib.SMTP]:
        try:
            with closing(self._connect()) as smtp:
                smtp.ehlo_or_helo_if_needed()
                wants_tls = self._tls == "required" or (self._tls == "offered" and smtp.has_extn("starttls"))
                if wants_tls and not self._is_wrapped:
                    smtp.starttls(context=self._context)
                    smtp.ehlo()
                if self._user:
                    smtp.login(self._user, self._password)
                yield smtp
                with suppress(OSError):  # the mail has been taken
                    smtp.quit()
        except OSError as error:  # it is the same for every mail, so all wait, and chat need not
            is_answer = isinstance(error, smtplib.SMTPResponseException)
            said = _said(*error.args[:2]) if is_answer else str(error)
            raise ChatError(f"could not use the mail server {self.name}: {said}", retry_after=MINUTE) from error

    def _connect(self) -> smtplib.SMTP:
        if self._is_wrapped:
            return smtplib.SMTP_SSL(self._host, self._port, timeout=TIMEOUT, context=self._context)
        return smtplib.SMTP(self._host, self._port, timeout=TIMEOUT)


def _said(code: int, words: bytes | str) -> str:
    text = words.decode(errors="replace") if isinstance(words, bytes) else words
    return f"{code} {' '.join(text.split())[:200]}"
