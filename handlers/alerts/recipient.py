"""The person whom alerts go to: their words, their quiet hours and their address."""

import logging
import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta, tzinfo
from functools import cached_property
from typing import ClassVar

from handlers.alerts.alert import KINDS, Alert, rank_of
from handlers.core.alert_records import Preferences, QueuedMessage, Rank, SentAlert, cluster_tag
from handlers.core.context import Context, Services
from handlers.core.invocation import Invocation
from handlers.core.payloads import LinkFirst
from handlers.core.ports.chat import ChatError
from handlers.core.ports.owners import MAIL
from handlers.core.ports.store import StoreError
from handlers.core.reply import Message, Part, Payload, code, headline, note, text
from handlers.core.request import Person, platform_of
from handlers.send.delivery import from_json
from handlers.send.outbox import stored
from rules.expr.shell import condor
from rules.model.job import Job, by_schedd
from rules.text.units import HOUR, count, listing

log = logging.getLogger(__name__)

_MOST_MUTED_AT_ONCE = 200
_MOST_NAMED = 20
_TIME_TO_ACT = HOUR / 2


@dataclass(frozen=True)
class MuteClusters(Payload):
    action: ClassVar = "mute-clusters"

    clusters: list[str]


@dataclass
class Recipient:
    services: Services
    id: str
    preferences: Preferences
    is_hurried: bool = False  # others are waiting, so the pool is not asked for more
    not_before: float = 0  # for their next message

    @property
    def by_mail(self) -> bool:
        return platform_of(self.id) == MAIL

    @property
    def _may_only_be_called(self) -> bool:
        """The directory names them, and yet `visibility` lets them see no job."""
        return self.ctx.person.member and not self.ctx.may_ask_pool

    @cached_property
    def ctx(self) -> Context:
        """Asks the chat service, so it is made only when there is something to say."""
        try:
            person = self.services.chats[platform_of(self.id)].person(self.id)
        except ChatError as error:
            log.warning("could not look up %s: %s", self.id, error)
            person = Person(self.id, member=not error.permanent, timezone=self.preferences.timezone)
        return self.services.context(person)

    def section(self, alert: Alert, earlier: int) -> str:
        """As it is stored. `earlier` is the number of jobs that it no longer lists."""
        if self._may_only_be_called:
            return stored(_in_brief(self.ctx, alert))
        alert = replace(alert, describe=alert.describe_briefly or alert.describe) if self.is_hurried else alert
        self.ctx.times.clear()
        message = described(self.ctx, alert) if self.ctx.person.member else None
        if message is None:
            return ""
        more = [note(f"And {count(earlier, 'job')} before that, for the same reason.")] if earlier else []
        more += _look_commands(alert.jobs) if self.by_mail else []
        clusters = list(dict.fromkeys(map(cluster_tag, alert.jobs)))[:_MOST_MUTED_AT_ONCE]
        mute = [MuteClusters(clusters).button("")] if alert.kind in KINDS else []
        return stored(replace(message.plus(more, mute), about=[job.id for job in alert.jobs[:1]], times=self.ctx.times))

    def timeless_section(self, sent: SentAlert) -> str:
        """Without its prose, which says how much time was left when it was written."""
        old = from_json(sent.section)
        kept = [part for part in old.all_parts if part.kind in ("quote", "code", "link")]
        return stored(Message([*_in_brief(self.ctx, sent).parts, *kept], old.all_buttons, about=old.about))

    def earliest_ping(self, alerts: Sequence[SentAlert]) -> float:
        """Quiet hours give way to any deadline that would pass first, and a snooze to a last warning."""
        now = max(self.ctx.now, self.not_before)

        def passes_before(sent: SentAlert, when: float) -> bool:
            return sent.deadline is not None and now < sent.deadline < when + _TIME_TO_ACT

        awake = max(now, self.preferences.snoozed_until)
        if any(sent.last_call and passes_before(sent, awake) for sent in alerts):
            return now
        morning = _end_of_quiet(awake, self.preferences.quiet, self.ctx.zone)
        return awake if any(passes_before(sent, morning) for sent in alerts) else morning

    def addressed(self, key: str, message: Message, due: float, alerts: Sequence[SentAlert] = ()) -> QueuedMessage:
        """In a rehearsal it goes to the staff instead, with no buttons."""
        if message.all_parts and self._may_only_be_called:
            message = _call(self.ctx)
        settings = self.services.settings
        rank, deadline = min(
            ((rank_of(each.kind, each.last_call), each.deadline or math.inf) for each in alerts if not each.outcome),
            default=(Rank.USUAL, math.inf),
        )
        queued = QueuedMessage(
            key,
            self.id,
            stored(message),
            due=due,
            person=self.id,
            rank=rank.value,
            deadline=deadline if deadline < math.inf else None,
        )
        if not settings.alerts.rehearsal:
            return queued
        staff = settings.staff_channel or next(iter(settings.staff), "")
        lead = note(f"Rehearsal: this would go to {self.id}{self._how()}.")
        shown = (
            stored(message.led_by(lead).with_buttons(lambda _: ()).unfolded()) if message.all_parts and staff else ""
        )
        return replace(queued, to=staff or self.id, direct=not settings.staff_channel, message=shown)

    def _how(self) -> str:
        is_linked = self.services.settings.accounts_of(self.id) or self.services.store.links.accounts_of(self.id)
        names = [] if is_linked else [account.user for account in self.services.found_for(self.id)]
        return f", by {'mail' if self.by_mail else 'DM'}, as the directory's owner of {listing(names)}" if names else ""


