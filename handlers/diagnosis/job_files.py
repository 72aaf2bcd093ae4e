"""What the folder that a job was submitted from shows: an input that is missing, or results that did not come back."""

import posixpath
import re

from handlers.core.context import Context
from handlers.core.ports.pool import FileProblem
from handlers.core.reply import Part, code, headline, owner_only, text
from handlers.lookup import files
from handlers.lookup.ads import in_full, whole
from handlers.present.jobs import whereabouts
from rules.engine.case import Case
from rules.model.job import Job, Status
from rules.runs.exits import went_wrong
from rules.runs.folders import folders_left
from rules.text.units import clip, listing

_SCRIPT_BYTES = 16_000
_MOST_FOLDERS = 3
_NO_SUCH_FILE = 2
_OF_FOLDERS = re.compile(r"\b(?:sub)?(?:folders?|director(?:y|ies)|dirs?)\b", re.IGNORECASE)
_ONLY_IF_NAMED = "A folder that a job makes comes back only if transfer_output_files names it."
_OF_OUTPUT = re.compile(r"\b(?:outputs?|results?|answer|printed)\b", re.IGNORECASE)
_SAYS_EDITED = re.compile(r"(?i)\b(?:fixed|changed|edited|added|updated)\b.{0,60}(?:submit file|\.(?:sub|jdl)\b)")
_SAME_NAME = (
    "Jobs that bring back a file of one name to one folder overwrite each other's. Tell them apart as in: "
    'transfer_output_remaps = "a.txt = a.$(Process).txt"'
)
_WHILE_SUBMITTING = 2  # seconds
_STREAMS = {"Out": "stdout", "Err": "stderr", "UserLog": "log"}


def about_files(ctx: Context, job: Job, question: str) -> list[Part]:
    if job.status is Status.HELD:
        path = missing_input(ctx, job)
        near = near_name(ctx, job, path) if path else _input_is_back(ctx, job)
        return owner_only([text(words)] if (words := near or edited_since(ctx, job, question)) else [])
    if job.status is not Status.COMPLETED or went_wrong(job) or not job.is_live:
        return []
    if _OF_OUTPUT.search(question) and (unkept := output_not_kept(ctx, in_full(ctx, [job])[0])):
        return [*unkept, *_lost_folders(ctx, job)]
    if not _OF_FOLDERS.search(question):
        return _lost_folders(ctx, job)
    return _lost_folders(ctx, job) or _places(ctx, job)


def where_files_are(ctx: Context, job: Job) -> list[Part]:
    has_ended = job.status is Status.COMPLETED and not went_wrong(job)
    state = f"{job.id} has finished." if has_ended else whereabouts(ctx, job, named=True)
    parts = [headline(state), *_places(ctx, job, lost=_lost_folders(ctx, job))]
    if job.status not in (Status.COMPLETED, Status.REMOVED) and _transfers(job):
        parts.append(text("Its output comes back only when it ends."))
    return parts


def output_not_kept(ctx: Context, job: Job) -> list[Part]:
    if job.ad.text("Out") != "/dev/null" or not ctx.may_read(job):
        return []
    stem = "job.$(Process)" if (job.ad.integer("TotalSubmitProcs") or 1) > 1 else "job"
    words = (
        f"{job.id} had no output line, so what it printed was not kept. If you need that, add these and run it again:"
    )
    return owner_only([text(words), code(f"output = {stem}.out", f"error = {stem}.err")])


def edited_since(ctx: Context, job: Job, question: str = "") -> str:
    """A sentence, if its submit file has changed since it was submitted, or the question says that it has."""
    if not ctx.may_read(job) or "DAGManJobId" in job.ad:
        return ""
    job = job if "JobSubmitFile" in job.ad or not job.in_queue else whole(ctx, job)
    file = files.read(ctx, job, "JobSubmitFile", 0)
    is_newer = not file.problem and file.modified > (job.ad.number("QDate") or ctx.now) + _WHILE_SUBMITTING
    if not (is_newer or _SAYS_EDITED.search(question)):
        return ""
    name = clip(job.ad.text("JobSubmitFile"), 80) or "its submit file"
    how, first = ("release", "remove the job and ") if job.in_queue else ("rerun", "")
    return f"A {how} does not see your change to {name}. For that to count, {first}submit the file again."


