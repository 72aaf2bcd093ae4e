"""show: a job's attributes as they are stored."""

import re
from collections.abc import Iterable
from fnmatch import fnmatch

from handlers.core.context import Context
from handlers.core.reply import Part, Reply, code, headline, note, owner_only, text
from handlers.language.job_words import Query
from handlers.lookup.locate import one_job
from rules.model.job import Job
from rules.model.privacy import is_public
from rules.text.spelling import near_spellings
from rules.text.units import clip, listing

_MAIN = (
    *("Owner", "JobStatus", "HoldReason", "HoldReasonCode", "HoldReasonSubCode", "LastHoldReason", "RemoveReason"),
    *("ExitCode", "ExitSignal", "RequestCpus", "RequestMemory", "RequestDisk", "RequestGPUs", "ResidentSetSize_RAW"),
    *("DiskUsage_RAW", "NumJobStarts", "RemoteHost", "LastRemoteHost", "Requirements"),
)
_FILES = ("Cmd", "Args", "Arguments", "Iwd", "Out", "Err", "UserLog", "StreamOut", "StreamErr", "WhenToTransferOutput")
_FILLER = {
    *("me", "the", "of", "for", "job", "jobs", "and", "its", "my", "cluster", "ad", "attributes", "please"),
    *("what", "is", "are", "condor_q", "condor_history", "a", "full", "whole", "values"),
    *("ads", "class", "classad", "classads", "attribute", "who", "whose", "owns", "submitted"),
}
_EVERYTHING = {"all", "everything", "-long", "-l", "long", "*"}
_LONGEST_VALUE = 20_000


def main_facts(job: Job) -> list[Part]:
    return _lines(job, [name for name in _MAIN if name in job.ad])


def show(ctx: Context, query: Query) -> Reply:
    job, notes = one_job(ctx, query, again=f"show {{}} {' '.join(words := _words(query))}".strip())
    patterns = [word for word in words if word.lower() not in _EVERYTHING] or ["*"] * bool(words)
    matches = {word: sorted(name for name in job.ad if fnmatch(name.lower(), word.lower())) for word in patterns}
    names = [name for found in matches.values() for name in found] if words else [*_MAIN, *_FILES]
    names = [name for name in dict.fromkeys(names) if name in job.ad]
    public = [name for name in names if is_public(name)]
    private = [name for name in names if not is_public(name)]
    parts = [headline(f"{job.id} on {job.schedd.name}, as stored:"), *_lines(job, public)]
    if ctx.may_read(job):
        parts += owner_only(_lines(job, private))
    elif private and words:
        parts.append(note(f"I show {listing(private, 3)} only to the job's owner and the staff."))
    visible = [name for name in job.ad if is_public(name) or ctx.may_read(job)]
    for word in [word for word, found in matches.items() if not found][:5]:
        near = near_spellings(word.replace("_", ""), visible, 75)
        hint = f" The nearest is {near[0]}." if near and is_public(near[0]) else ""
        parts.append(text(f"It has no {clip(word, 60)}.{hint}"))
    return Reply([*parts, *notes], jobs=[job])


def _words(query: Query) -> list[str]:
    rest = re.sub(r"(?:\bon\s+(?:schedd\s+)?|--?name\s+|\bschedd\s+)\S+", " ", query.text)
    words = (word.strip("?.:'\"") for word in re.split(r"[\s,]+", rest))
    named = (word for word in words if re.fullmatch(r"-l|-long|[A-Za-z_*][\w*]*", word))
    return [word for word in named if word.lower() not in _FILLER][:30]


def _lines(job: Job, names: Iterable[str]) -> list[Part]:
    lines = [f"{job.ad.spelling(name)} = {clip(job.ad.stored(name) or '', _LONGEST_VALUE)}" for name in names]
    return [code(*lines)] if lines else []
