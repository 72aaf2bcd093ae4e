"""Mail against a real SMTP server."""

import pytest

from bot.doctor.reach import mail_checks
from bot.mail.chat import mail_chat
from handlers.core.ports.chat import ChatError
from handlers.core.reply import Message, code, headline, owner_only, text
from handlers.core.settings import Settings
from rules.text.documents import BadDocument
from tests.chat.smtp import LOGIN

SETTINGS = Settings(directory={"email": "{user}@example.org"}, mail={"sender": "Hilfe für Jobs <help@example.org>"})
ALICE, WARNING = "mail:alice@example.org", Message([headline("1.0 will be removed.")])


@pytest.mark.parametrize("smtp", ["starttls", "wrapped", ""], indirect=True)
def test_a_mail_is_plain_text_whose_commands_work_as_pasted(smtp):
    command = f"condor_release -constraint '{' || '.join(['ClusterId == 1'] * 90)}'"
    secret = owner_only([text("from her error file")])
    mail_chat(SETTINGS).post(ALICE, Message([*WARNING.parts, text("Größe\n.\nmore"), code(command), *secret]), key="a")
    [mail], [envelope] = smtp.mails, smtp.envelopes
    assert (envelope.mail_from, envelope.rcpt_tos) == ("help@example.org", ["alice@example.org"])
    assert (mail["Subject"], mail["From"]) == ("[HTCondor] 1.0 will be removed.", SETTINGS.mail.sender)
    assert mail.get_content_type() == "text/plain" and envelope.content.isascii()
    assert [line.strip() for line in mail.get_content().splitlines()[1:] if line] == ["Größe", ".", "more", command]
    assert [check.state for check in mail_checks(SETTINGS)] == ["ok"] and len(smtp.mails) == 1


def test_job_text_adds_no_header_and_no_recipient(smtp):
    chat = mail_chat(SETTINGS)
    chat.post(ALICE, WARNING)
    for gap in ("\r\n", "\n", "\r", "\x0b", "\x85", "\u2028", "\r\n.\r\nRCPT TO:<eve@example.org>\r\n", "\n.\n"):
        chat.post(ALICE, Message([headline(f"skim{gap}Bcc: eve@example.org{gap}")]))
    for encoded in ("=?utf-8?q?x=0D=0ABcc:_eve@example.org?=", "=?utf-8?b?eApCY2M6IGV2ZUBleGFtcGxlLm9yZw==?="):
        chat.post(ALICE, Message([headline(encoded)]))
    assert [envelope.rcpt_tos for envelope in smtp.envelopes] == [["alice@example.org"]] * 11
    assert all(mail.keys() == smtp.mails[0].keys() and mail["Subject"].isprintable() for mail in smtp.mails)
    for address in ("a@example.org, eve@example.org", "a@example.org\nBcc: e@example.org", "e%x.test@example.org"):
        with pytest.raises(ChatError, match="no address"):
            chat.post(f"mail:{address}", WARNING)


def test_a_mail_that_is_sent_again_keeps_its_id(smtp):
    ids = [mail_chat(SETTINGS).post(ALICE, WARNING, key=key).id for key in "aab"]
    assert ids == [mail["Message-ID"] for mail in smtp.mails] and ids[0] == ids[1] != ids[2]


@pytest.mark.parametrize(
    ("answer", "permanent"),
    [
        ("550 5.1.1 <alice@example.org>: Recipient address rejected: User unknown in local recipient table", True),
        ("450 4.2.0 Greylisted", False),
        ("554 5.7.1 Relay access denied", False),
        ("550 relay not permitted", False),
    ],
)
def test_only_a_refusal_of_the_address_gives_a_mail_up(smtp, answer, permanent):
    smtp.answers["alice@example.org"] = answer
    with pytest.raises(ChatError, match=answer[:3]) as raised:
        mail_chat(SETTINGS).post(ALICE, WARNING)
    assert (raised.value.permanent, raised.value.retry_after) == (permanent, None)


@pytest.mark.parametrize(
    ("smtp", "url", "trusts", "said"),
    [
        ("", f"smtp://{LOGIN}@PLACE", True, "STARTTLS"),
        ("", "smtp://PLACE?tls=required", True, "STARTTLS"),
        ("starttls", f"smtp://{LOGIN}@PLACE", False, "SSL_CERT_FILE"),
        ("wrapped", f"smtps://{LOGIN}@PLACE", False, "SSL_CERT_FILE"),
        ("starttls", "smtp://bot:wrong@PLACE", True, "535"),
        ("starttls", "smtp://PLACE", True, "530"),
    ],
    indirect=["smtp"],
)
def test_a_wrong_set_up_loses_no_mail_and_gives_no_password_away(smtp, monkeypatch, url, trusts, said):
    monkeypatch.setenv("CONDORBOT_SMTP_URL", url.replace("PLACE", smtp.place))
    if not trusts:
        monkeypatch.delenv("SSL_CERT_FILE")
    with pytest.raises(ChatError) as raised:
        mail_chat(SETTINGS).post(ALICE, WARNING)
    assert not raised.value.permanent and raised.value.retry_after and not smtp.mails
    assert bool(smtp.logins) == (said == "535")
    [check] = mail_checks(SETTINGS)
    assert check.state == "failed" and said in check.finding + check.mend


@pytest.mark.parametrize(
    "url", ["", "127.0.0.1:25", "smtp://u:se/cret@127.0.0.1", "smtp://u:secret@127.0.0.1?tls=off", "smtp://127.0.0.1?x"]
)
def test_a_wrong_url_is_named_without_its_password(monkeypatch, url):
    monkeypatch.setenv("CONDORBOT_SMTP_URL", url)
    with pytest.raises(BadDocument, match="CONDORBOT_SMTP_URL") as raised:
        mail_chat(SETTINGS)
    assert "cret" not in str(raised.value)