def _unfound_input(job: Job) -> str:
    transfer = Case.of_hold(job).transfer
    if not (transfer and transfer.path) or transfer.plugin or transfer.side == "worker":
        return ""
    return transfer.path if (transfer.direction, transfer.errno) == ("input", _NO_SUCH_FILE) else ""


def _input_is_back(ctx: Context, job: Job) -> str:
    path = _unfound_input(job)
    words = f"I can see {clip(posixpath.basename(path), 80)} there now. The job stays held until it is released."
    return words if path and not _problem(ctx, job, path) else ""


def missing_input(ctx: Context, job: Job) -> str:
    """The input that a job is held for, if it can be seen that it is still not there."""
    if not (path := _unfound_input(job)):
        return ""
    job, name = whole(ctx, job), posixpath.basename(path)
    is_wanted = any(name in job.ad.text(each) for each in ("TransferInput", "In", "Cmd"))  # it may have been edited out
    return path if is_wanted and _is_missing(ctx, job, path) else ""


def near_name(ctx: Context, job: Job, path: str) -> str:
    """A sentence, if the file is there in other capitals."""
    folder, name = posixpath.split(path)
    for other in dict.fromkeys([name.lower(), name.capitalize()]):
        if other != name and not _problem(ctx, job, posixpath.join(folder, other)):
            return (
                f"There is a {clip(other, 80)}, and capitals count. Rename it to {clip(name, 80)} and release the job,"
                " or mend the submit file and submit it again."
            )
    return ""


def _places(ctx: Context, job: Job, lost: list[Part] | None = None) -> list[Part]:
    job = whole(ctx, job)
    general = [text(_ONLY_IF_NAMED)] if _transfers(job) else []
    if not (ctx.may_read(job) and (folder := job.ad.text("Iwd"))):
        return [text("Its files go to the folder that it was submitted from."), *general]
    names = {label: job.ad.text(attribute) for attribute, label in _STREAMS.items()}
    lines = [
        f"{label}: {posixpath.join(folder, name)}" for label, name in names.items() if name not in ("", "/dev/null")
    ]
    others = job.ad.text("OutputDestination") or folder
    remaps = job.ad.text("TransferOutputRemaps")
    lines += [f"other files: {others}", *([f"remapped: {clip(remaps, 300)}"] if remaps else [])]
    if (job.ad.integer("TotalSubmitProcs") or 1) > 1 and not remaps and _transfers(job):
        general = [text(_SAME_NAME), *general]
    return [*owner_only([code(*lines)]), *(lost or output_not_kept(ctx, job) or general)]


def _lost_folders(ctx: Context, job: Job) -> list[Part]:
    if job.status is not Status.COMPLETED:
        return []
    script = files.read(ctx, job, "Cmd", _SCRIPT_BYTES)
    if script.modified > (job.entered_at or ctx.now) or not (made := folders_left(script.text)[:_MOST_FOLDERS]):
        return []
    job = whole(ctx, job)
    if job.partial or not _transfers(job) or job.ad.text("TransferOutput") or job.ad.text("OutputDestination"):
        return []
    if not (lost := [name for name in made if _is_missing(ctx, job, name)]):
        return []
    words = f"Its script makes {listing([f'{name}/' for name in lost])}, which did not come back. {_ONLY_IF_NAMED}"
    advice = "Add this to the submit file above queue, with any other files that you want back, and submit it again:"
    return owner_only([text(f"{words} {advice}"), code(f"transfer_output_files = {', '.join(lost)}")])


def _transfers(job: Job) -> bool:
    return job.ad.text("ShouldTransferFiles") != "NO"


def _is_missing(ctx: Context, job: Job, name: str) -> bool:
    """Only if the job's folder is there, since the bot's machine may not have the user's folders at all."""
    return _problem(ctx, job, name) == FileProblem.MISSING and _problem(ctx, job, ".") == FileProblem.NOT_REGULAR


def _problem(ctx: Context, job: Job, name: str) -> FileProblem | None:
    return files.read(ctx, job.changed({"File": name}), "File", 0).problem
