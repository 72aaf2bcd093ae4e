"""A real SMTP server on loopback."""

import logging
import ssl
from email import message_from_bytes, policy
from types import SimpleNamespace

import trustme
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult

from tests.kit.waiting import free_port

logging.getLogger("mail.log").setLevel(logging.ERROR)  # aiosmtpd warns of its own deprecations at each login

LOGIN = "bot%40example.org:p%2Fss%23word"


class Smtp:
    """`tls` is "starttls", "wrapped" or "". With it, a login is required. `answers` holds refusals by recipient."""

    def __init__(self, folder, tls="starttls"):
        self.envelopes, self.answers, self.logins, self.after_data = [], {}, 0, "250 OK"
        authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
        authority.issue_cert("127.0.0.1").configure_cert(context)
        authority.cert_pem.write_to_path(folder / "ca.pem")
        options = {
            "starttls": {"tls_context": context, "require_starttls": True, "auth_required": True},
            "wrapped": {"ssl_context": context, "auth_require_tls": False},
            "": {"auth_require_tls": False},
        }[tls]
        self.place = f"127.0.0.1:{(port := free_port())}"
        self._controller = Controller(
            # Not self: aiosmtpd reads every property of its handler at each connection.
            SimpleNamespace(handle_RCPT=self.handle_RCPT, handle_DATA=self.handle_DATA),
            "127.0.0.1",
            port,
            ready_timeout=60,
            server_hostname="mail.test",
            authenticator=self._log_in,
            **options,
        )
        url = f"{'smtps' if tls == 'wrapped' else 'smtp'}://{f'{LOGIN}@' * bool(tls)}{self.place}"
        self.environment = {"CONDORBOT_SMTP_URL": url, "SSL_CERT_FILE": str(folder / "ca.pem")}

    def __enter__(self):
        self._controller.start()
        return self

    def __exit__(self, *error):
        self._controller.stop()

    @property
    def mails(self):
        return self.since(0)

    def since(self, number):
        return [message_from_bytes(envelope.content, policy=policy.default) for envelope in self.envelopes[number:]]

    def _log_in(self, server, session, envelope, mechanism, given):
        self.logins += 1
        return AuthResult(success=tuple(given) == (b"bot@example.org", b"p/ss#word"), handled=False)

    async def handle_RCPT(self, server, session, envelope, address, options):  # noqa: N802
        if address not in self.answers:
            envelope.rcpt_tos.append(address)
        return self.answers.get(address, "250 OK")

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        self.envelopes += [envelope] * self.after_data.startswith("250")
        return self.after_data
