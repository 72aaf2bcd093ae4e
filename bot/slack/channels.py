"""Who reads a Slack channel now."""

import logging
import threading
from dataclasses import dataclass, field

from cachetools import TTLCache

from bot.slack.api import PAGE, Api
from bot.slack.people import People
from handlers.core.ports.chat import ChatError
from handlers.core.request import Audience
from rules.text.units import HOUR, MINUTE

log = logging.getLogger(__name__)

_SHARED = ("is_shared", "is_ext_shared", "is_org_shared", "is_pending_ext_shared")


@dataclass
class _Members:
    count: int  # as Slack counts them, which shows when an event was missed
    ids: set[str] = field(default_factory=set)
    is_whole: bool = False


class Channels:
    """A channel's members are read for each question, unless they fill more than a page.

    Those are read in the background and followed by events, so they count only once Slack has sent such an event.
    """

    def __init__(self, api: Api, people: People) -> None:
        self._api, self._people = api, people
        self._large: TTLCache[str, _Members] = TTLCache(100, HOUR)
        self._lock = threading.Lock()
        self._hears_joins = False

    def audience(self, channel: str) -> Audience:
        info = self._api.call("conversations.info", channel=channel, include_num_members=True)["channel"]
        if any(map(info.get, _SHARED)):
            return "outsiders"
        if (count := info.get("num_members", 0)) > PAGE:
            members = self._followed(channel, count)
        else:
            members = list(self._api.pages("conversations.members", channel=channel))
        return "outsiders" if self._people.has_outsider(members) else "members"

    def joined(self, channel: str, user_id: str) -> None:
        self._people.doubt(user_id)
        with self._lock:
            self._hears_joins = True
            if (members := self._large.get(channel)) and user_id not in members.ids:
                members.ids.add(user_id)
                members.count += 1

    def left(self, channel: str, user_id: str) -> None:
        with self._lock:
            if (members := self._large.get(channel)) and user_id in members.ids:
                members.ids.remove(user_id)
                members.count -= 1

    def _followed(self, channel: str, count: int) -> list[str]:
        with self._lock:
            if not self._hears_joins:
                raise ChatError(f"it has over {PAGE:,} members, and no member_joined_channel event has come yet")
            members = self._large.get(channel)
            if members and members.is_whole and members.count == count:
                return list(members.ids)
            if not members or members.is_whole:
                members = self._large[channel] = _Members(count)
                threading.Thread(target=self._read, args=(channel, members), daemon=True).start()
        raise ChatError("its members have not been read yet")

    def _read(self, channel: str, members: _Members) -> None:
        try:
            ids = list(self._api.pages("conversations.members", retry_for=10 * MINUTE, channel=channel))
        except ChatError as error:
            log.warning("could not list the members of %s: %s", channel, error)
            with self._lock:
                self._large.pop(channel, None)
        else:
            with self._lock:
                members.ids.update(ids)
                members.is_whole = True
