"""Tells the staff when the sweeps cannot see a schedd or a pool: once, and again when they can."""

from collections.abc import Mapping
from dataclasses import replace

from handlers.alerts.alert import PoolScan
from handlers.core.alert_records import BlindSpot, Checkpoint, schedd_tag
from handlers.core.context import Services
from handlers.core.reply import Message, headline, note, text
from handlers.send import outbox
from rules.text.units import DAY, count, duration, listing

_MISSED_SWEEPS = 3
_MOST_LISTED = 6


def report_blind_spots(services: Services, scan: PoolScan, checkpoints: Mapping[str, Checkpoint]) -> None:
    store, now = services.store.alerts.blind_spots, scan.now
    before, unseen = store.read(), _unseen(services, scan, checkpoints)
    seen = {subject for schedd in scan.queues for subject in (schedd.pool, schedd_tag(schedd))}
    spots = {each: before.get(each) or BlindSpot(now) for each in unseen}
    spots = {each: replace(spot, missed=spot.missed + 1) for each, spot in spots.items() if not spot.told}
    # A sweep that sees nothing is soon tried again, so the time counts too.
    patience = (_MISSED_SWEEPS - 1.5) * scan.settings.every
    if new := [each for each, spot in spots.items() if spot.missed >= _MISSED_SWEEPS and now - spot.since >= patience]:
        lines = [f"{_named(each)} {unseen[each]}." for each in new]
        lead = headline(f"I cannot read {listing(list(map(_named, new)), 3)}, so nobody with jobs there is warned.")
        more = [f"And {count(len(lines) - _MOST_LISTED, 'other')}."] if lines[_MOST_LISTED:] else []
        parts = [lead, text("\n".join(lines[:_MOST_LISTED] + more)), note("condorbot doctor says more.")]
        outbox.alert_staff(services, f"blind/{new[0]}/{spots[new[0]].since:.0f}", Message(parts, mark="warning"))
    if back := [each for each, spot in before.items() if spot.told and each in seen]:
        since, names = min(before[each].since for each in back), listing(list(map(_named, back)), 3)
        words = f"{names} can be read again, after {duration(now - since)}."
        outbox.alert_staff(services, f"blind/{back[0]}/{since:.0f}/ended", Message([headline(words)], mark="done"))
    for subject, spot in spots.items():
        store.keep(replace(spot, told=subject in new), now, subject)
    for subject in before.keys() & seen:
        store.keep(None, now, subject)


def _unseen(services: Services, scan: PoolScan, checkpoints: Mapping[str, Checkpoint]) -> dict[str, str]:
    """Each with what is wrong with it. A schedd that has died leaves the collector, but not its checkpoint."""
    answered = set(map(schedd_tag, scan.queues))
    unseen = {f"{gap.pool}/{gap.schedd}": gap.reason for gap in scan.gaps if gap.kind == "schedd"}
    unseen |= {
        gap.pool: f"has a collector that {gap.reason or 'lists no schedd'}"
        for gap in scan.gaps
        if gap.kind in ("collector", "empty")
    }
    for pool in (each for each in services.settings.pools if each.name not in unseen):
        for tag, checkpoint in checkpoints.items():
            own, _, name = tag.partition("/")
            if own == pool.name and scan.now - checkpoint.swept < DAY and name in (pool.schedds or [name]):
                unseen.setdefault(tag, "is no longer listed by its collector")
    return {subject: reason for subject, reason in unseen.items() if subject not in answered}


def _named(subject: str) -> str:
    return subject.partition("/")[2] or f"pool {subject}"