def _call(ctx: Context) -> Message:
    """It tells nothing of any job."""
    accounts = [account.user for account in ctx.services.found_for(ctx.person.id)] or ["your account"]
    parts = [
        headline(f"HTCondor jobs of {listing(accounts, 3)} need attention."),
        text("Here I give the details only to those who have linked their account. Or look where you submit jobs:"),
        code("condor_q -nobatch", 'condor_history -limit 20 "$USER"'),
    ]
    return Message(parts, [LinkFirst(Invocation("overview")).offer()], mark="warning")


def _look_commands(jobs: Sequence[Job]) -> list[Part]:
    """In place of the buttons."""
    lines = []
    for schedd, own in by_schedd(jobs).items():
        names = dict.fromkeys(str(job.id if len(own) <= _MOST_NAMED else job.id.cluster) for job in own)
        tool, options = ("q", ["-nobatch"]) if own[0].in_queue else ("history", [])
        lines.append(condor(tool, schedd, *options, *list(names)[:_MOST_NAMED]))
    return [note("To look at them:" if len(jobs) > 1 else "To look at it:"), code(*lines)]


def described(ctx: Context, alert: Alert) -> Message | None:
    """A warning in few words is better than none."""
    try:
        return alert.describe(ctx)
    except StoreError:
        raise
    except Exception:
        log.exception("could not describe %s", alert.kind)
        return _in_brief(ctx, alert)


def _in_brief(ctx: Context, alert: Alert | SentAlert) -> Message:
    due = f" The time is up on {ctx.moment(alert.deadline)}." if alert.deadline else ""
    return Message([headline(f"Note: {alert.title}.{due}"), note("I could not get the details just now.")])


def _end_of_quiet(when: float, quiet: tuple[int, int] | None, zone: tzinfo | None) -> float:
    """`when` itself outside the quiet hours."""
    if quiet is None:
        return when
    start, end = quiet
    local = datetime.fromtimestamp(when, zone)
    minute = local.hour * 60 + local.minute
    if not (start <= minute < end if start < end else minute >= start or minute < end):
        return when
    day = local.date() + timedelta(days=minute >= end)
    return max(when, datetime.combine(day, time(*divmod(end, 60)), zone).timestamp())
