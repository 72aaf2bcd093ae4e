"""Picks the jobs, schedds and states out of what a person typed or pasted."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import replace

from handlers.core.invocation import Invocation, JobRef, JobSelector, Trait
from rules.model.job import Status
from rules.text.plain_text import normalise
from rules.text.queue_rows import BATCH_ROW, JOB_ROW
from rules.text.units import SIZE_UNIT, TIME_UNIT

_AS_TYPED = str.maketrans({"—": "--", "–": "-", "`": "", "\r": ""})
_ID = r"(?P<cluster>\d{1,10})\.(?P<proc>\d{1,7})"
_GLOBAL_ID = rf"(?P<schedd>[\w.@-]{{1,200}})#{_ID}#\d+"
_START = r"(?:(?<=\b[Jj]ob)|(?<![^\W_])(?<![.@/:+=-])(?<!\w_))"
_JOB = rf"{_START}{_ID}(?:-(?P<last>\d{{1,7}})|\.\d{{3}}(?=\))|\.000)?(?![^\W_]|\.\d)"
_CLUSTER = rf"{_START}(?<!\d,)(?P<cluster>\d{{1,10}})(?:\.[*x])?(?![^\W_]|[.:/,]\d|-\w)"
_UNIT = re.compile(rf"\s?(?:%|(?:{SIZE_UNIT}|{TIME_UNIT}|bytes?|months?|times|cpus|cores|am|pm)\b)", re.IGNORECASE)
_COUNTED = re.compile(
    r"\s?(?:(?:(?:held|idle|running|failed|more|other) )?jobs?|cpu|core|gpus?|lines?|threads|nodes|machines|slots|files"
    r"|events|attempts|retries|of (?:my|them|th[eo]se))\b",
    re.IGNORECASE,
)
_NOT_A_JOB = re.compile(
    r"(?:code|errno|signal|version|python|htcondor|last|top|than|\bline|exit(?:s|ed)?(?: with)?|return(?:s|ed| value)"
    r"|(?:with|exit) status)\W{0,3}$",
    re.IGNORECASE,
)
_SPELT_OUT = re.compile(r"(?<![\d.])(\d{1,10}),? +(?:proc(?:ess|id)?|subjob)[ =#]{1,3}(?=\d)", re.IGNORECASE)
_SAID_TO_BE_ONE = re.compile(r"(?:jobs?|clusters?|clusterid|id|batch|dag)\W{0,4}$", re.IGNORECASE)
_SCHEDD = re.compile(
    r"(?:(?<!\S)(?:on|at|from|in)\s+(?:the\s+)?(?:schedd\s+)?|(?<!\S)(?P<sure>--?name\s+|schedd[:=\s]\s*))"
    r"(?!(?:is|was|are|has|does|did|says?|said|seems?|and|or|but|for|to|the|that|it|my|i|on)(?![\w.@/-]))"
    r"[\"'*_]?(?P<name>[^\W_](?:[\w.@/-]*[^\W_])?)",
    re.IGNORECASE,
)
_HOST_LIKE = re.compile(r"(?!slot\d|glidein_|cmssw)(?=[a-z]).*(?:[\d.@/]|schedd)", re.IGNORECASE)
_QUEUE_FRAME = re.compile(
    r"^\W*(?:Total for .*|\d+ jobs; .*|(?:ID|OWNER)\s+(?:OWNER|BATCH_NAME)\s.*)$|(?<=\s):\s<.*$", re.MULTILINE
)
_STATES = {
    Status.HELD: r"held|hold|hled|helt",
    Status.IDLE: r"idle|waiting|pending|queued|when (?:will|do|does)\b.{0,25}\b(?:start|run)|start (?:faster|sooner)"
    r"|(?:not|\w+n'?t|never|nothing|none)\b.{0,30}\b(?:run|runn?ing|start\w*)",
    Status.REMOVED: r"removed|killed|aborted|disappear\w*|vanish\w*",
    Status.RUNNING: r"running",
}
_MINE = re.compile(r"\b(?:my|mine|our|i (?:have|(?:just )?(?:submitted|sent)))\b", re.IGNORECASE)
_USER = re.compile(
    r"\b(?:(?:user|(?:jobs of|(?:^|(?:the|are) )(?:(?:held|idle) )?jobs (?:for|from))"
    r"(?= [a-z][\w.@-]*(?:\W*$| held| idle| on hold| not)))"
    r"\s+(?P<named>[a-z][\w.@-]*\w)|(?P<owner>[a-z][\w.-]*)'s\s+(?:\w+\s+)?jobs?\b)"
    r"|^what(?:'?s| is) (?P<runner>[a-z][\w.-]*) running\W*$"
    r"|^condor_q(?: +(?:-name +\S+|-(?:hold|held|idle|run|nobatch|dag|global|sub\w*)))* +(?P<owned>[a-z][\w.@-]*)"
    r"(?: +-\w+)*$",
    re.IGNORECASE,
)
_NOT_USERS = re.compile(
    r"what|how|where|it|that|this|there|cluster|dag|mine|ours|me|us|still|now|currently|not|actually|condor"
    r"|every(?:one|body)|priority|log|request|hold|hours|days|ages|memory|cause|batch|state|status|site|schedd"
    r"|(?:to|yester|mon|tues|wednes|thurs|fri|satur|sun)day",
    re.IGNORECASE,
)
_LONE_NAME = re.compile(
    r"(?:of |for )?(?!(?:all|me|mine|jobs?|now|please|pls|report|update|today|it|them)\b)([a-z][\w.@-]*\w)\W*"
)
LONGEST_RANGE = 1000
_TRAITS: dict[Trait, str] = {
    "failed": r"\b(?:fail|crash|die[ds]?\b|segfault|errors\b)",
    "ended": r"\b(?:finish|exit|done\b|complete|succe|output|where did|history)",
    "to size": r"\bshould i request\b",
    "latest": r"\b(?:last|latest|newest|recent|new) (?:job|cluster|submission|batch|dag)\b"
    r"|\bjust (?:submitted|sent)\b|\bsubmitted an? (?:job|dag)\b",
    "gpu": r"\bgpu jobs?\b",
    "slow": r"^(?!.*\bstart).*\b(?:slow(?:ly)?|taking (?:so long|forever|ages))\b",
    "dag": r"\bdags?\b",
}
_BATCH_NAME = re.compile(r"\b(?:my|is|are|batch|the) (?!jobs?\b)(?=([\w.+-]*\w))")  # "why is skim held", "my skim jobs"


def tidy(text: str) -> str:
    """Undoes what keyboards and chat clients do to text. Line breaks stay."""
    return normalise(unicodedata.normalize("NFKC", text.replace("```", "\n"))).translate(_AS_TYPED).strip()


def parse(text: str) -> Invocation:
    """As a question of why, until a command is chosen. `text` is tidy, and short enough to be a question."""
    prose = _QUEUE_FRAME.sub("", _SPELT_OUT.sub(r"\1.", text))
    prose = JOB_ROW.sub(r"\g<cluster>.\g<proc>", prose)
    prose = BATCH_ROW.sub(lambda row: " ".join(f"cluster {id}" for id in row.group("cluster", "to") if id), prose)
    hints = [
        (hint.start(), hint["name"])
        for hint in _SCHEDD.finditer(prose)
        if hint["sure"] or _HOST_LIKE.match(hint["name"]) or "schedd" in hint[0].lower()
    ]
    found = sorted(_refs(prose), key=lambda at_and_ref: at_and_ref[0])
    # "A and B on X, C on Y" names schedds after their jobs, and a pasted table names them before.
    hints_lead = bool(hints and found and hints[0][0] < found[0][0])
    refs = [replace(ref, schedd=ref.schedd or _hint_for(at, hints, hints_lead)) for at, ref in found]
    user = _USER.search(re.sub(r"\s-(?:af|autoformat)\b.*", "", prose))  # attributes follow, such as User
    name = next(filter(None, user.groups())) if user else ""
    jobs = JobSelector(
        refs=tuple(dict.fromkeys(refs)),
        schedd=hints[0][1] if hints else "",
        may_be_a_machine=bool(hints) and not re.search(r"schedd|-name\b|#\d+\.", text, re.IGNORECASE),
        user="" if _NOT_USERS.fullmatch(name) else name,
        mine=bool(_MINE.search(prose)),
        states=_states(prose),
        names=tuple(_BATCH_NAME.findall(text.lower())),
        traits=tuple(trait for trait, words in _TRAITS.items() if re.search(words, text, re.IGNORECASE | re.DOTALL)),
    )
    return Invocation("why", jobs, text, message=text)


def _states(prose: str) -> tuple[Status, ...]:
    named = [state for state, words in _STATES.items() if re.search(rf"\b(?:{words})\b", prose, re.IGNORECASE)][:1]
    is_about_both = named == [Status.IDLE] and not re.search(r"\bidle\b", prose, re.IGNORECASE)  # "why don't they run?"
    return (Status.IDLE, Status.HELD) if is_about_both else tuple(named)


def _refs(prose: str) -> Iterator[tuple[int, JobRef]]:
    for match in re.finditer(_GLOBAL_ID, prose):
        yield match.start(), JobRef(int(match["cluster"]), int(match["proc"]), match["schedd"])
    prose = re.sub(_GLOBAL_ID, lambda match: " " * len(match[0]), prose)
    jobs = [match for match in re.finditer(_JOB, prose) if _stands_alone(match)]
    for match in jobs:
        first = int(match["proc"])
        last = max(first, int(match["last"] or 0))
        procs = range(first, last + 1) if last - first < LONGEST_RANGE else [None]
        yield from ((match.start(), JobRef(int(match["cluster"]), proc)) for proc in procs)
    for match in re.finditer(_CLUSTER, prose):
        before = prose[max(0, match.start() - 20) : match.start()]
        # Beside a full id, a bare number is a cluster only if it is called one or listed with the ids.
        listed = re.search(r"\d\s*(?:,|and|&)\s*$", before) or re.match(r"\s*(?:,|and|&)\s*\d", prose[match.end() :])
        counts = _COUNTED.match(prose, match.end()) and not re.search(r"(?:cluster|dag) $", before, re.IGNORECASE)
        if _stands_alone(match) and not counts and (not jobs or listed or _SAID_TO_BE_ONE.search(before)):
            yield match.start(), JobRef(int(match["cluster"]))


def _stands_alone(match: re.Match[str]) -> bool:
    before = match.string[max(0, match.start() - 20) : match.start()]
    return not (_UNIT.match(match.string, match.end()) or _NOT_A_JOB.search(before))


def _hint_for(position: int, hints: list[tuple[int, str]], hints_lead: bool) -> str:
    before = [name for at, name in reversed(hints) if at < position]
    after = [name for at, name in hints if at > position]
    return next(iter(before + after if hints_lead else after + before), "")


def lone_name(asked: Invocation) -> str:
    """The bob of "status bob"."""
    named = _LONE_NAME.fullmatch(asked.arguments) if asked.name and not asked.jobs.status else None
    return named[1] if named else ""
