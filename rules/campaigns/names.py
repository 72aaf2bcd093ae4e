"""What a name, or a part of one, stands for."""

import posixpath
import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from rules.campaigns.identity import Campaign, step_name
from rules.model.job import Job

_SHORTEST_START = 3


class Match(NamedTuple):
    campaign: Campaign
    steps: Sequence[Job] = ()  # if only these of its clusters are meant


def matches(
    campaigns: Sequence[Campaign], typed: str, *, loosely: bool = True, may_read: Callable[[Job], bool] | None = None
) -> list[Match]:
    """The closest fits. Of campaigns with one name, those in the queue are meant, or else the newest.

    Where no name fits, a cluster goes by its script. That is private, so it takes `may_read`.
    """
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
        if found:
            return _current(found, lambda campaign: campaign.name)
    unnamed = [each for each in campaigns if each.kind == "cluster" and may_read and may_read(each.clusters[0])]
    for fits in tests if wanted else ():
        if found := [Match(each) for each in unnamed if fits(_script(each))]:
            return _current(found, _script)
    return []


def _current(found: Sequence[Match], name_of: Callable[[Campaign], str]) -> list[Match]:
    active = {name_of(match.campaign) for match in found if match.campaign.is_active}
    newest = {name_of(match.campaign): match for match in reversed(found)}
    return [
        match
        for match in found
        if match.campaign.is_active or ((name := name_of(match.campaign)) not in active and newest[name] is match)
    ]


def _script(campaign: Campaign) -> str:
    return posixpath.basename(campaign.clusters[0].ad.text("Cmd"))


def _names(campaign: Campaign) -> set[str]:
    """condor_q shows a DAG as FILE+CLUSTER, and dask's workers by their own batch name."""
    own = (job for job in campaign.clusters if not step_name(job))
    return {campaign.name, *filter(None, (job.ad.text("JobBatchName") for job in own))}


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.lower())
