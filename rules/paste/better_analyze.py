"""What condor_q -analyze and -better-analyze print, in the wordings of versions 6 to 25, forward and reverse."""

import re

from rules.engine.rulebook import Rulebook, Values
from rules.model.finding import Finding
from rules.model.job import JobId
from rules.paste.messages import pasted_job
from rules.text.patterns import compiled
from rules.text.units import clip

LAST_REFUSAL = "Reason for last match failure: no match found"  # it says less than the counts above it

_LONGEST = 200_000
_COUNTS = {
    "unfit": r"are rejected by your job's req|do not satisfy the request's constraints|were rejected by the job's req",
    "refusing": r"reject (?:your|the) job because of their own|resource offer constraints are not satisfied"
    r"|rejected the job",
    "busy": r"match,? (?:and are already running|but are serving|but will not currently preempt|but prefer another"
    r"|but cannot currently preempt)|are serving (?:equal|more pref)|cannot preempt because|would match if drained",
    "free": r"are (?:able|available) to (?:run|service) your|match and are willing to run",
    "offline": r"match,? but are currently offline",
    "unexplained": r"match,? but reject the job for unknown",
}
_MARK = (
    r"(?-i)analysis summary|reduces to these conditions|Machines Matched|Analyzing matches for|rejected by your job's"
    r"|because of their own req|No (?:machines|resources) matched|did not match any (?:machine|resource)"
    r"|\[\d{1,4}\] {1,20}\d{1,9} {1,20}\(? ?TARGET\."
    r"|would match if\s+drained|match but are serving|are (?:able|available) to run your job(?:[^,.]|[,.](?:[^ ]|$)|$)"
    r"|are willing to run your"
    r"| 0 {2,40}(?:REMOVE|MODIFY TO)\b"
    r"|Step +Matched|not (?:yet )?been considered by the matchmaker|Reason for last match failure"
)
_ID = re.compile(
    r"(?<![\w.])(\d{1,10})\.(\d{1,7}): +(?:Run analysis|Job |Request |Analyzing)|[Jj]ob (\d{1,10})\.(\d{1,7}) "
)
_NOT_WAITING = re.compile(r"\d: +(?:Job|Request) is (running|being serviced|held|completed|removed)")
_STEP = re.compile(r"^[ \t]*\[(\d{1,4})\] +(\d{1,9}) +(?:(\d{1,9}) +)?(\S.*)", re.MULTILINE)
_RUN_ON_STEP = re.compile(r"(?<=[^\s&|!]) (?=\[\d{1,4}\] +\d{1,9} +\S)")  # where a paste lost its line breaks
_SUGGESTION = re.compile(  # a long condition pushes its figures to the next line
    r"^[ \t]*\d{1,3} +(\(.{1,500}\)|\S.{1,500}\S)(?: *\n)? +0(?:\s+(REMOVE|MODIFY TO .*))?[ \t]*$", re.MULTILINE
)
_DEFINED = re.compile(r"^[ \t]*(?:TARGET\.)?(\w{1,80}) = (\S.{0,80})$", re.MULTILINE)
_REVERSE = re.compile(
    r"Analyzing matches for|for this slot|requirements of this slot|Slot's Req|match both slot and job"
)
_SLOT_ROW = re.compile(r"\b(?:Part|Stat|Dyn)\w{0,9} +(\d{1,9}) +(\d{1,9}) +\d{1,3}\.\d\d")
_REQUIREMENTS = re.compile(r"Requirements = \(.{1,1000}\)")  # old versions print only the whole
_SIZE = re.compile(r"\b(?:Memory|Cpus|Disk|GPUs)\b", re.IGNORECASE)


def is_analysis(text: str) -> bool:
    return bool(compiled(_MARK).search(text))


def stated_status(text: str) -> str:
    """The job's state, if the analysis says that it is not waiting for a machine."""
    found = _NOT_WAITING.search(text)
    return found[1].replace("being serviced", "running") if found else ""


