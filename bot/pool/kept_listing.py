"""A listing of queued jobs as it is kept between questions."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from bot.pool.listing_changes import OF_FACTORIES, WATCHED, Changes, Counts, Signature
from handlers.core.ports.pool import FEWEST_KEPT, MOST_FOLLOWED
from rules.model.job import Job, JobId, Status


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
    jobs: Mapping[JobId, Job] = field(default_factory=dict)  # in order
    signatures: Mapping[JobId, Signature] = field(default_factory=dict)
    counts: Counter[Signature] = field(default_factory=Counter)
    as_of: int = 0  # by the schedd's clock
    counted: int = 0  # likewise: when the jobs in all its states were last counted
    followed: Mapping[Scope, Sequence[JobId]] = field(default_factory=dict)  # for each earlier question

    @property
    def has_factories(self) -> bool:
        return any(signature[-len(OF_FACTORIES) :] != (None, None) for signature in self.counts)

    def asked(self, question: Scope) -> "KeptListing":
        """Notes whose whole ads the last question needed, and drops those that came for it."""
        marked = [job for job in self.jobs.values() if job.is_followed or job.whole]
        needed = [job.id for job in marked if job.is_followed][:MOST_FOLLOWED]
        followed = {**self.followed, self.question: needed}
        return replace(self._with_copies(dict.fromkeys(marked)), question=question, followed=followed)

    def with_whole_ads(self, changes: Changes) -> "KeptListing":
        read = ((self.jobs.get(whole.id), whole) for whole in (changes.whole.jobs if changes.whole else ()))
        return self._with_copies({job: whole for job, whole in read if job and job.status is whole.status})

    def _with_copies(self, whole_ads: Mapping[Job, Job | None]) -> "KeptListing":
        """Other questions share the jobs themselves, and each must see only the ads that were read for it."""
        copies = {job.id: job.with_ad(job.ad) for job in whole_ads}
        for job, whole in whole_ads.items():
            copies[job.id].whole = whole
        return replace(self, jobs={**self.jobs, **copies}) if copies else self

    def updated(self, changes: Changes, stale: Iterable[JobId], statuses: Collection[Status]) -> "KeptListing":
        """`changes` take the place of the `stale` jobs. Those in another state than the `statuses` have left it."""
        new = {job.id: job for job in changes.listed.jobs if job.status in statuses}
        return self._with(new, changes.signatures, {*stale, *changes.signatures})

    def corrected(self, counted: Counts, left: Iterable[JobId]) -> "KeptListing":
        """Without the jobs that have `left` the queue, and with the edits that the counts alone show."""
        edited = (
            _edited(self.jobs[job_id], self.signatures[job_id], signature)
            for job_id, signature in counted.named.items()
            if self.signatures.get(job_id, signature) != signature
        )
        new = {job.id: job for job in edited if job}
        return self._with(new, counted.named, {*left, *new})

    def size(self, statuses: Collection[Status]) -> int:
        return sum(jobs for signature, jobs in self.counts.items() if signature[1] in statuses)

    def differing(self, counted: Counts, settled: Collection[Status]) -> set[Signature]:
        return {signature for signature, _ in self.counts.items() ^ counted.jobs.items() if signature[1] in settled}

    def _with(self, new: Mapping[JobId, Job], theirs: Mapping[JobId, Signature], stale: set[JobId]) -> "KeptListing":
        gone = {job_id for job_id in stale if job_id in self.jobs}
        if not (gone or new):
            return self
        for job in new.values():
            job.is_kept = len(self.jobs) + len(new) >= FEWEST_KEPT
        jobs, signatures, counts = dict(self.jobs), dict(self.signatures), self.counts.copy()
        counts.subtract(map(signatures.pop, gone))
        signatures |= zip(new, map(theirs.__getitem__, new), strict=True)
        counts.update(map(signatures.__getitem__, new))
        for job_id in gone - new.keys():
            del jobs[job_id]
        added = [job_id for job_id in new if job_id not in jobs]
        is_in_order = not (jobs and added) or added[0] > next(reversed(jobs))
        jobs |= new
        jobs = jobs if is_in_order else {job_id: jobs[job_id] for job_id in sorted(jobs)}
        return replace(self, jobs=jobs, signatures=signatures, counts=+counts)


def _edited(job: Job, old: Signature, new: Signature) -> Job | None:
    """None unless only requests or a proxy's end have changed, on which no expression rests."""
    values = {name: now for name, was, now in zip(WATCHED, old, new, strict=True) if now != was}
    expressions = " ".join(job.ad.expressions.values()).lower()
    is_plain = all(type(value) is int and name.lower() not in expressions for name, value in values.items())
    return job.changed(values) if is_plain and values.keys().isdisjoint(("JobStatus", *OF_FACTORIES)) else None
