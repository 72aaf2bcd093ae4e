"""What is wrong with jobs in any state."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

from handlers.core.context import Context
from handlers.core.diagnosis import Diagnosis
from handlers.core.reply import Part, folded
from handlers.diagnosis import dags
from handlers.diagnosis.finished import examine_finished, examine_reruns, overwritten
from handlers.diagnosis.held import diagnose_held, diagnose_removed
from handlers.diagnosis.idle import examine_idle
from handlers.diagnosis.memory import with_growth
from handlers.diagnosis.running import examine_running, has_just_started
from handlers.diagnosis.unrouted import examine_unrouted, waiting_for_routers
from handlers.lookup.ads import in_full
from rules.campaigns.identity import is_manager, managers_among
from rules.model.finding import Finding
from rules.model.job import ACTIVE, Ad, Job, Status, by_status
from rules.runs.start_loops import fails_and_reruns

_A_FEW = 20  # read whole, since a policy may rest on any attribute


def analyse(ctx: Context, jobs: Sequence[Job], slots: Sequence[Ad] | None = None) -> Diagnosis:
    """One finding for each cause, and none if nothing is wrong. `slots` stand in for the pool's, as in a paste."""
    unrouted = waiting_for_routers(ctx, jobs)
    routers_own = {job.key for group in unrouted for job in group.jobs}
    others = [job for job in jobs if job.key not in routers_own] if unrouted else jobs
    return sum((examine_unrouted(ctx, group) for group in unrouted), _examine(ctx, others, slots))


def diagnose(ctx: Context, jobs: Sequence[Job]) -> list[Finding]:
    return list(analyse(ctx, jobs).findings)


def _examine(ctx: Context, jobs: Sequence[Job], slots: Sequence[Ad] | None = None) -> Diagnosis:
    """For jobs that do not wait for a job router. What has stopped comes before what still may run."""
    managers = managers_among(jobs)
    nodes = dags.nodes_of(ctx, managers)
    jobs = list({job.key: job for job in [*nodes.jobs, *jobs]}.values()) if nodes.jobs else jobs
    in_state = by_status(jobs)
    stopped = Diagnosis(diagnose_held(ctx, in_state.pop(Status.HELD, [])))
    states: dict[Status, list[Job]] = {}
    reruns: list[Job] = []
    for job in chain.from_iterable(in_state.values()):
        status = Status.RUNNING if job.status in ACTIVE else job.status
        if _is_rerun(ctx, job):
            reruns.append(job)
        elif not _others_answer_for(job, status):
            states.setdefault(status, []).append(job)
    stopped += examine_finished(ctx, states.get(Status.COMPLETED, []))
    stopped += Diagnosis(remarks=folded(overwritten(ctx, states.get(Status.COMPLETED, [])), "crowded"))
    stopped += examine_reruns(ctx, reruns)
    stopped += Diagnosis(dags.own_failures(ctx, managers, nodes.jobs))
    removed = states.get(Status.REMOVED, [])
    stopped += Diagnosis(diagnose_removed(ctx, in_full(ctx, removed) if len(removed) <= _A_FEW else removed))
    diagnosis = sum((with_growth(ctx, finding) for finding in stopped.findings), replace(stopped, findings=()))
    if Status.IDLE in states:
        waiting = examine_idle(ctx, states[Status.IDLE], slots)
        is_aside = stopped.findings and not waiting.findings and not any(part.unchecked for part in waiting.remarks)
        diagnosis += replace(waiting, remarks=folded(waiting.remarks, "crowded")) if is_aside else waiting
        if not waiting.findings and (stopped.findings or Status.RUNNING in states):
            diagnosis += Diagnosis(untroubled=states[Status.IDLE])
    if Status.RUNNING in states:
        diagnosis += examine_running(ctx, states[Status.RUNNING])
    if diagnosis.findings or diagnosis.untroubled:  # a DAG ends with its manager
        diagnosis += Diagnosis(untroubled=[job for job in managers if job.status is Status.RUNNING])
    diagnosis = replace(diagnosis, findings=[*map(dags.with_node_names, diagnosis.findings)])
    if managers and diagnosis.findings and not any(map(dags.concerns_a_dag, diagnosis.findings)):
        return diagnosis + Diagnosis(remarks=[*map(_as_an_aside, nodes.notes)])
    return replace(diagnosis, lead=nodes.notes)


def _as_an_aside(part: Part) -> Part:
    """A DAG that is well must not head an answer about other jobs' troubles."""
    return part if part.unchecked else replace(part, kind="text", fold="crowded")


def _is_rerun(ctx: Context, job: Job) -> bool:
    """Once a try has run for a while, it may be the one that works, and once it has waited, that is the trouble."""
    return job.status in (Status.IDLE, Status.RUNNING) and fails_and_reruns(job.ad) and has_just_started(ctx, job)


def _others_answer_for(job: Job, status: Status) -> bool:
    """A routed job's copy does, and a DAG's nodes."""
    if status is Status.IDLE:
        return job.is_live and job.ad.get("Managed") == "External" and "RoutedToJobId" in job.ad
    return status in (Status.RUNNING, Status.COMPLETED) and job.is_live and is_manager(job)