def analysis_finding(rulebook: Rulebook, text: str) -> Finding | None:
    text = _RUN_ON_STEP.sub("\n", clip(text, _LONGEST).replace("\t", " "))
    if stated_status(text) or re.search(r"Hold reason:", text):
        return None
    named = _ID.search(text)
    jobs = [pasted_job(JobId(*(int(part) for part in named.groups() if part)))] if named else []
    words, table = " ".join(text.split()), _table(text)
    found = (_reverse(words, table) if _REVERSE.search(words) else None) or _forward(words, table)
    return rulebook.finding(found[0], jobs, name=str(jobs[0].id) if jobs else "the job", **found[1]) if found else None


def _table(text: str) -> Values:
    """The conditions that nothing meets, and the values of the attributes that they name."""
    steps = {
        step: (int(matched) + int(drained or 0), each.strip()) for step, matched, drained, each in _STEP.findall(text)
    }
    excused = {
        step for matched, each in steps.values() if matched and "||" in each for step in re.findall(r"\[(\d+)\]", each)
    }
    unmet = {step: each for step, (matched, each) in steps.items() if not matched and step not in excused}
    plain = [each for each in unmet.values() if not each.startswith("[")]
    joined = [re.sub(r"\[(\d+)\]", lambda step: steps.get(step[1], (0, step[0]))[1], each) for each in unmet.values()]
    suggested = [
        each.strip("() ") + (f" (the most on offer: {advice[10:].strip()})" if ">" in each and "TO" in advice else "")
        for each, advice in _SUGGESTION.findall(text)
    ]
    conditions = list(dict.fromkeys(clip(each, 200) for each in suggested or plain or joined[:1]))
    names = set(re.findall(r"\w+", " ".join(conditions)))
    values = dict(pair for pair in _DEFINED.findall(text) if pair[0] in names)
    figures = [f"{name} = {value.strip()}" for name, value in values.items()]
    only_sizes = bool(conditions) and all(map(_SIZE.search, conditions))
    return {"unmet": conditions[:4], "figures": figures[:4], "only_sizes": only_sizes}


def _reverse(words: str, table: Values) -> tuple[str, Values] | None:
    rows = [(int(accepts), int(fits)) for accepts, fits in _SLOT_ROW.findall(words)]
    accepts = [int(number) for number in re.findall(r"(\d{1,9}) match the requirements of this slot", words)]
    fits = [int(number) for number in re.findall(r"(\d{1,9}) have job requirements that match", words)]
    accepts, fits = accepts + [row[0] for row in rows], fits + [row[1] for row in rows]
    if any(accepts) or not (accepts or table["unmet"]):
        return ("analysis-nothing-fits", {"reverse": True}) if fits and not any(fits) else None
    return "analysis-slot-refuses", table | {"slots": len(accepts)}


def _forward(words: str, table: Values) -> tuple[str, Values] | None:
    counts = {
        kind: [int(number) for number in re.findall(rf"(?<![\d.])(\d{{1,9}}) (?:slots? )?(?:{pattern})", words)]
        for kind, pattern in _COUNTS.items()
    }
    unfit, refusing, busy, free, offline, unexplained = (sum(numbers) for numbers in counts.values())
    reason = re.search(r"last match failure: (insufficient priority|[\w ]{1,40}(?:exceeded|reached)|PREEMPT\w+)", words)
    waiting = {"refusal": reason and reason[1]}
    if busy or free or unexplained or offline:
        return "analysis-waiting", waiting | {
            "free": free,
            "busy": busy,
            "offline": offline,
            "passed_over": unexplained,
        }
    total = re.search(r"\bOf (\d{1,9}) (?:machines|slots)", words)
    if total and 0 < unfit + refusing < int(total[1]) and not (counts["free"] or table["unmet"]):
        return "analysis-waiting", waiting | {"cut_short": True}
    if refusing or re.search(r"did not match any (?:machine|resource)", words):
        return "analysis-slots-refuse", {"slots": refusing}
    if unfit or table["unmet"] or re.search(r"No (?:machines|resources) matched", words):
        whole = None if table["unmet"] else _REQUIREMENTS.search(words)
        return "analysis-nothing-fits", table | {"machines": unfit, "requirements": whole and clip(whole[0], 300)}
    if "been considered by the matchmaker" in words:
        return "analysis-waiting", waiting | {"not_considered": True}
    return None
