"""Which rules know one passage, and by which of its lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.engine.case import Case, Source
from rules.engine.reasons import may_be_a_reason
from rules.engine.rule import Rule
from rules.engine.rulebook import Rulebook
from rules.model.job import Job
from rules.paste.original_text import completed, unframed, unintroduced, unwrapped
from rules.paste.passages import Passage
from rules.text.queue_rows import HELD_ROW
from rules.text.secrets import redact

IF_A_REASON = "This holds if those words are a job's hold or remove reason. Other programs have limits too."

_MOST_IN_A_PASSAGE = 4
_REASON_SOURCES: tuple[Source, ...] = ("hold", "remove")
_IF_CUT_OFF = "The reason is cut off, and this is how it usually goes on. condor_q -hold -wide shows all of it."
_HOLD_LEAD = r'(?i:hold ?reason)"? ?[:=]\s{1,9}(?!undefined)\S|Job was held\.\s+\S|was held because "|JobHeldEvent'
_REMOVAL_LEAD = r'(?i:remove ?reason)"? ?[:=]\s{1,9}(?!undefined)\S|Job was aborted[ a-z]{0,12}\.\s+\S|JobAbortedEvent'
_HELD, _REMOVED = re.compile(_HOLD_LEAD), re.compile(_REMOVAL_LEAD)
# The figures beside a reason speak of memory, disk and time, whatever the reason is.
_ACCOUNTING = re.compile(
    r"\(\d\) CPU times|Usr \d{1,4} [\d:]{8}, Sys \d{1,4} [\d:]{8} {1,3}- {1,3}\w+ \w+ Usage|Partitionable Resources.*"
    r"|\b\d{1,20} {1,3}- {1,3}(?:\w+ Bytes \w+ By Job|\w+ of job \(\w+\))"
    r"|\b(?:Disk \(KB\)|Memory \(MB\)|Cpus) {1,30}:[ \d.]*"
)
_A_REASON_ATTRIBUTE = re.compile(r"^[ \t]*\w{0,12}Reason(?: =|  )", re.MULTILINE)
_OTHER_ATTRIBUTE = re.compile(r"^[ \t]*(?!\w{0,12}Reason|MyType)[A-Z]\w{2,60}(?: = |  ).*", re.MULTILINE)
_ONLY_CODES = re.compile(r"\s*(?:HoldReason(?:Sub)?Code ?= ?-?\d+|Code \d+ Subcode -?\d+)\s*")


def recognised(rulebook: Rulebook, passage: Passage, job: Job | None) -> Iterator[tuple[Rule | None, Case]]:
    """The best rule with the lines that it needs, then the best for the lines that are left, and so on."""
    spellings = _spellings(passage, job)
    matched = [(rule, case) for case in spellings if (rule := rulebook.rule_for(case))]
    if all(rule.cause == "unknown" and rule.id not in rulebook.own for rule, _ in matched) and (
        guess := _guess(rulebook, spellings[-1])
    ):
        yield guess
        return
    if not matched:
        if spellings[0].source != "message":
            yield None, spellings[0]
        return
    best, case = max(matched, key=lambda pair: rulebook.ranks[pair[0].id])
    # A rule that the whole passage rules out must not return once part of it is taken away.
    others = [rule for rule, _ in rulebook.matches(case) if rule is not best and rule.stands_alone]
    lines = case.text.split("\n")
    for rule in [best, *others[:_MOST_IN_A_PASSAGE]]:
        if rule is not best and (rule.confidence == "guess" or rule.match(_of(case, lines)) is None):
            continue
        start, end = _needed_lines(rule, case, lines)
        yield rule, _of(case, lines[start:end])
        lines[start:end] = []
        if case.source == "hold":  # its codes are explained with it
            lines = [line for line in lines if not _ONLY_CODES.fullmatch(line)]
        case = replace(case, source="message", code=None, subcode=None)


def doubted(rule: Rule, check: str) -> Rule:
    return rule.model_copy(update={"confidence": "guess", "check": check})


def _spellings(passage: Passage, job: Job | None) -> list[Case]:
    whole = passage.text
    texts = [whole, unwrapped(whole), unframed(whole), unintroduced(unframed(whole))]
    return [_case(text, job) for text in dict.fromkeys(texts)]


def _case(text: str, job: Job | None) -> Case:
    source: Source = "remove" if _REMOVED.search(text) else "message"
    row = HELD_ROW.match(text)
    if row or _HELD.search(text):
        source = "hold"
    if _A_REASON_ATTRIBUTE.search(text):
        text = _OTHER_ATTRIBUTE.sub("", text)
    code, subcode = (int(row[name]) if row and row[name] else None for name in ("code", "subcode"))
    return Case(redact(_ACCOUNTING.sub("", HELD_ROW.sub("", text))).strip(), source, code, subcode, job)


def _guess(rulebook: Rulebook, case: Case) -> tuple[Rule, Case] | None:
    """For a text that no rule explains as it stands."""
    if opening := completed(case.line, is_hold=case.source == "hold"):
        rule = rulebook.rule_for(replace(case, text=opening, source="hold"))
        return (doubted(rule, _IF_CUT_OFF), case) if rule else None
    if case.source != "message" or not may_be_a_reason(case.line):
        return None
    reasons = [replace(case, source=source) for source in _REASON_SOURCES]
    guesses = [(doubted(rule, IF_A_REASON), each) for each in reasons if (rule := rulebook.rule_for(each))]
    return max(guesses, key=lambda pair: rulebook.ranks[pair[0].id], default=None)


def _of(case: Case, lines: Sequence[str]) -> Case:
    return replace(case, text="\n".join(lines))


def _needed_lines(rule: Rule, case: Case, lines: Sequence[str]) -> tuple[int, int]:
    """The first few lines that give the rule all that it gets from the whole, with the lines that they wrap into."""
    captures = rule.match(_of(case, lines))

    def suffices(start: int, end: int) -> bool:
        return rule.match(_of(case, lines[start:end])) == captures

    end = next(end for end in range(1, len(lines) + 1) if suffices(0, end))
    start = next(start for start in reversed(range(end)) if suffices(start, end))
    while start and _wraps(lines[start - 1], lines[start]) and suffices(start - 1, end):
        start -= 1
    while end < len(lines) and _wraps(lines[end - 1], lines[end]) and suffices(start, end + 1):
        end += 1
    return start, end


def _wraps(line: str, following: str) -> bool:
    """Whether a line goes on in the next, and that starts no message of its own."""
    first_word = following.split(maxsplit=1)[0] if following.strip() else ":"
    starts_anew = first_word.endswith(":") or first_word in ("Error", "Warning") or line.startswith(f"{first_word} ")
    return 30 <= len(line) <= 132 and not line.endswith(".") and not starts_anew
