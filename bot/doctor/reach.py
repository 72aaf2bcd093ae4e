"""Checks of the directory and the mail server."""

from collections.abc import Iterator

from bot.chat.network import certificate_mend
from bot.chat.roster import Roster
from bot.config import variable
from bot.front_end import Check
from bot.mail.chat import mail_chat
from bot.mail.smtp import VARIABLE
from bot.owners.book import AddressBook
from bot.platforms import front_ends
from handlers.core.ports.chat import ChatError
from handlers.core.settings import Settings
from rules.text.units import MINUTE, count

_MOST_FAULTS = 20
_SHOW_ADDRESSES = {
    "slack": "Add the scope users:read.email under OAuth & Permissions, and reinstall the app.",
    "mattermost": "Turn on Show Email Address in the System Console, or give chat names in directory.file.",
}


def directory_checks(settings: Settings) -> Iterator[Check]:
    directory = settings.directory
    if not directory.is_set:
        yield Check("directory", "ok", "none is set, so only people who have linked an account are warned")
        return
    book = AddressBook(settings)
    if directory.file:
        yield Check("directory", "ok" if len(book) else "warning", f"{count(len(book), 'account')} in {directory.file}")
    for fault in book.faults[:_MOST_FAULTS]:
        yield Check("directory", "warning", f"skipped {fault}")
    if len(book.faults) > _MOST_FAULTS:
        yield Check("directory", "warning", f"skipped {count(len(book.faults) - _MOST_FAULTS, 'more row')}")
    for front_end in front_ends():
        yield _people_check(front_end.platform, front_end.chat.roster, book, trusted=directory.trusted)


def _people_check(platform: str, roster: Roster, book: AddressBook, *, trusted: bool) -> Check:
    subject = f"directory on {platform.title()}"
    roster.start()
    if not roster.was_tried.wait(3 * MINUTE) or not roster.is_read.is_set():
        return Check(subject, "failed", "I could not list its people")
    members = [each for each in roster.everyone() if each.person.member]
    named = [each for each in members if book.candidates([each.address])]
    unsure = sum(each.verified is None for each in named)
    if book.has_addresses and not any(each.address for each in members):
        return Check(subject, "failed", "it shows me nobody's address", _SHOW_ADDRESSES[platform])
    if unsure and trusted:
        finding = "anyone who logs in with a password can take a free address, and then change that account's jobs"
        mend = "Require e-mail verification, or turn off sign-in with email and with username. Or unset trusted."
        return Check(subject, "warning", finding, mend)
    if unsure:
        finding = f"the server does not verify addresses, so I cannot go by those of {count(unsure, 'member')}"
        mend = "Turn on Require Email Verification in the System Console, or give chat names in directory.file."
        return Check(subject, "warning", finding, mend)
    return Check(subject, "ok", f"of {count(len(members), 'member')}, {len(named):,} have an address that it names")


def mail_checks(settings: Settings) -> Iterator[Check]:
    if not (mail := mail_chat(settings)):
        if variable(VARIABLE):
            yield Check("mail", "warning", f"{VARIABLE} is set, but no mail is sent", "Set mail.sender.")
        return
    try:
        how = "with TLS" if mail.server.check(mail.sender) else "without TLS"
        yield Check("mail", "ok", f"{mail.server.name} takes mail from {mail.sender}, {how}. I sent none")
    except ChatError as error:
        mend = certificate_mend(mail.server.name, str(error)) or f"Check {VARIABLE} and mail.sender."
        yield Check("mail", "failed", str(error), mend)
