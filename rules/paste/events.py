"""What an event log says of how each of its jobs stands. Trouble that a job got over is no finding."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.engine.case import Case, Source
from rules.engine.grouping import group_by_rule
from rules.engine.rulebook import Rulebook
from rules.model.finding import Finding
from rules.model.job import Job, Status
from rules.paste.messages import pasted_job
from rules.runs.eventlog import ENDS_A_RUN, Event, Kind
from rules.runs.exits import exit_finding
from rules.runs.growth import growth_finding
from rules.runs.start_loops import is_looping, loop_finding
from rules.runs.trend import trend_of_log

_HEADER = re.compile(r"\d{3} {1,4}\(\d{1,10}\.-?\d{1,7}\.\d{1,3}\) {1,4}\d")
_GRID_RESOURCE_UP, _GRID_RESOURCE_DOWN = 25, 26
_UNDONE_BY: dict[int, int] = {Kind.DISCONNECTED: Kind.RECONNECTED, _GRID_RESOURCE_DOWN: _GRID_RESOURCE_UP}
_TROUBLE = (*ENDS_A_RUN, *_UNDONE_BY, Kind.REMOTE_ERROR, Kind.EXECUTABLE_ERROR)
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
_LOOKED_BACK = 6  # events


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
    for event in events[-_LOOKED_BACK:]:
        if event.kind == Kind.TERMINATED:
            signal = event.signal
            figures |= {"ExitBySignal": True, "ExitSignal": signal} if signal else {"ExitCode": event.exit_code or 0}
        for name, row in event.resources.items():
            names = (f"{name.title()}Usage", f"Request{name.title()}", f"{name.title()}Provisioned")
            figures |= {attribute: round(figure) for attribute, figure in zip(names, row, strict=True) if figure}
        if event.kind == Kind.IMAGE_SIZE and (memory := event.memory):
            figures["MemoryUsage"] = round(memory)
    return replace(pasted_job(events[0].job, **figures), in_queue=status not in (Status.REMOVED, Status.COMPLETED))


def event_findings(rulebook: Rulebook, logs: Sequence[Sequence[Event]]) -> list[Finding]:
    cases: list[Case] = []
    exits: dict[tuple[int | None, int | None], list[Job]] = {}
    growing: list[tuple[Job, Sequence[Event]]] = []
    for events in logs:
        troubles = list(_standing(events))
        ending = troubles[0] if troubles and troubles[0].kind == Kind.TERMINATED else None
        if ending and not (ending.exit_code or ending.signal):
            continue
        job = logged_job(events)
        if trend_of_log(events).shape == "growing":
            growing.append((job, events))
        if ending:
            exits.setdefault((ending.exit_code, ending.signal), []).append(job)
        else:
            cases += [_case(event, job) for event in troubles]
    findings = [_explained(rulebook, group) for group in group_by_rule(rulebook, cases)]
    findings += [exit_finding(rulebook, code, signal, jobs) for (code, signal), jobs in exits.items()]
    if growing:
        (job, first), jobs = growing[0], [job for job, _ in growing]
        findings.append(growth_finding(rulebook, trend_of_log(first), job.ad.number("RequestMemory"), jobs))
    return findings


def _explained(rulebook: Rulebook, group: Sequence[Case]) -> Finding:
    jobs = list({case.job.id: case.job for case in group if case.job}.values())
    finding = rulebook.explain(group[0], jobs)
    if rulebook.cause(finding.cause).loop == "step" and all(is_looping(job.ad) for job in jobs):
        return loop_finding(rulebook, jobs, group[0].line, pasted=True)
    if group[0].source == "hold" and jobs[0].status in (Status.IDLE, Status.RUNNING):
        return replace(finding, advice=("It has been released since.", *finding.advice))
    return finding


def _standing(events: Sequence[Event]) -> Iterator[Event]:
    """The last trouble, and what led straight to it: the hold before a removal, the error before a bare hold."""
    places = [place for place, event in enumerate(events) if event.kind in _TROUBLE]
    if not places:
        return
    last = events[places[-1]]
    if last.kind in _UNDONE_BY and _follows(events, places[-1], _UNDONE_BY[last.kind]):
        return
    yield last
    for place in reversed(places[-_LOOKED_BACK:-1]):
        event = events[place]
        if _follows(events[: places[-1]], place, Kind.EXECUTING) and last.kind != Kind.ABORTED:
            return
        wants_a_cause = last.kind in (Kind.ABORTED, Kind.EVICTED) or _NO_REASON.match(last.reason)
        if wants_a_cause and event.kind in (Kind.HELD, Kind.SHADOW_EXCEPTION, Kind.REMOTE_ERROR):
            if event.kind == Kind.HELD and _follows(events, place, Kind.RELEASED):
                return
            yield event
            last = event


def _follows(events: Sequence[Event], place: int, kind: int) -> bool:
    return any(event.kind == kind for event in events[place + 1 :])


def _case(event: Event, job: Job) -> Case:
    if event.kind in _SOURCES:
        code, subcode = event.codes or (None, None)
        return Case(event.reason or event.title, _SOURCES[event.kind], code, subcode, job)
    codes = " Code {} Subcode {}".format(*event.codes) if event.kind == Kind.EVICTED and event.codes else ""
    return Case(f"{event.title}{codes} {event.reason}", job=job)
