"""Finds the messages that the rules know, in any text."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from rules.engine.case import Case
from rules.engine.priority import Priority
from rules.engine.rule import Rule
from rules.engine.rulebook import Rulebook
from rules.engine.wording import word
from rules.model.finding import Finding
from rules.model.job import NO_SCHEDD, Ad, Job, JobId, Value
from rules.paste.clean import clean
from rules.paste.noise import without_harmless, without_overcome, without_warnings
from rules.paste.original_text import unintroduced
from rules.paste.other_systems import is_from_elsewhere, other_batch_system
from rules.paste.passages import Passage, passages
from rules.paste.ranking import root_cause_first
from rules.paste.recognition import IF_A_REASON, doubted, recognised
from rules.text.fingerprints import fingerprint

_MOST_EXPLAINED = 400  # distinct passages
_A_WARNING = "Programs often print this and go on. If the job failed, look for an error further down."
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


def findings_in_clean(rulebook: Rulebook, text: str, job: Job | None = None) -> list[Finding]:
    if job is None and is_from_elsewhere(text):  # a site may have rules for its other systems too
        if not rulebook.own:
            return []
        rulebook = rulebook.only_own
    system = None if job else other_batch_system(text)
    with_warnings = [_tidied(rulebook, passage, job, without_harmless) for passage in passages(without_overcome(text))]
    errors = [_tidied(rulebook, passage, job, without_warnings) for passage in with_warnings]
    if (found := _findings(rulebook, errors, job, system)) or errors == with_warnings:
        return found
    warned = _findings(rulebook, with_warnings, job, system)
    return [replace(each, confidence="guess", check=_A_WARNING) for each in warned]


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
            if passage.job_id:
                sighting.job_ids[passage.job_id] = None
    strong = any(each.rule and each.rule.stands_alone for each in merged.values())
    return root_cause_first(
        rulebook,
        (
            _finding(rulebook, each, job, system)
            for each in merged.values()
            if not strong or each.job_ids or (each.rule and each.rule.stands_alone)
        ),
    )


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
    if system and system == other_batch_system(case.text) and rule.id not in rulebook.own:
        rule = doubted(rule, f"This is {system}'s message. The advice holds if HTCondor handed the job to it.")
    return word(rule, rule.match(sighting.case) or {}, case, rulebook.site, jobs)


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
        if shape not in seen:
            seen[shape] = list(recognised(rulebook, passage, job)) if explained < _MOST_EXPLAINED else []
            explained += bool(seen[shape])
        yield passage, seen[shape]


def _ends_first(items: Sequence[Passage]) -> list[Passage]:
    """If there is too much to explain it all, what a log says first and last matters most."""
    edge = _MOST_EXPLAINED // 2
    return [*items[:edge], *items[edge:][-edge:], *items[edge:-edge]]
