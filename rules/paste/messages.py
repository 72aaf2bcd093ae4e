"""Finds the messages that the rules know, in any text."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from rules.engine.case import Case
from rules.engine.priority import Priority
from rules.engine.rule import Rule
from rules.engine.rulebook import Rulebook
from rules.engine.wording import word
from rules.model.finding import Finding
from rules.model.job import NO_SCHEDD, Ad, Job, JobId, Value
from rules.model.usage import quoted_memory
from rules.paste.clean import clean
from rules.paste.noise import without_harmless, without_overcome, without_warnings
from rules.paste.original_text import unintroduced
from rules.paste.other_systems import is_from_elsewhere, other_batch_system, speaking_batch_system
from rules.paste.passages import Passage, passages
from rules.paste.ranking import root_cause_first
from rules.paste.recognition import IF_A_REASON, doubted, recognised
from rules.text.fingerprints import fingerprint

_MOST_EXPLAINED = 400  # distinct passages
_MOST_LINES_OF_A_WARNING = 3
_SOME_JOB = Job(NO_SCHEDD, JobId(0, 0), Ad({"ClusterId": 0}))
A_WARNING = "Programs often print this and go on. If the job failed, look for an error further down."
_COUNTED = re.compile(r"[\s*-]{0,12}(\d{1,7})(?: ?x| jobs?| times)?:?\s{1,12}(?=[A-Za-z])")
_OF_A_JOB = re.compile(
    r"job|hold|held|remove(?:d due to|reason)|slot|glidein|request|wall|periodic|condor|subcode|lrms", re.IGNORECASE
)
# The words of an error inside a question or a condition, where nothing says that a program printed them.
_ASKS_ABOUT = re.compile(
    r"(?:(?:what|which|how|why|have|has|do|does|is|are|can|should) [^?]{0,200}\?.{0,60}|if (?:you|your|a) .{0,200})",
    re.IGNORECASE,
)


@dataclass
class _Sighting:
    rule: Rule | None
    case: Case
    job_ids: dict[JobId, None]


def findings_in(rulebook: Rulebook, text: str, job: Job | None = None) -> list[Finding]:
    """What the rules make of a text such as stderr or a log, root cause first. Nothing if they know none of it.

    With `job`, the text is known to be that job's, so errors count that elsewhere would be no batch problem.
    """
    return findings_in_clean(rulebook, clean(text), job)


def findings_in_clean(
    rulebook: Rulebook, text: str, job: Job | None = None, *, presumed: bool = False, elsewhere: str | None = None
) -> list[Finding]:
    """If it is `presumed` to be some job's output, its errors count as they do with `job`.

    `elsewhere` is the other batch system that ran it, where more than this text shows that.
    """
    job = job or (_SOME_JOB if presumed else None)
    if job is None and is_from_elsewhere(text):  # a site may have rules for its other systems too
        if not rulebook.own:
            return []
        rulebook = rulebook.only_own
    system = None if job and job is not _SOME_JOB else elsewhere or other_batch_system(text)
    with_warnings = [_tidied(rulebook, passage, job, without_harmless) for passage in passages(without_overcome(text))]
    errors = [_tidied(rulebook, passage, job, without_warnings) for passage in with_warnings]
    found = _findings(rulebook, errors, job, system)
    # A warning is worth a guess only where it is all that was asked about.
    if found or errors == with_warnings or job is _SOME_JOB or text.strip().count("\n") >= _MOST_LINES_OF_A_WARNING:
        return found
    warned = _findings(rulebook, with_warnings, job, system)
    return [replace(each, confidence="guess", check=A_WARNING) for each in warned]


def _tidied(rulebook: Rulebook, passage: Passage, job: Job | None, tidy: Callable[[Passage], Passage]) -> Passage:
    """What passes for noise elsewhere stays, if a site's rule needs it."""
    tidied = tidy(passage)
    if not rulebook.own or tidied.text == passage.text:
        return tidied
    before, after = (rulebook.only_own.rule_for(Case(each.text, job=job)) for each in (passage, tidied))
    return passage if before and before.priority >= Priority.DEFAULT and not after else tidied


