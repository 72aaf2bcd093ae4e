"""Checks of the chat platforms, and of the people and channels that the configuration names."""

from collections.abc import Iterator, Sequence

from bot.chat.retry import retry
from bot.front_end import Check
from bot.listener import listen_address
from bot.platforms import NO_PLATFORM, front_ends
from handlers.core.ports.chat import Chat, ChatError
from handlers.core.request import platform_of
from handlers.core.settings import Settings
from rules.text.units import MINUTE, count

_MEND_ID = "Write their id and not their name. The whoami command tells each person theirs."


def chat_checks(settings: Settings) -> Iterator[Check]:
    listen_address()
    platforms = {front_end.platform: front_end for front_end in front_ends()}
    if not platforms:
        yield Check("chat", "warning", "only the terminal works: no platform is configured", NO_PLATFORM)
        return
    channels = [channel for channel in (settings.staff_channel, *settings.support_channels) if channel]
    people = dict.fromkeys([*settings.staff, *settings.accounts])
    for platform, front_end in platforms.items():
        checks = list(front_end.checks([channel for channel in channels if platform_of(channel) == platform]))
        yield from checks
        passed = [check.subject for check in checks if check.state == "ok"]
        if settings.staff_channel and f"Channel {settings.staff_channel}" in passed:
            yield _staff_channel_check(front_end.chat, settings.staff_channel)
        yield from _people_checks(front_end.chat, [each for each in people if platform_of(each) == platform], settings)
    for channel in channels:
        if platform_of(channel) not in platforms:
            mend = "Set its variables, or name another channel."
            yield Check("chat", "failed", f"{channel} is on a platform that is not configured", mend)
    if settings.staff_channel and not settings.staff:
        yield Check("staff", "warning", "nobody can close a request or an incident", "List their ids under staff.")


def _staff_channel_check(chat: Chat, channel: str) -> Check:
    withheld = "so nothing is posted there"
    try:
        audience = retry(lambda: chat.audience(channel), 5 * MINUTE)  # a large workspace is slow to list
    except ChatError as error:
        return Check("staff_channel", "failed", f"I cannot tell who reads it, {withheld}: {error}")
    if audience != "members":
        mend = "Remove the guests and stop sharing it, or name a channel that only staff can read."
        return Check("staff_channel", "failed", f"guests or outsiders can read it, {withheld}", mend)
    return Check("staff_channel", "ok", "no guest or outsider can read it")


def _people_checks(chat: Chat, people: Sequence[str], settings: Settings) -> Iterator[Check]:
    for checked, person in enumerate(people):
        try:
            if not settings.admits(chat.person(person)):
                mend = "Make them a full member, list a guest under accounts, or take them out of the configuration."
                yield Check(person, "warning", "a guest, outsider, bot or deactivated, and so without rights", mend)
        except ChatError as error:
            if not error.permanent:
                yield Check("people", "warning", f"{count(len(people) - checked, 'id')} not checked: {error}")
                return
            yield Check(person, "failed", "the chat service knows no such person", _MEND_ID)
