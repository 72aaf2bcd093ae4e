"""Decides what one person is told: which alerts are news, which join a message that they have, and which are over."""

import logging
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from handlers.alerts.alert import EVENTS, Alert
from handlers.alerts.recipient import Recipient
from handlers.core.alert_records import SentAlert, schedd_tag
from rules.model.sorting import grouped
from rules.text.units import DAY, HOUR

log = logging.getLogger(__name__)

_TRICKLE = 2 * HOUR  # more of the same within this time joins the last message, for up to a day
_SHORTEST_JOIN = HOUR / 6
_KEPT = DAY
_KEPT_UNCHECKED = 30 * DAY


@dataclass(frozen=True)
class PoolState:
    now: float
    answered: Collection[str]  # schedds
    removed: Collection[str]  # jobs, as tags without their episode
    incidents: tuple[int, ...]  # open and established


@dataclass(frozen=True)
class Reconciler:
    pool: PoolState
    recipient: Recipient
    key: str  # of the message that news goes into: the person's unsent one, or else a new one
    is_leaving: bool  # that message is old and about to be sent, so its words must be brought up to date

    def reconciled(self, before: Sequence[SentAlert], due: Sequence[Alert], wanted: Sequence[Alert]) -> list[SentAlert]:
        live = {(alert.kind, tag) for alert in due for tag in alert.stages}
        current = [self._settled(sent, live) for sent in before]
        current = [sent for sent in current if not (sent.outcome and sent.letter == self.key)]  # never read
        for alert in wanted:
            current = self._with_alert(current, alert)
        return current

    def _settled(self, sent: SentAlert, live: Collection[tuple[str, str]]) -> SentAlert:
        if sent.kind in EVENTS:
            return sent
        if any((sent.kind, tag) in live for tag in sent.told):
            return sent if sent.ended is None else replace(sent, outcome="", ended=None)
        if sent.outcome:
            return sent
        if not self._was_checked(sent):
            goes_late = sent.letter == self.key and sent.deadline is not None
            section = self.recipient.timeless_section(sent) if goes_late else sent.section
            return replace(sent, section=section, ended=sent.ended or self.pool.now + _KEPT_UNCHECKED)
        if any(tag.rpartition("#")[0] in self.pool.removed for tag in sent.told):
            outcome = "Ended in a removal"
        elif sent.deadline is not None and sent.deadline <= self.pool.now:
            outcome = "No longer current"
        else:
            outcome = "Resolved"
        return replace(sent, outcome=outcome, ended=self.pool.now)

    def _was_checked(self, sent: SentAlert) -> bool:
        return all(schedd in self.pool.answered for schedd in sent.schedds)

    def _with_alert(self, current: list[SentAlert], alert: Alert) -> list[SentAlert]:
        told, now = told_stages(current, alert.kind), self.pool.now
        stage = max((stage for tag, stage in alert.stages.items() if stage > told.get(tag, 0)), default=0)
        earlier = [sent for sent in current if sent.key == alert.key and sent.letter]
        last = earlier[-1] if earlier else None
        if not stage:
            if not (last and self._is_outdated(last, alert)):
                return current
            reason, kept = "its jobs have changed", last
        elif last and last.letter == self.key:
            reason, kept = "an earlier stage is still unsent", replace(last, stage=max(stage, last.stage), joined=now)
        elif last and not self.recipient.by_mail and any(_covers(sent, alert, stage, now) for sent in earlier):
            reason, kept = "a recent message covers it", replace(last, joined=now)
        else:
            log.info("%s: new at stage %d", alert.kind, stage)
            new = self._updated(SentAlert(alert.key, alert.kind, alert.title, stage, now, now, {}, (), self.key), alert)
            return [*current, new if new.section else replace(new, letter="")]
        log.info("%s: updated without a ping, since %s", alert.kind, reason)
        return [self._updated(kept, alert) if sent is last else sent for sent in current]

    def _is_outdated(self, sent: SentAlert, alert: Alert) -> bool:
        if sent.outcome or alert.kind in EVENTS or not self._was_checked(sent):
            return False
        if alert.kind == "newly-held" and not {*self.pool.incidents} <= {*sent.incidents}:
            return True  # it may have turned out not to be the job's fault
        return sent.shown != len(alert.jobs) or (sent.letter == self.key and self.is_leaving)

    def _updated(self, sent: SentAlert, alert: Alert) -> SentAlert:
        told = sent.told | {tag: max(stage, sent.told.get(tag, 0)) for tag, stage in alert.stages.items()}
        is_event = alert.kind in EVENTS
        return replace(
            sent,
            title=alert.title,
            told=told,
            schedds=tuple(sorted({*sent.schedds, *map(schedd_tag, {job.schedd for job in alert.jobs})})),
            section=self.recipient.section(alert, len(told) - len(alert.stages) if is_event else 0) or sent.section,
            shown=len(alert.jobs),
            incidents=self.pool.incidents,
            deadline=alert.deadline,
            last_call=alert.is_last_call,
            outcome="",
            ended=self.pool.now if is_event else None,
        )


def _covers(sent: SentAlert, alert: Alert, stage: int, now: float) -> bool:
    """A countdown is covered only by an open warning of the same stage that is no older than the time now left."""
    if sent.stage < stage:
        return False
    if alert.leads:
        lead = alert.leads[min(stage, len(alert.leads)) - 1]
        return not sent.outcome and now - sent.at < max(lead, _SHORTEST_JOIN)
    if sent.outcome and not _jobs_in(alert.stages) <= _jobs_in(sent.told):  # only jobs that come and go reopen it
        return False
    return now - sent.joined < _TRICKLE and now - sent.at < DAY


def _jobs_in(tags: Collection[str]) -> set[str]:
    return {tag.rpartition("#")[0] for tag in tags}


def told_stages(alerts: Sequence[SentAlert], kind: str) -> dict[str, int]:
    stages: dict[str, int] = {}
    for sent in alerts:
        if sent.kind == kind:
            stages |= {tag: stage for tag, stage in sent.told.items() if stage > stages.get(tag, 0)}
    return stages


def without_old(alerts: Sequence[SentAlert], now: float, unsent: Collection[str]) -> list[SentAlert]:
    """The alerts of one message go together, since each is needed to rewrite it."""
    done = {
        key
        for key, own in grouped(alerts, lambda sent: sent.letter).items()
        if key not in unsent and all(each.ended is not None and now - each.ended > _KEPT for each in own)
    }
    return [sent for sent in alerts if sent.letter not in done]
