"""What an event log says of how each of its jobs stands. Trouble that a job got over is no finding."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from rules.engine.case import Case, Source
from rules.engine.grouping import group_by_rule
from rules.engine.rulebook import Rulebook
from rules.engine.wording import word
from rules.model.finding import Finding
from rules.model.job import Job, JobId, Status
from rules.model.usage import quoted_memory
from rules.paste.by_age import SEND_STDERR, UNDER_WAY, perhaps_mended, told_by_age
from rules.paste.fired_clause import by_the_clock
from rules.paste.messages import pasted_job
from rules.paste.submissions import past_jobs, replaced_jobs, resubmitted_jobs
from rules.runs.eventlog import ENDS_A_RUN, Event, Kind, runs
from rules.runs.exits import exit_finding
from rules.runs.growth import growth_finding, threatens
from rules.runs.start_loops import is_looping, last_trouble, loop_finding
from rules.runs.trend import Trend, trend_of_log
from rules.text.secrets import redact
from rules.text.units import listing

_HEADER = re.compile(r"\d{3} {1,4}\(\d{1,10}\.-?\d{1,7}\.\d{1,3}\) {1,4}\d")
_GRID_RESOURCE_UP, _GRID_RESOURCE_DOWN = 25, 26
_UNDONE_BY: dict[int, int] = {Kind.DISCONNECTED: Kind.RECONNECTED, _GRID_RESOURCE_DOWN: _GRID_RESOURCE_UP}
_TROUBLE = (*ENDS_A_RUN, *_UNDONE_BY, Kind.REMOTE_ERROR, Kind.EXECUTABLE_ERROR)
_ERRORS = (Kind.SHADOW_EXCEPTION, Kind.REMOTE_ERROR)
_WITH_A_PEAK = (Kind.HELD, Kind.EVICTED, *_ERRORS)
_SOURCES: dict[int, Source] = {Kind.HELD: "hold", Kind.ABORTED: "remove"}
_STATES: dict[int, Status] = {
    Kind.HELD: Status.HELD,
    Kind.ABORTED: Status.REMOVED,
    Kind.TERMINATED: Status.COMPLETED,
    Kind.EXECUTING: Status.RUNNING,
    Kind.SUBMITTED: Status.IDLE,
    **dict.fromkeys((Kind.RELEASED, Kind.EVICTED, Kind.SHADOW_EXCEPTION, Kind.RECONNECT_FAILED), Status.IDLE),
}
_NO_REASON = re.compile(r"Reason unspecified|Unspecified \w+ error|$", re.IGNORECASE)
_ONCE_A_TRY = ("Started transferring input", "Job was evicted", "Job reconnection failed")
_BY_HAND = "via condor_rm"
_LOOKED_BACK = 6  # events
_FEW_TIMES, _MANY_RESTARTS = 2, 5
_MOST_NODES = 50
_LONGER_BY = 2  # times
_SPOOLING = (16, 0)
_CHECKPOINTED = (1025, 0)
_OF_NO_FAULT = 1000  # an eviction with a lower code is for what could also hold the job
_NO_CONTACT = (1008, 0)  # the eviction that is part of a failed reconnection
_OF_DAGMAN = (1, 2)  # its exit codes for a DAG that failed, and for one that was aborted
_LOST_ITS_SLOT = (Kind.EVICTED, Kind.DISCONNECTED, Kind.RECONNECT_FAILED)
_RUNS_AGAIN = "It was released and runs again, so it may be mended."


def around_events(text: str) -> str:
    """The text outside the events. One that is cut short stays, since there is no telling where it ends."""
    kept: list[str] = []
    event: list[str] = []
    for line in text.split("\n"):
        if header := _HEADER.search(line, 0, 300):
            kept += filter(None, [line[: header.start()]])
            event = [line]
        elif event and line.strip() == "...":
            event = []
        else:
            (event or kept).append(line)
    return "\n".join([*kept, *event])


def logged_job(events: Sequence[Event]) -> Job:
    """The job as its log shows it."""
    states = [_STATES[event.kind] for event in events if event.kind in _STATES] or [Status.IDLE]
    status = states[-1]
    figures = {"ClusterId": events[0].job.cluster, "JobStatus": status.value}
    if len(states) > 1 and events[-2].kind != Kind.EVICTED:  # a removal evicts the job first
        figures["LastJobStatus"] = states[-2].value
    if events[0].kind == Kind.SUBMITTED and Status.RUNNING not in states:
        figures["NumShadowStarts"] = max(sum(mark in event.title for event in events) for mark in _ONCE_A_TRY)
    if request := next(filter(None, (event.provisioned_memory for event in reversed(events))), None):
        figures["RequestMemory"] = request
    for event in events[-_LOOKED_BACK:]:
        if event.kind == Kind.TERMINATED:
            signal = event.signal
            figures |= {"ExitBySignal": True, "ExitSignal": signal} if signal else {"ExitCode": event.exit_code or 0}
        for name, row in event.resources.items():
            names = (f"{name.title()}Usage", f"Request{name.title()}", f"{name.title()}Provisioned")
            figures |= {attribute: round(figure) for attribute, figure in zip(names, row, strict=True) if figure}
        if event.kind == Kind.IMAGE_SIZE and (memory := event.memory):
            figures["MemoryUsage"] = round(memory)
    # The reason for a hold or an eviction may state a peak that no measurement caught.
    peak = max((quoted_memory(event.reason) for event in events[-2:] if event.kind in _WITH_A_PEAK), default=0)
    if peak > figures.get("MemoryUsage", 0):
        figures["MemoryUsage"] = peak
    return replace(pasted_job(events[0].job, **figures), in_queue=status not in (Status.REMOVED, Status.COMPLETED))


def event_findings(rulebook: Rulebook, logs: Sequence[Sequence[Event]]) -> list[Finding]:
    cases: list[Case] = []
    exits: dict[tuple[int | None, int | None, bool], list[Job]] = {}
    restarted: list[tuple[Job, Sequence[Event]]] = []
    trends: dict[JobId, tuple[Job, Trend]] = {}
    overruled: dict[int, list[Job]] = {}  # by the exit code of the POST script that failed their node
    nodes = {events[0].job: events[0].dag_node for events in logs if events[0].kind == Kind.SUBMITTED}
    latest_try = {node: job.cluster for job, node in nodes.items() if node}
    past = set() if latest_try else past_jobs(logs)
    earlier = set() if latest_try else resubmitted_jobs(logs)
    replaced = past | (set() if latest_try else replaced_jobs(logs))
    # A finding speaks of its first job.
    for events in sorted(logs, key=lambda events: (events[0].job in past, events[0].job in earlier)):
        if latest_try.get(nodes.get(events[0].job, ""), events[0].job.cluster) != events[0].job.cluster:
            continue
        if events[-1].kind == Kind.POST_SCRIPT and events[-1].exit_code == 0:  # which has the last word on a node
            continue
        is_tidied_away = [event.kind for event in events[-2:]] == [Kind.TERMINATED, Kind.ABORTED]  # as spooled jobs are
        troubles = list(_standing(events[:-1] if is_tidied_away else events))
        ending = troubles[0] if troubles and troubles[0].kind == Kind.TERMINATED else None
        if ending and not (ending.exit_code or ending.signal):
            if events[-1].kind == Kind.POST_SCRIPT and (code := events[-1].exit_code):
                overruled.setdefault(code, []).append(logged_job(events))
            continue
        job = logged_job(events)
        if _got_over(troubles, events) if job.status is Status.RUNNING else _was_only_spooled(troubles, events):
            troubles = []
        if troubles[1:] and logs[1:] and _BY_HAND in troubles[0].reason:  # among several, a job counts once
            troubles = troubles[1:]
        if (trend := trend_of_log(events)).shape == "growing":
            trends[job.id] = job, trend
        if job.status not in (Status.COMPLETED, Status.HELD) and len(_starts(events)) > _MANY_RESTARTS:
            restarted.append((job, events))
        if ending:
            exits.setdefault((ending.exit_code, ending.signal, _ran_in_the_schedd(events)), []).append(job)
        else:
            cases += [_case(event, job, events) for event in troubles]
    findings = [_explained(rulebook, group) for group in group_by_rule(rulebook, cases)]
    findings += [_by_exit(rulebook, *how, jobs) for how, jobs in exits.items()]
    findings += [rulebook.finding("log-post-script", jobs, exit_code=code) for code, jobs in overruled.items()]
    findings += _growth(rulebook, trends, findings) + _restarts(rulebook, restarted)
    return [_with_nodes(finding, nodes) for finding in told_by_age(rulebook, findings, past, earlier, replaced)]


def _ran_in_the_schedd(events: Sequence[Event]) -> bool:
    """As DAGMan does. Such a job runs at the very address that it was submitted to."""
    starts = [event for event in events if event.kind in (Kind.SUBMITTED, Kind.EXECUTING)]
    hosts = {event.title.partition("host: ")[2] for event in starts}
    return len({event.kind for event in starts}) > 1 and len(hosts) == 1 and not events[-1].resources


def _by_exit(rulebook: Rulebook, code: int | None, signal: int | None, in_schedd: bool, jobs: list[Job]) -> Finding:
    if in_schedd and code in _OF_DAGMAN:
        return rulebook.finding("log-dagman-exit", jobs, exit_code=code)
    finding = exit_finding(rulebook, code, signal, jobs)
    return replace(finding, advice=(*finding.advice, SEND_STDERR))


def _got_over(troubles: Sequence[Event], events: Sequence[Event]) -> bool:
    """It runs again, and had only failed to start, has outlasted its one setback, or lost its slot once or twice."""
    if troubles and (_never_ran_before(troubles[0], events) or _has_outlasted(events)):
        return True
    if len(troubles) != 1 or troubles[0].kind not in _LOST_ITS_SLOT:
        return False
    if troubles[0].codes and troubles[0].codes[0] < _OF_NO_FAULT:
        return False
    times = sum(event.kind in ENDS_A_RUN and event.codes != _NO_CONTACT for event in events)
    return times <= _FEW_TIMES and _follows(events, events.index(troubles[0]), Kind.EXECUTING)


def _never_ran_before(trouble: Event, events: Sequence[Event]) -> bool:
    kinds = [event.kind for event in events]
    return kinds[0] == Kind.SUBMITTED and kinds.index(Kind.EXECUTING) > events.index(trouble)


def _has_outlasted(events: Sequence[Event]) -> bool:
    spans = [run[-1].at - run[0].at for run in runs(events)]
    return len(spans) == _FEW_TIMES and spans[1] > _LONGER_BY * spans[0] and events[-1].kind not in _TROUBLE


def _was_only_spooled(troubles: Sequence[Event], events: Sequence[Event]) -> bool:
    return events[-1].kind == Kind.RELEASED and any(event.codes == _SPOOLING for event in troubles[:1])


def _with_nodes(finding: Finding, nodes: Mapping[JobId, str]) -> Finding:
    names = list(dict.fromkeys(filter(None, (nodes.get(job.id) for job in finding.jobs))))
    named = redact(f"In the DAG, that is {'node' if len(names) == 1 else 'nodes'} {listing(names, _MOST_NODES)}.")
    return replace(finding, summary=f"{finding.summary} {named}") if names else finding


def _growth(
    rulebook: Rulebook, trends: Mapping[JobId, tuple[Job, Trend]], findings: Sequence[Finding]
) -> list[Finding]:
    """Only where it stopped the job, or is about to."""
    stopped = {job.id for finding in findings if finding.cause == "memory-exceeded" for job in finding.jobs}
    growing = [
        (job, trend)
        for job, trend in trends.values()
        if job.id in stopped or (job.status is Status.RUNNING and threatens(trend, job.ad.number("RequestMemory")))
    ]
    if not growing:
        return []
    (first, trend), jobs = growing[0], [job for job, _ in growing]
    return [growth_finding(rulebook, trend, first.ad.number("RequestMemory"), jobs)]


def _starts(events: Sequence[Event]) -> list[Event]:
    """Since the job last saved a checkpoint."""
    saved = (place for place, event in enumerate(events) if event.kind == Kind.EVICTED and event.codes == _CHECKPOINTED)
    return [event for event in events[max(saved, default=0) :] if event.kind == Kind.EXECUTING]


def _restarts(rulebook: Rulebook, restarted: Sequence[tuple[Job, Sequence[Event]]]) -> list[Finding]:
    if not restarted:
        return []
    events = restarted[0][1]
    starts = _starts(events)
    run = median(later.at - earlier.at for earlier, later in pairwise(starts))
    jobs = [job for job, _ in restarted]
    ends = [event for event in events if event.kind in _TROUBLE and event.kind != Kind.ABORTED]
    reason = last_trouble(events) or next((event.title for event in reversed(ends) if event.kind in ENDS_A_RUN), "")
    evicted = len(ends) >= _MANY_RESTARTS and all(each.kind == Kind.EVICTED and not each.codes for each in ends)
    return [rulebook.finding("log-restarts", jobs, starts=len(starts), run=run, reason=redact(reason), evicted=evicted)]


def most_starts(logs: Sequence[Sequence[Event]]) -> int:
    """Of any one job, if they are many."""
    most = max((len(_starts(events)) for events in logs), default=0)
    return most if most > _MANY_RESTARTS else 0


def _explained(rulebook: Rulebook, group: Sequence[Case]) -> Finding:
    group = sorted(group, key=lambda case: -quoted_memory(case.text))  # the advice has to serve the hungriest
    jobs = list({case.job.id: case.job for case in group if case.job}.values())
    finding = _worded(rulebook, group[0], jobs)
    if rulebook.cause(finding.cause).loop == "step" and all(is_looping(job.ad) for job in jobs):
        return loop_finding(rulebook, jobs, group[0].line, pasted=True)
    states = {job.status for job in jobs}
    if group[0].source == "hold" and Status.RUNNING in states and states.issubset(UNDER_WAY):
        return perhaps_mended(finding, _RUNS_AGAIN)
    if group[0].source == "hold" and jobs[0].status in UNDER_WAY:
        return replace(finding, advice=("It has been released since.", *finding.advice))
    return finding


def _worded(rulebook: Rulebook, case: Case, jobs: Sequence[Job]) -> Finding:
    """An error in a log has the words of a hold's reason, though the job may never have been held."""
    for rule, captures in rulebook.matches(case) if case.source == "message" else ():
        return word(rule, captures, case, rulebook.site, jobs, {"stopped": "was stopped"})
    return rulebook.explain(case, jobs)


