"""An answer as staff need it to take over. It is made from the answer alone, and asks no pool."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from handlers.core.context import Context
from handlers.core.invocation import JobSelector
from handlers.core.reply import Message, Part, Reply, note, owner_only, quote, text
from handlers.core.request import Place
from handlers.present.findings import one_line
from handlers.present.jobs import name_jobs
from handlers.send.delivery import is_public, to_json
from rules.model.finding import Finding
from rules.model.job import Ad, Job, JobId, JobKey, Schedd, Status, machine_of
from rules.text.fingerprints import fingerprint, without_prose
from rules.text.hashing import hashed
from rules.text.secrets import redact
from rules.text.units import clip, count, listing

_MOST_FINDINGS = 3
_MOST_JOBS = 21  # one more than a selector names, so that many stand for their clusters
_LONGEST_EVIDENCE = 600


@dataclass(frozen=True)
class Summary:
    """Stored with buttons, so it holds only what JSON can."""

    id: str  # the same whenever this person brings this trouble
    asker: str
    channel: str  # empty for a direct message
    thread: str
    subject: str
    keys: list[JobKey]
    message: str
    public: bool = False  # all of it was said openly in a support channel
    shape: str = ""  # the masked message, if no rule explained it

    @property
    def jobs(self) -> JobSelector:
        return JobSelector.of(
            Job(Schedd(key.pool, key.schedd), JobId(key.cluster, key.proc), Ad()) for key in self.keys
        )


def summarize(ctx: Context, reply: Reply) -> Summary:
    place = ctx.place if ctx.place and ctx.place.audience != "direct" else Place("")  # staff cannot follow into a DM
    findings = sorted(reply.findings, key=lambda finding: finding.cause != "unknown")[:_MOST_FINDINGS]
    jobs = [job for finding in findings for job in finding.jobs[:_MOST_JOBS] if job.is_live]
    unexplained = [finding for finding in findings if finding.cause == "unknown"]
    parts = [part for finding in unexplained or findings for part in _checked(ctx, finding)]
    others = [each for each in findings if unexplained and each.cause != "unknown" and not each.owner_only]
    parts += [note(f"Also: {one_line(each)}") for each in others]
    parts += [part for part in reply.all_parts if part.unchecked]
    trouble, subject = [place.thread], "a question for a person"
    for first in findings[:1]:
        title = "an error in a private file" if first.owner_only else first.title
        trouble = [first.rule, _first_named(jobs) or fingerprint(" ".join(first.evidence))]
        subject = f"{name_jobs(first.jobs)}: {title}" if first.jobs else title
    return Summary(
        id=hashed(repr((ctx.person.id, *trouble)))[:16],
        asker=ctx.person.id,
        channel=place.channel,
        thread=place.thread,
        subject=redact(subject),
        keys=[job.key for job in jobs],
        message=to_json(Message(parts)),
        public=place.channel in ctx.settings.support_channels and is_public(ctx, reply),
        shape=next(map(shape_of, findings), ""),
    )


def shape_of(finding: Finding) -> str:
    """triage shows these in the staff's channel, so none is made of a job's private files."""
    has_no_message = any(job.status is Status.IDLE for job in finding.jobs[:1])
    listed = finding.is_unexplained and not (finding.owner_only or has_no_message)
    return fingerprint(without_prose(next(iter(finding.evidence), finding.summary))) if listed else ""


def _first_named(jobs: Sequence[Job]) -> str:
    """It goes into stored ids."""
    return next((f"{job.id} on schedd {job.schedd.pool}/{job.schedd.name}" for job in jobs), "")


def _checked(ctx: Context, finding: Finding) -> list[Part]:
    story = []
    if finding.jobs and (job := finding.jobs[0]).is_live:
        others = f", with {count(len(finding.jobs) - 1, 'more job')}" if len(finding.jobs) > 1 else ""
        story = [text(f"{job.id} of {job.owner} on {job.schedd.name}{others}: {', '.join(_timeline(ctx, job))}.")]
    verdict = "" if finding.cause == "unknown" else f" (rule {finding.rule}, {finding.confidence})"
    found = [text(f"I said{verdict}: {finding.summary}"), quote(clip("\n".join(finding.evidence), _LONGEST_EVIDENCE))]
    if finding.fixes:
        found.append(note(f"I offered: {listing([fix.label for fix in finding.fixes], last='or')}."))
    return story + (owner_only(found) if finding.owner_only else found)


def _timeline(ctx: Context, job: Job) -> Iterator[str]:
    ad = job.ad
    if submitted := ad.number("QDate"):
        yield f"submitted {ctx.moment(submitted)}"
    if started := ad.number("JobCurrentStartDate"):
        tries = ad.integer("NumShadowStarts") or 1
        machine = machine_of(job) if job.status is not Status.RUNNING else ""
        yield (f"sent to {machine or 'a machine'} {ctx.moment(started)}" + (f" (attempt {tries})" if tries > 1 else ""))
    since = ad.number("EnteredCurrentStatus")
    yield f"{job.status.word} {'since ' if job.in_queue else ''}{ctx.moment(since)}" if since else job.status.word
