"""The campaigns in a folder of HTCondor event logs."""

import math
from dataclasses import dataclass, field

from rules.campaigns.estimate import FEWEST_DONE, Run
from rules.model.sorting import grouped
from rules.runs.eventlog import ENDS_A_RUN, Kind, by_job, parse_events

FEWEST_JOBS = 4 * FEWEST_DONE
LONGEST_GAP = 300


@dataclass
class Life:
    """What became of one job."""

    runs: list[Run] = field(default_factory=list)
    end: float = math.inf
    fails: bool = False
    submitted: float = 0
    holds: list[Run] = field(default_factory=list)


def life_of(events):
    life, start, held = Life(submitted=events[0].at), None, None
    for event in events:
        if event.kind == Kind.EXECUTING or event.title.startswith("Started transferring input"):
            start = start or event.at
        elif start and event.kind in ENDS_A_RUN:
            life.runs.append(Run(start, event.at))
            start = None
        if event.kind == Kind.HELD:
            held = held or event.at
        elif held and event.kind in (Kind.RELEASED, Kind.ABORTED):
            life.holds.append(Run(held, event.at))
            held = None
        if event.kind in (Kind.TERMINATED, Kind.ABORTED):
            life.end, life.fails = event.at, event.exit_code != 0
    return life


def lives(folder):
    """By job. Logs may overlap, as a DAG's and its nodes' do, or two versions of one file."""
    texts = (path.read_text(errors="replace") for path in sorted(folder.rglob("*")) if path.is_file())
    events = {(each.job, each.at, each.kind, each.title): each for text in texts for each in parse_events(text)}
    jobs = by_job(sorted(events.values(), key=lambda event: event.at))
    return {job: life_of(own) for job, own in jobs.items() if own[0].kind == Kind.SUBMITTED}


def campaigns(folder):
    """Large clusters, and small ones that were submitted together, if the logs have the end of each job."""
    clusters = [
        [life for _, life in own] for own in grouped(lives(folder).items(), lambda each: each[0].cluster).values()
    ]
    bursts = []
    for life in sorted((life for own in clusters if len(own) < FEWEST_JOBS for life in own), key=_submitted):
        if not bursts or life.submitted - bursts[-1][-1].submitted > LONGEST_GAP:
            bursts.append([])
        bursts[-1].append(life)
    found = (own for own in [*clusters, *bursts] if len(own) >= FEWEST_JOBS)
    return sorted(filter(_is_whole, found), key=lambda own: _submitted(own[0]))


def _submitted(life):
    return life.submitted


def _is_whole(jobs):
    """Nothing can foresee jobs that are submitted after the question."""
    ends = sorted(life.end for life in jobs)
    return ends[-1] < math.inf and max(map(_submitted, jobs)) <= ends[len(jobs) // 4]