def _findings(rulebook: Rulebook, parts: Sequence[Passage], job: Job | None, system: str | None) -> list[Finding]:
    merged: dict[str, _Sighting] = {}
    for passage, sightings in _sightings(rulebook, parts, job):
        for rule, case in sightings:
            sighting = merged.setdefault(rule.id if rule else "unknown", _Sighting(rule, case, {}))
            if quoted_memory(case.line) > quoted_memory(sighting.case.line):  # the advice has to serve the hungriest
                sighting.case = case
            if passage.job_id:
                sighting.job_ids[passage.job_id] = None
    strong = any(each.rule and each.rule.stands_alone for each in merged.values())
    tally = _tally(parts, [each.rule for each in merged.values() if each.rule and not each.job_ids])
    return root_cause_first(
        rulebook,
        (
            replace(_finding(rulebook, each, None if job is _SOME_JOB else job, system), unnamed=tally[name])
            for name, each in merged.items()
            if not strong or each.job_ids or tally[name] or (each.rule and each.rule.stands_alone)
        ),
    )


def _tally(parts: Sequence[Passage], rules: Sequence[Rule]) -> Counter[str]:
    """How many jobs a summary counts for each rule: it has a reason on each line, with or without a count before it."""
    tally: Counter[str] = Counter()
    if len(rules) < 2:
        return tally
    lines = Counter(line for passage in parts for line in passage.lines[passage.repeated :])
    rows = {line: _COUNTED.match(line) for line in islice(lines, _MOST_EXPLAINED)}
    is_counted = sum(map(bool, rows.values())) > 1
    for line, row in rows.items():
        case = Case(line[row.end() :], "hold") if row and is_counted else Case(line)
        if (case.in_own_words or case.transfer) and (
            rule := next((r for r in rules if r.match(case) is not None), None)
        ):
            tally[rule.id] += lines[line] * (int(row[1]) if row and is_counted else 1)
    return tally if max(tally.values(), default=0) > 1 and len(tally) > 1 else Counter()


def pasted_job(job_id: JobId, **attributes: Value) -> Job:
    return Job(NO_SCHEDD, job_id, Ad(attributes))


def _finding(rulebook: Rulebook, sighting: _Sighting, job: Job | None, system: str | None) -> Finding:
    jobs = [pasted_job(job_id) for job_id in sighting.job_ids]
    if job and (not jobs or job.id in sighting.job_ids):
        jobs = [job]
    case = replace(sighting.case, job=jobs[0] if jobs else None)
    if sighting.rule is None:
        return rulebook.explain(case, jobs)
    rule = sighting.rule
    if not jobs and _only_sounds_like_a_reason(rule, case):
        rule = doubted(rule, IF_A_REASON)
    if not jobs and _ASKS_ABOUT.fullmatch(unintroduced(case.line)):
        rule = doubted(rule, "This holds if a job or a command of yours printed those words. If so, paste all of it.")
    is_the_systems = system and system == speaking_batch_system(case.text) and rule.id not in rulebook.own
    ended = {"stopped": "was stopped", "gone": True} if is_the_systems else {}  # it holds no job that it has killed
    found = word(rule, rule.match(sighting.case) or {}, case, rulebook.site, jobs, {"elsewhere": system, **ended})
    if not is_the_systems:
        return found
    whose = f"This is {system}'s message. If HTCondor handed the job to it, the job's event log says more."
    return replace(found, confidence="guess", check=whose, advice=tuple(filter(None, [*found.advice, found.check])))


def _only_sounds_like_a_reason(rule: Rule, case: Case) -> bool:
    holding = [condition for condition in rule.when if condition.match(case) is not None]
    return bool(holding) and all(each.own_words for each in holding) and not _OF_A_JOB.search(case.line)


def _sightings(
    rulebook: Rulebook, all_passages: Sequence[Passage], job: Job | None
) -> Iterator[tuple[Passage, list[tuple[Rule | None, Case]]]]:
    seen: dict[str, list[tuple[Rule | None, Case]]] = {}
    explained = 0
    for passage in _ends_first(all_passages):
        shape = fingerprint(passage.text, "log")
        shape += str(quoted_memory(passage.text) // 512)
        if shape not in seen:
            seen[shape] = list(recognised(rulebook, passage, job)) if explained < _MOST_EXPLAINED else []
            explained += bool(seen[shape])
        yield passage, seen[shape]


def _ends_first(items: Sequence[Passage]) -> list[Passage]:
    """If there is too much to explain it all, what a log says first and last matters most."""
    edge = _MOST_EXPLAINED // 2
    return [*items[:edge], *items[edge:][-edge:], *items[edge:-edge]]
