"""release, hold, remove and stream."""

import re

from handlers.changes.targets import change_jobs
from handlers.core.context import Context
from handlers.core.plan import Act
from handlers.core.reply import Reply, text
from handlers.diagnosis.why import why
from handlers.language.job_words import Query, parse
from rules.model.edits import STREAMS, BadEdit
from rules.model.finding import Change
from rules.model.holders import LONGEST_REASON
from rules.text.units import clip

_AND_RELEASE = re.compile(
    r"[\s,;]+(?:and then|and|then)\s+release(?:\s+(?:it|them|the jobs?|(?P<job>\d+(?:\.\d+)?)))?"
    r"(?:,? please)?[\s.!?]*$",
    re.IGNORECASE,
)
_BECAUSE = re.compile(
    r"""[\s,]*(?:\bbecause\b|(?:\bwith (?:the )?|-+|\b)reason\b:?|:\s|\s-\s(?=\D)|(?<=\s)(?="))""", re.IGNORECASE
)
_WAIT = re.compile(r"(?:on|up)(?:\s+an? \w+)?\s*(?:$|[,.!:]+\s*)(?P<rest>.*)", re.IGNORECASE | re.DOTALL)


def act(action: Act, ctx: Context, query: Query) -> Reply:
    if action == "hold" and (wait := _WAIT.fullmatch(query.text)):
        return why(ctx, parse(wait["rest"])) if query.refs else Reply([text("Take your time.")], tells_of_pool=False)
    jobs = query.text if query.name else query.text.partition(" ")[2]  # a cue leaves its verb in the text
    jobs, *reason = _BECAUSE.split(jobs, maxsplit=1) if action == "hold" else [jobs]
    given = clip(" ".join("".join(reason).split()).strip("\"'"), LONGEST_REASON)
    return change_jobs(ctx, jobs, Change(then=action), f"{action} {{}}{given and f' because {given}'}", given)


def before_jobs(verbs: str) -> str:
    """A cue for verbs that mean a change only when jobs follow: "pause 12.0", but not "pause 2 days" or "cancel"."""
    return rf"^(?:{verbs}) (?:(?:jobs? |clusters? )?\d[\d., -]*|(?:all )?(?:my )?(?:\w+ )?jobs)[.!]?$"


def stream(ctx: Context, query: Query) -> Reply:
    words, then = and_release(query.text)
    words = re.sub(r"\b(?:output|stdout|stderr)\b", " ", words, flags=re.IGNORECASE)
    return change_jobs(ctx, words, Change(dict.fromkeys(STREAMS, True), then=then), f"stream {{}}{ending(then)}")


def and_release(words: str) -> tuple[str, Act | None]:
    """Takes "and release" off the end of an edit."""
    if not (found := _AND_RELEASE.search(f" {words}")):
        return words, None
    rest = words[: max(0, found.start() - 1)].strip()
    if found["job"] and found["job"] not in rest.split():
        raise BadEdit("I release only the jobs that I edit. Ask for one thing after the other.")
    return rest, "release"


def ending(then: Act | None) -> str:
    return f" and {then}" if then else ""
