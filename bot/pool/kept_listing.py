"""A listing of queued jobs as it is kept between questions."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from operator import attrgetter, itemgetter

from bot.pool.listing_changes import OF_FACTORIES, WATCHED, Changes, Counts, Signature
from handlers.core.ports.pool import FEWEST_KEPT, MOST_FOLLOWED
from rules.model.job import Job, JobId, Status, Value, present_in
from rules.model.sorting import grouped_by
from rules.policy.deadlines import OWN_LIMITS, has_own_limit

_ID = attrgetter("id")


@dataclass(frozen=True)
class Scope:
    """What a listing is of."""

    whose: str  # the selection, apart from its states
    statuses: frozenset[Status]
    attributes: frozenset[str]

    def covers(self, other: "Scope") -> bool:
        return self.whose == other.whose and self.statuses >= other.statuses and self.attributes >= other.attributes


@dataclass(frozen=True)
class KeptListing:
    scope: Scope
    question: Scope  # the last that it served, which its own covers
    jobs: Sequence[Job] = ()  # by id
    counts: Counter[Signature] = field(default_factory=Counter)
    limited: Counter[int] = field(default_factory=Counter)  # by cluster, the jobs with a time limit of their own
    all_seen: frozenset[int] = frozenset()  # those of these clusters in which every such job has been looked for
    as_of: int = 0  # by the schedd's clock
    checked_at: float = 0  # by this machine's
    followed: Mapping[Scope, Sequence[JobId]] = field(default_factory=dict)  # for each earlier question

    def has(self, name: str) -> bool:
        """Whether any job has this one of the WATCHED attributes."""
        return bool({*map(itemgetter(WATCHED.index(name)), self.counts)} - {None})

    def size(self, statuses: Collection[Status]) -> int:
        return sum(jobs for signature, jobs in self.counts.items() if signature[1] in statuses)

    def asked(self, question: Scope) -> "KeptListing":
        """Notes whose whole ads the last question needed, and drops those that came for it."""
        marked = [job for job in self.jobs if job.is_followed or job.whole]
        needed = [job.id for job in marked if job.is_followed][:MOST_FOLLOWED]
        followed = {**self.followed, self.question: needed}
        return replace(self._with_copies(dict.fromkeys(marked)), question=question, followed=followed)

    def with_whole_ads(self, changes: Changes) -> "KeptListing":
        read = ((self._job(whole.id), whole) for whole in (changes.whole.jobs if changes.whole else ()))
        return self._with_copies({job: whole for job, whole in read if job and job.status is whole.status})

    def updated(self, changes: Changes, stale: Iterable[JobId], statuses: Collection[Status]) -> "KeptListing":
        """`changes` take the place of the `stale` jobs. Those in another state than the `statuses` have left it."""
        new = {job.id: job if job.status in statuses else None for job in changes.listed.jobs}
        return self._with(dict.fromkeys(stale) | new)

    def corrected(self, counted: Counts) -> "KeptListing":
        """With the edits that the counts alone show."""
        known, new = {*map(itemgetter(*map(WATCHED.index, counted.by)), self.counts)}, {}
        for job_id, signature in counted.named.items():
            if signature not in known and (job := self._job(job_id)):
                now = zip(counted.by, signature, _signature(job, counted.by), strict=True)
                if edited := _edited(job, {name: value for name, value, was in now if value != was}):
                    new[job_id] = edited
        return self._with(new)

    def differing(self, counted: Counts, settled: Collection[Status]) -> dict[Signature, int]:
        """By how many jobs the schedd counts more, or fewer."""
        part_of, more = itemgetter(*map(WATCHED.index, counted.by)), Counter(counted.jobs)
        for signature, jobs in self.counts.items():
            more[part_of(signature)] -= jobs
        return {signature: jobs for signature, jobs in more.items() if jobs and signature[1] in settled}

    def _job(self, job_id: JobId) -> Job | None:
        place = bisect_left(self.jobs, job_id, key=_ID)
        return next((job for job in self.jobs[place : place + 1] if job.id == job_id), None)

    def _with_copies(self, whole_ads: Mapping[Job, Job | None]) -> "KeptListing":
        """Other questions share the jobs themselves, and each must see only the ads that were read for it."""
        copies = {job.id: job.with_ad(job.ad) for job in whole_ads}
        for job, whole in whole_ads.items():
            copies[job.id].whole = whole
        return replace(self, jobs=_spliced(self.jobs, copies)[0]) if copies else self

    def _with(self, changed: Mapping[JobId, Job | None]) -> "KeptListing":
        if not changed:
            return self
        (jobs, old), new = _spliced(self.jobs, changed), [*filter(None, changed.values())]
        for job in new:
            job.is_kept = len(jobs) >= FEWEST_KEPT
        counts = self.counts.copy()
        counts.update(_counts(new))
        counts -= _counts(old)
        return replace(self, jobs=jobs, counts=counts, limited=self.limited + _limited(new) - _limited(old))


def _spliced(jobs: Sequence[Job], changed: Mapping[JobId, Job | None]) -> tuple[list[Job], list[Job]]:
    """The jobs with these put in, or taken out where they are None. Then those that have gone."""
    kept, gone, start = list[Job](), list[Job](), 0
    for job_id in sorted(changed):
        place = bisect_left(jobs, job_id, start, key=_ID)
        kept += jobs[start:place]
        start = place + (place < len(jobs) and jobs[place].id == job_id)
        gone += jobs[place:start]
        if job := changed[job_id]:
            kept.append(job)
    kept += jobs[start:]
    return kept, gone


def _signature(job: Job, names: Sequence[str] = WATCHED) -> Signature:
    return tuple(job.ad.expression(name) or job.ad.get(name) for name in names)


def _counts(jobs: Sequence[Job]) -> Counter[Signature]:
    return Counter({signature: len(own) for signature, own in grouped_by(jobs, WATCHED, _signature).items()})


def _limited(jobs: Sequence[Job]) -> Counter[int]:
    return Counter(job.id.cluster for job in filter(has_own_limit, jobs if present_in(jobs, *OWN_LIMITS) else ()))


def _edited(job: Job, values: Mapping[str, Value]) -> Job | None:
    """None unless only requests or a proxy's end have changed, on which no expression rests."""
    expressions = " ".join(job.ad.expressions.values()).lower()
    is_plain = all(type(value) is int and name.lower() not in expressions for name, value in values.items())
    return job.changed(values) if is_plain and values.keys().isdisjoint(("JobStatus", *OF_FACTORIES)) else None
