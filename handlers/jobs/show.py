"""show: a job's attributes as they are stored."""

from fnmatch import fnmatch

from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.reply import Reply, headline, note, owner_only, text
from handlers.diagnosis.job_files import where_files_are
from handlers.language.job_words import slots_in
from handlers.language.tokens import tokenise
from handlers.lookup.locate import one_job
from handlers.present.attributes import MAIN, attribute_lines
from rules.model.privacy import is_public
from rules.text.spelling import near_spellings
from rules.text.units import clip, listing

_FILES = ("Cmd", "Args", "Arguments", "Iwd", "Out", "Err", "UserLog", "StreamOut", "StreamErr", "WhenToTransferOutput")
_FILLER = {
    *("me", "the", "of", "for", "job", "jobs", "and", "its", "my", "cluster", "ad", "attributes", "please"),
    *("what", "is", "are", "condor_q", "condor_history", "a", "full", "whole", "values"),
    *(
        "ads",
        "class",
        "classad",
        "classads",
        "attribute",
        "who",
        "whose",
        "owns",
        "submitted",
        "on",
        "schedd",
        "-name",
        "--name",
    ),
}
_OTHER_SYNTAX = {"Args": "Arguments", "Arguments": "Args", "Env": "Environment", "Environment": "Env"}
_EVERYTHING = {"all", "everything", "-long", "-l", "long", "*"}


def show(ctx: Context, asked: Invocation) -> Reply:
    job, notes = one_job(ctx, asked)
    words = _words(asked)
    if not asked.name and "where" in tokenise(asked.message).words and words and set(words) <= {"Iwd", "Out", "Err"}:
        return Reply([*where_files_are(ctx, job), *notes], jobs=[job])
    patterns = [word for word in words if word.lower() not in _EVERYTHING] or ["*"] * bool(words)
    matches = {word: sorted(name for name in job.ad if fnmatch(name.lower(), word.lower())) for word in patterns}
    names = [name for found in matches.values() for name in found] if words else [*MAIN, *_FILES]
    names = [name for name in dict.fromkeys(names) if name in job.ad]
    public = [name for name in names if is_public(name)]
    private = [name for name in names if not is_public(name)]
    parts = [headline(f"{job.id} on {job.schedd.name}, as stored:"), *attribute_lines(job, public)]
    if ctx.may_read(job):
        parts += owner_only(attribute_lines(job, private))
    elif private and words:
        parts.append(note(f"I show {listing(private, 3)} only to the job's owner and the staff."))
    visible = [name for name in job.ad if is_public(name) or ctx.may_read(job)]
    for word in [word for word, found in matches.items() if not (found or matches.get(_OTHER_SYNTAX.get(word, "")))][
        :5
    ]:
        near = near_spellings(word.replace("_", ""), visible, 75)
        hint = f" The nearest is {near[0]}." if near and is_public(near[0]) else ""
        parts.append(text(f"It has no {clip(word, 60)}.{hint}"))
    return Reply([*parts, *notes], jobs=[job])


def _words(asked: Invocation) -> list[str]:
    named = [each.text for each in slots_in(tokenise(asked.arguments), names=False).rest if each.kind == "word"]
    named = [f"*{word}" if f"*{word}" in asked.arguments else word for word in named]
    return [word for word in named if word.lower() not in _FILLER][:30] or ["*"] * ("*" in asked.arguments.split())
