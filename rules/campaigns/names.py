"""What a name, or a part of one, stands for."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.campaigns.identity import Campaign, step_name
from rules.model.job import Job

_SHORTEST_START = 3


class Match(NamedTuple):
    campaign: Campaign
    steps: Sequence[Job] = ()  # if only these of its clusters are meant


def matches(campaigns: Sequence[Campaign], typed: str, *, loosely: bool = True) -> list[Match]:
    """The closest fits. Of campaigns with one name, those in the queue are meant, or else the newest."""
    wanted = _words(typed)
    tests: list[Callable[[str], bool]] = [
        lambda name: name == typed,
        lambda name: name.lower() == typed.lower(),
        lambda name: set(wanted) <= set(_words(name)),
    ]
    if loosely and all(len(word) >= _SHORTEST_START for word in wanted):
        tests.append(lambda name: all(word in name.lower() for word in wanted))
    for fits in tests if wanted else ():
        found = [Match(each) for each in campaigns if each.kind != "cluster" and any(map(fits, _names(each)))] or [
            Match(each, steps)
            for each in campaigns
            if (steps := [job for job in each.clusters if (name := step_name(job)) and fits(name)])
        ]
        active = {match.campaign.name for match in found if match.campaign.is_active}
        newest = {match.campaign.name: match for match in reversed(found)}
        if found:
            return [
                match
                for match in found
                if match.campaign.is_active
                or (match.campaign.name not in active and newest[match.campaign.name] is match)
            ]
    return []


def _names(campaign: Campaign) -> set[str]:
    """condor_q shows a DAG as FILE+CLUSTER, and dask's workers by their own batch name."""
    own = (job for job in campaign.clusters if not step_name(job))
    return {campaign.name, *filter(None, (job.ad.text("JobBatchName") for job in own))}


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.lower())
