"""Jobs that exited with 0, and yet left a fatal error in stderr or an empty output."""

import posixpath
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.diagnosis import Diagnosis
from handlers.core.ports.pool import FileProblem, JobFile
from handlers.core.reply import folded, note, unchecked
from handlers.diagnosis.finished import overwritten
from handlers.lookup import files
from handlers.lookup.ads import reread
from rules.model.finding import Finding
from rules.model.job import Job
from rules.text.fingerprints import fingerprint
from rules.text.units import HOUR

ATTRIBUTES = ("Out", "Err", "Iwd")
_MOST_JOBS, _MOST_OUTPUTS, _MOST_TEXTS = 1000, 3, 30
_SECONDS = 3
_STDERR_BYTES = 16_000
_CLOSED = (FileProblem.PRIVATE, FileProblem.OUT_OF_REACH, FileProblem.NO_ANSWER, FileProblem.UNKNOWN_OWNER)


def false_successes(ctx: Context, done: Sequence[Job], others: Sequence[Job]) -> Diagnosis:
    """The newest are read, for a few seconds. A file that several jobs write tells of none."""
    newest = sorted(done, key=lambda job: -job.left_at)[:_MOST_JOBS]
    if not newest or _read(ctx, newest[0], newest[0].ad.text("Iwd") or ".", 0).problem in _CLOSED:
        return Diagnosis(remarks=folded([note("I cannot read their files, so done means exit code 0.")] * bool(newest)))
    newest = reread(ctx, newest, [*ATTRIBUTES, "TransferOutput", "TransferOutputRemaps"])
    uses = Counter(_path(job, name) for job in (*newest, *others) for name in {job.ad.text("Err"), *_outputs(job)})
    verdicts: dict[str, Finding | None] = {}
    errors: dict[str, tuple[Finding, list[Job]]] = {}
    outputs: dict[Job, dict[int, JobFile]] = {}
    until = ctx.now + _SECONDS
    for job in newest:
        if ctx.now > until:
            break
        stderr = files.read(ctx, job, "Err", _STDERR_BYTES)
        if stderr.text.strip() and uses[_path(job, job.ad.text("Err"))] == 1 and stderr.modified < job.left_at + HOUR:
            if (kind := fingerprint(stderr.text, "figures")) not in verdicts and len(verdicts) < _MOST_TEXTS:
                verdicts[kind] = _fatal(ctx, stderr, job)
            if found := verdicts.get(kind):
                errors.setdefault(found.cause, (found, []))[1].append(job)
        own = {
            place: _read(ctx, job, name, 0) for place, name in enumerate(_outputs(job)) if uses[_path(job, name)] == 1
        }
        outputs[job] = {place: file for place, file in own.items() if not file.problem}
    findings = [replace(found, jobs=tuple(jobs), owner_only=True) for found, jobs in errors.values()]
    findings += _empty(ctx, outputs, {job for each in findings for job in each.jobs})
    partly = [unchecked(f"I read the files of the last {len(outputs):,} that are done.")] * (len(outputs) < len(done))
    return Diagnosis(findings, [*partly, *folded(overwritten(ctx, newest, are_read=True), "crowded")])


def _fatal(ctx: Context, stderr: JobFile, job: Job) -> Finding | None:
    found = (each for each in files.findings_of(ctx, stderr, job) if each.confidence != "guess")
    return next((each for each in found if ctx.rulebook.cause(each.cause).chain in ("origin", "root", "crash")), None)


def _empty(ctx: Context, outputs: dict[Job, dict[int, JobFile]], explained: set[Job]) -> list[Finding]:
    """Some files are meant to be empty, and then most jobs' are."""
    sizes = Counter((place, file.size > 0) for own in outputs.values() for place, file in own.items())
    empty = {
        job: file
        for job, own in outputs.items()
        for place, file in own.items()
        if not file.size and sizes[place, True] > sizes[place, False] and job not in explained
    }
    if not (jobs := sorted(empty, key=lambda job: job.id)):
        return []
    name = posixpath.basename(empty[jobs[0]].path)
    return [ctx.rulebook.finding("exit-zero-empty-output", jobs, private=True, file=name)]


def _outputs(job: Job) -> list[str]:
    """Where its declared outputs land on the access point. With none declared, its stdout is its output."""
    pairs = (each.partition("=") for each in job.ad.text("TransferOutputRemaps").split(";"))
    remaps = {old.strip(): new.strip() for old, _, new in pairs}
    names = [posixpath.basename(name.strip()) for name in job.ad.text("TransferOutput").split(",") if name.strip()]
    places = [remaps.get(name, name) for name in names] or [*filter(None, remaps.values())] or [job.ad.text("Out")]
    return [place for place in places if "://" not in place][:_MOST_OUTPUTS]


def _path(job: Job, name: str) -> str:
    return posixpath.join(job.ad.text("Iwd"), name)


def _read(ctx: Context, job: Job, name: str, limit: int) -> JobFile:
    return files.read(ctx, job.changed({"File": name}), "File", limit)
