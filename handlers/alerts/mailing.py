"""How alerts differ by mail: it is only for what loses work, and it cannot be brought up to date."""

from collections.abc import Iterator, Mapping, Sequence

from handlers.alerts.alert import Alert, Detect, Told
from handlers.alerts.reconcile import told_stages
from handlers.core.alert_records import SentAlert, job_tag
from handlers.core.ports.owners import MAIL
from handlers.core.request import platform_of
from rules.text.units import HOUR

NOT_MAILED = frozenset({"newly-held", "proxy-renewed"})
_LONGEST_GATHERING = HOUR


class Mailed:
    """What has gone out by mail, to anyone. Someone who joins the chat afterwards is not told it again."""

    def __init__(self, sent: Mapping[str, Sequence[SentAlert]], unsent: Mapping[str, float]) -> None:
        mails = [each for person, own in sent.items() if platform_of(person) == MAIL for each in own]
        gone = [each for each in mails if each.letter not in unsent]
        self._stages = {kind: told_stages(gone, kind) for kind in {each.kind for each in gone}}

    def news(self, alerts: Sequence[Alert], detect: Detect, told: Told) -> Iterator[Alert]:
        """The alerts, less the jobs that were mailed at the stage that they are in."""
        for alert in alerts:
            mailed = self._stages.get(alert.kind, {})
            old = {tag for tag, stage in alert.stages.items() if stage <= mailed.get(tag, 0)}
            if not old:
                yield alert
            elif len(old) < len(alert.stages):
                new = [job for job in alert.jobs if old.isdisjoint([job_tag(job), job_tag(job, per_state=False)])]
                yield from (each for each in detect(new, told) if each.key == alert.key)


def gathered_until(
    news: Sequence[Alert], before: Sequence[SentAlert], unsent: Mapping[str, float], now: float
) -> float:
    """When the next mail may leave. Jobs that reach a stage one by one must not bring a mail each sweep."""
    recent = [each for each in before if each.letter not in unsent and now - each.at < 2 * _LONGEST_GATHERING]
    times = [unsent[each.letter] for each in before if each.letter in unsent]
    for alert in news:
        if not any(each.key == alert.key and each.stage >= max(alert.stages.values()) for each in recent):
            return now
        times.append(
            now + min(_LONGEST_GATHERING, (alert.deadline - now) / 2 if alert.deadline else _LONGEST_GATHERING)
        )
    return min(times, default=now)
