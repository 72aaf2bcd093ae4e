"""Reads how a change names its jobs. A question may skim, but here "all except 12.3" must not mean 12.3."""

import re

from handlers.core.invocation import Invocation, JobSelector
from handlers.core.reply import Refusal
from handlers.language.job_words import LONGEST_RANGE, parse
from rules.model.job import JobId, Status
from rules.text.units import clip

_STATES = {"held": Status.HELD, "hold": Status.HELD, "idle": Status.IDLE, "running": Status.RUNNING}
_EXCEPTIONS = re.compile(r"\b(?:except|but|not|no|without|unless|excluding|other|besides|apart)\b|n't\b", re.IGNORECASE)
_FILLER = re.compile(
    r"my|mine|our|all|every|everything|the|these|those|this|that|them|it|jobs?|clusters?|ids?|and|of|on|in|at|from"
    r"|for|to|by|only|just|which|are|is|were|was|with|because|due|cause|reason|please|pls|thanks|now|again|schedd|user"
    r"|name|ran|went|have|has|a|an|s|x"
)
_RANGE = re.compile(
    r"(?<![\w.])(\d{1,10})\.(\d{1,7})\s*(?:-+|\.{2,3}|to|through|thru)\s*(?:(\d{1,10})\.)?(\d{1,7})(?!\.?\w)",
    re.IGNORECASE,
)
_ID = re.compile(r"#?(\d+)(?:\.\d+(?:-\d+)?|\.[*x])?(?:#\d+)?(?![\w.-]*\w)")
_IN_A_LIST = re.compile(r"(?:[\s,;&+*_\"'()]|\b(?:and|jobs?|clusters?|on|at|in|from|the|schedd)\b|--?name)*")
_BARE_AFTER_A_JOB = re.compile(r"(\d{1,10})\.[\d-]+\s*(?:,\s*and|,|and|&)\s*(\d{1,7})(?!\.?\w)")


def targets_in(words: str) -> JobSelector:
    """Raises Refusal."""
    if exception := _EXCEPTIONS.search(words):
        raise Refusal(f'I do not follow "{exception[0]}" in a change. Name the jobs that you do mean.')
    asked = parse(_RANGE.sub(_as_one_range, words))
    before, *after = _around_ids(asked)
    if any(not _IN_A_LIST.fullmatch(gap) for gap in after[:-1]) or any(re.match(r"\s*of\b", gap) for gap in after):
        raise unclear(words)
    said = re.findall(r"[^\W_]+", re.sub(r"\bfor me\b", " ", " ".join([before, *after])))
    pronouns, all_of = {"them", "these", "those"} & {*said}, {"all", "every", "everything", "mine"} & {*said}
    many = pronouns or all_of or {"jobs", "clusters"} & {*said}
    rest = [word for word in said if not _FILLER.fullmatch(word)]
    return JobSelector(
        asked.jobs.refs,
        asked.jobs.schedd,
        user=asked.jobs.user,
        mine=bool(all_of or "my" in said) and not pronouns,
        states=tuple(dict.fromkeys(_STATES[word] for word in rest if word in _STATES)),
        cause=tuple(word for word in rest if word not in _STATES),
        number="many" if many else "job" if "job" in said else "unsaid",
        maybe=tuple(JobId(int(cluster), int(proc)) for cluster, proc in _BARE_AFTER_A_JOB.findall(asked.arguments)),
    )


def unclear(words: str, hint: str = "") -> Refusal:
    return Refusal(
        f'I do not know which jobs you mean by "{clip(" ".join(words.split()), 80)}", so I changed nothing. '
        + (hint or "Name them as in 1234.0, 1234.0-9, 1234 or my held jobs.")
    )


def _as_one_range(match: re.Match[str]) -> str:
    cluster, first, other, last = match.groups()
    if other not in (None, cluster) or not 0 <= int(last) - int(first) < LONGEST_RANGE:
        raise unclear(match[0], f"A range runs upwards within one cluster, over {LONGEST_RANGE:,} jobs at most.")
    return f"{cluster}.{first}-{last}"


def _around_ids(asked: Invocation) -> list[str]:
    """The text before, between and after the ids, without the names of users and schedds."""
    words = asked.arguments.lower().replace("\0", " ")
    for name in filter(None, (asked.jobs.user, asked.jobs.schedd, *(ref.schedd for ref in asked.jobs.refs))):
        words = re.sub(rf"(?<![\w.@-]){re.escape(name.lower())}(?![\w@-])", " ", words)
    clusters = {str(ref.cluster) for ref in asked.jobs.refs}
    return _ID.sub(lambda id: "\0" if id[1] in clusters else id[0], words).split("\0")
