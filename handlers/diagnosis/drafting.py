"""From a request and the jobs as they are now, to exactly what would be done to each."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache

from handlers.core.change_request import ChangeRequest, Order
from handlers.core.context import Context
from handlers.core.plan import Batch, ids_of
from handlers.lookup.holders import other_holder
from handlers.lookup.proxy_expiry import newest_expiry
from handlers.present.allowed import attributes_of
from rules.campaigns.identity import is_manager
from rules.expr import requirements
from rules.model import job_edits
from rules.model.codes import HoldCode
from rules.model.edits import PRIORITY, PROXY_EXPIRY, REQUIREMENTS, BadEdit, check_value
from rules.model.finding import Act, Change
from rules.model.job import ACTIVE, ENDED, Job, JobKey, Status, literal
from rules.model.sorting import runs_of
from rules.runs import start_loops

ATTRIBUTES = (
    *("JobCurrentStartDate", "LastJobStatus", "JobRunCount", "Iwd", "x509userproxy", PROXY_EXPIRY),
    *("JobMaterializeDigestFile", "RoutedToJobId", "RoutedBy", "JobSubmitFile"),
)


@dataclass(frozen=True)
class Step:
    """What happens to one job."""

    new: tuple[tuple[str, str], ...] = ()
    then: Act | None = None


class ForStaff(str):
    """Why a job is left out, where the staff can help."""


@dataclass
class Draft:
    steps: list[tuple[Job, Step | str]]
    groups: list[tuple[Batch, list[Job]]] = field(default_factory=list)
    left_out: dict[str, list[Job]] = field(default_factory=dict)  # by why: completes "12.0: …"

    @property
    def batches(self) -> list[Batch]:
        return [batch for batch, _ in self.groups]

    @property
    def jobs(self) -> list[Job]:
        return [job for _, jobs in self.groups for job in jobs]


def keys_of(order: Order) -> Iterator[JobKey]:
    return (JobKey(pool, schedd, *job_id) for pool, schedd, runs in order.where for job_id in ids_of(runs))


def attributes_for(changes: Iterable[Change]) -> list[str]:
    read = (name for change in changes for name in (*attributes_of(change), *job_edits.attributes_read(change.values)))
    return [*ATTRIBUTES, *read]


def draft_of(steps: Iterable[tuple[Job, Step | str]]) -> Draft:
    """A text in place of a step says why the job is left out."""
    draft = Draft(list(steps))
    alike: dict[tuple[object, ...], tuple[Step, list[Job]]] = {}
    for job, step in draft.steps:
        if isinstance(step, str):
            draft.left_out.setdefault(step, []).append(job)
            continue
        old = tuple(job.ad.stored(name) for name, _ in step.new)
        kind: tuple[object, ...] = (job.schedd, job.account, job.status, job.ad.get("HoldReasonCode"), old, step)
        kind += (job.id.is_factory, is_manager(job), _loops(job, step))
        alike.setdefault(kind, (step, []))[1].append(job)
    draft.groups = [(_batch(jobs, step), jobs) for step, jobs in alike.values()]
    return draft


def _batch(jobs: Sequence[Job], step: Step) -> Batch:
    first = jobs[0]
    return Batch(
        first.schedd,
        first.account.user,
        Status.HELD if first.id.is_factory and step.then == "release" else first.status,
        first.ad.integer("HoldReasonCode") if first.status is Status.HELD else None,
        runs_of([job.id for job in jobs]),
        max(job.ad.integer("EnteredCurrentStatus") or 0 for job in jobs),
        {name: first.ad.stored(name) or "undefined" for name, _ in step.new},
        dict(step.new),
        step.then,
        max(map(_last_attempt, jobs)),
        is_manager(first),
        _loops(first, step),
    )


def _loops(job: Job, step: Step) -> bool:
    is_stopped = step.then in ("hold", "remove") and job.status in (Status.IDLE, *ACTIVE)
    return is_stopped and (start_loops.fails_and_reruns(job.ad) or start_loops.is_looping(job.ad))


def _last_attempt(job: Job) -> float:
    started, ended = job.ad.number("JobCurrentStartDate"), job.ad.number("EnteredCurrentStatus")
    ran = job.status is Status.HELD and job.ad.integer("LastJobStatus") != Status.IDLE
    return max(0, ended - started) if ran and started and ended else 0


def steps_for(ctx: Context, wanted: ChangeRequest, jobs: Sequence[Job]) -> Iterator[tuple[Job, Step | str]]:
    """Raises BadEdit. Every change passes through here, whether a person typed it or a rule proposed it."""
    by_key = {job.key: job for job in jobs}
    for order in wanted.orders:
        own = [by_key[key] for key in keys_of(order) if key in by_key]
        edits_of = _editing(ctx, order.change, own)
        for job in own:
            yield job, left_to_holder(ctx, job, _step(job, edits_of(job), order.change, wanted.restart))


def left_to_holder(ctx: Context, job: Job, step: Step | str) -> Step | str:
    """Only staff release what someone else has held."""
    releases = isinstance(step, Step) and step.then == "release" and not ctx.staff
    if not (releases and (holder := other_holder(ctx.services, job))):
        return step
    return ForStaff(f"held by {holder.name}{holder.why and f' ({holder.why})'}, so only the staff may release that")


def _editing(ctx: Context, change: Change, jobs: Sequence[Job]) -> Callable[[Job], dict[str, str]]:
    values = {name: value for name, value in change.values.items() if name != PROXY_EXPIRY}
    for name, value in values.items():
        check_value(name, value)
    expiry_of = newest_expiry(ctx.services, jobs) if PROXY_EXPIRY in change.values else {}
    if PROXY_EXPIRY in change.values and not expiry_of:
        raise BadEdit(
            "None of the owner's other jobs shows a newer, valid expiry for that proxy file, so I have none to copy."
        )
    edited = cache(lambda current: requirements.edited(current, replace(change, values={})))
    edits_requirements = REQUIREMENTS in attributes_of(change)

    def edits_of(job: Job) -> dict[str, str]:
        if is_manager(job) or job.id.is_factory:  # the nodes or the jobs are meant
            return {}
        new = {name: literal(value) for name, value in job_edits.for_job(values, job.ad).items()}
        if job.key in expiry_of:
            new[PROXY_EXPIRY] = literal(expiry_of[job.key])
        if edits_requirements:
            new[REQUIREMENTS] = edited(job.ad.stored(REQUIREMENTS) or "true")
        return {name: text for name, text in new.items() if text != job.ad.stored(name)}

    return edits_of


def _step(job: Job, new: dict[str, str], change: Change, restart: bool) -> Step | str:
    status, then = job.status, change.then
    if job.id.is_factory:
        return Step(then=then)
    if status in ENDED and not (then == "remove" and status is Status.COMPLETED):
        return f"already {status.word}"
    if not is_manager(job) and (
        why := job_edits.why_not_set([name for name in change.values if change.values[name]], job.ad)
    ):
        return why
    if then == "release" and job.ad.integer("HoldReasonCode") == HoldCode.SPOOLING_INPUT and status is Status.HELD:
        return "held only until the input has been spooled"
    if then == "vacate" and (status is not Status.RUNNING or is_manager(job)):
        return "DAGMan itself, which stays as it is" if is_manager(job) else f"{status.word}, not running"
    if [*change.values] == [PRIORITY] and status in ACTIVE and not is_manager(job):
        return "started already"
    if restart and status is Status.RUNNING and not is_manager(job):
        then = "release"
    elif (then == "release" and status is not Status.HELD) or (then == "hold" and status is Status.HELD):
        then = None
    if new or then:
        return Step(tuple(new.items()), then)
    if is_manager(job) and (attributes_of(change) or then != change.then == "release"):
        return "DAGMan itself, which stays as it is"
    if attributes_of(change):
        return "no such clause to drop" if change.drop_clause else "already set so"
    return "already held" if status is Status.HELD else f"{status.word}, not held"