def _standing(events: Sequence[Event]) -> Iterator[Event]:
    """The last trouble, and what led straight to it: the hold before a removal, the error before a bare hold."""
    places = [place for place, event in enumerate(events) if event.kind in _TROUBLE]
    if not places:
        return
    last = events[places[-1]]
    if last.kind in _UNDONE_BY and _follows(events, places[-1], _UNDONE_BY[last.kind]):
        return
    yield last
    # A job that ran again had got over its trouble, unless that kept coming back until it was removed.
    recurring = last.kind == Kind.ABORTED and sum(events[place].kind in _ERRORS for place in places) > 1
    for place in reversed(places[-_LOOKED_BACK:-1]):
        event = events[place]
        if _follows(events[: places[-1]], place, Kind.EXECUTING) and not recurring:
            return
        wants_a_cause = last.kind in (Kind.ABORTED, Kind.EVICTED) or _NO_REASON.match(last.reason)
        if wants_a_cause and event.kind in (Kind.HELD, *_ERRORS):
            if event.kind == Kind.HELD and _follows(events, place, Kind.RELEASED):
                return
            yield event
            last = event


def _follows(events: Sequence[Event], place: int, kind: int) -> bool:
    return any(event.kind == kind for event in events[place + 1 :])


def _case(event: Event, job: Job, events: Sequence[Event]) -> Case:
    if event.kind in _SOURCES:
        code, subcode = event.codes or (None, None)
        return Case(event.reason or event.title, _SOURCES[event.kind], code, subcode, job, by_the_clock(event, events))
    codes = " Code {} Subcode {}".format(*event.codes) if event.kind == Kind.EVICTED and event.codes else ""
    return Case(f"{event.title}{codes} {event.reason}", job=job)
