"""Sorts many held or removed jobs by the rule that explains them, trying the rules once for each kind of job."""

import posixpath
import sys
from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from functools import cache
from itertools import compress, count, repeat
from operator import is_, itemgetter
from typing import NamedTuple, TypeVar

from rules.engine.case import Case
from rules.engine.rule import Condition, Rule, Test
from rules.engine.rulebook import Rulebook
from rules.engine.transfer import named_path
from rules.model.codes import POLICY_HOLDS
from rules.model.job import Ad, Job, JobKey, Value, columns, remembered
from rules.model.release_effect import ReleaseEffect
from rules.model.sorting import grouped, positions
from rules.policy.clauses import Clause
from rules.text.fingerprints import fingerprint

# Among very many jobs, one reason stands for all that differ from it only in such numbers as slot1_7 or part12.root.
_MOST_READ_ONE_BY_ONE = 1000
_SORTING = ("HoldReasonCode", "HoldReasonSubCode", "LastJobStatus", "SUBMIT_Iwd")  # beside those that rules test
_MOST_WORDINGS = 100  # of the reasons that a rule knows only the kind of. The rarer ones are taken together
_FEW_WORDINGS = 10  # the same among very many jobs
_MOST_VERDICTS_KEPT = 300_000

T = TypeVar("T")
Clauses = Mapping[JobKey, Clause | None]
AskForClauses = Callable[[list[Job]], Callable[[], Clauses]]  # what it returns waits for the answer


class _Key(NamedTuple):
    rule: str | None
    traits: Hashable
    wording: str = ""  # if the rule does not explain it


class _Verdict(NamedTuple):
    kind: str  # stands for the rule and the traits of its group, and is quicker to compare
    group: _Key
    clause: Clause | None


_UNJUDGED = _Verdict("", _Key(None, None), None)


@remembered
def _hold(job: Job) -> int:
    """What its verdict is kept under, or 0 if it is to be judged each time."""
    return hash((job.key, job.entered_at, job.ad.get("HoldReason"))) if job.partial and job.is_live else 0


def group_holds(
    rulebook: Rulebook, jobs: Sequence[Job], clauses: Clauses, *, every_wording: bool = False
) -> list[list[Job]]:
    """As `group_by_rule`, unless `every_wording` is to have a group of its own."""
    verdicts = _verdicts(rulebook, jobs, lambda _: lambda: clauses, are_exact=False)
    return [group for group, _ in _by_verdict(jobs, verdicts, every_wording)]


def holds_by_cause(
    rulebook: Rulebook, jobs: Sequence[Job], clauses_of: AskForClauses
) -> list[tuple[list[Job], Clause | None]]:
    """The same, each with its first job's clause. It asks for the clauses of the jobs that it has not yet judged."""
    return _by_verdict(jobs, _verdicts(rulebook, jobs, clauses_of, are_exact=True), False)


def _by_verdict(
    jobs: Sequence[Job], verdicts: Sequence[_Verdict], every_wording: bool
) -> list[tuple[list[Job], Clause | None]]:
    most = _MOST_WORDINGS if len(verdicts) <= _MOST_READ_ONE_BY_ONE else _FEW_WORDINGS
    most = len(verdicts) if every_wording else most
    places, rare = list[list[int]](), dict[Hashable, list[int]]()
    for own in positions([*map(itemgetter(0), verdicts)]).values():
        rule, traits, wording = verdicts[own[0]].group
        if not wording:
            places.append(own)
            continue
        wordings = [verdicts[place].group.wording for place in own]
        common = {each: each for each, _ in Counter(wordings).most_common(most)}  # there may be one for each job
        for each, rows in positions([*map(common.get, wordings)]).items():
            if each:
                places.append([*map(own.__getitem__, rows)])
            else:
                rare[rule, traits] = [*map(own.__getitem__, rows)]
    groups = map(sorted, _largest_first({verdicts[own[0]].group: own for own in sorted(places)}, most, rare))
    return [([*map(jobs.__getitem__, group)], verdicts[group[0]].clause) for group in groups]


def _verdicts(rulebook: Rulebook, jobs: Sequence[Job], clauses_of: AskForClauses, *, are_exact: bool) -> list[_Verdict]:
    """A listed job is judged once for as long as its hold lasts, unless its clause may be a sibling's."""
    kept: dict[int, _Verdict] = rulebook.verdicts
    verdicts = list(map(kept.get, map(_hold, jobs), repeat(_UNJUDGED)))
    if not (unjudged := [*compress(count(), map(is_, verdicts, repeat(_UNJUDGED)))]):
        return verdicts
    if len(kept) > _MOST_VERDICTS_KEPT:
        kept.clear()

    @cache  # thousands of jobs share one
    def verdict_on(group: _Key) -> _Verdict:
        return _Verdict(sys.intern(repr((*group[:2], bool(group.wording)))), group, None)

    def judge(places: Sequence[int], clauses: Clauses) -> None:
        own = [jobs[place] for place in places]
        for place, job, group in zip(places, own, _groups_of(rulebook, own, clauses), strict=True):
            verdict, clause = verdict_on(group), clauses.get(job.key)
            verdicts[place] = _Verdict(verdict.kind, verdict.group, clause) if clause else verdict
            is_settled = job.hold_code not in POLICY_HOLDS or (are_exact and job.key in clauses)
            if is_settled and _hold(job):
                kept[_hold(job)] = verdicts[place]

    by_policy = grouped(unjudged, lambda place: jobs[place].hold_code in POLICY_HOLDS)
    answer = clauses_of([jobs[place] for place in by_policy.get(True, ())])
    judge(by_policy.get(False, ()), {})  # while the schedd is at work
    judge(by_policy.get(True, ()), answer())
    return verdicts


def _groups_of(rulebook: Rulebook, jobs: Sequence[Job], clauses: Clauses) -> list[_Key]:
    """Of very many jobs, one stands for all that no rule can tell from it."""
    kinds = _kinds(rulebook, jobs, clauses) if len(jobs) > _MOST_READ_ONE_BY_ONE else range(len(jobs))
    samples = dict(zip(reversed(kinds), reversed(jobs), strict=True))
    cases = (Case.of_hold(job, clauses.get(job.key)) for job in samples.values())
    groups = {case.job: key for key, group in _by_rule(rulebook, cases).items() for case in group}
    return [groups[samples[kind]] for kind in kinds]


def _kinds(rulebook: Rulebook, jobs: Sequence[Job], clauses: Clauses) -> Sequence[Hashable]:
    names = ("HoldReason", *_SORTING, *(name for name, _ in rulebook.tests))
    values = dict(zip(names, columns(jobs, *names), strict=True))
    reasons = [reason if type(reason) is str else "" for reason in values["HoldReason"]]
    alike = fingerprint("\0".join(reasons), "numbering").split("\0")  # one pass is faster than one for each
    traits: list[Sequence[Hashable]] = [values[name] for name in _SORTING]
    traits += [_outcomes(test, name, values[name], reasons) for name, test in rulebook.tests]
    traits.append([tuple(job.ad.expressions) for job in jobs])  # these count as defined, though they have no value
    traits.append([clause and clause.text for clause in (clauses.get(job.key) for job in jobs)] if clauses else [])
    return list(zip(alike, *(trait for trait in traits if len(set(trait)) > 1), strict=True))


def _outcomes(test: Test, name: str, values: Sequence[Value], reasons: Sequence[str]) -> Sequence[Hashable]:
    """What the test makes of each job, or nothing where that is the same for all."""
    distinct = set(values)
    if not test.is_failed_file:
        passes = {value: test.passes(Ad({name: value}), name, Case("")) for value in distinct}
        return [passes[value] for value in values] if len(set(passes.values())) > 1 else []
    files = {path: posixpath.basename(str(path)) for path in distinct if path}
    return [
        (path, named_path(reason)) if path and files[path] in reason else None
        for path, reason in (zip(values, reasons, strict=True) if files else ())
    ]


def group_by_rule(rulebook: Rulebook, cases: Iterable[Case]) -> list[list[Case]]:
    """Largest group first. Cases that no rule explains are grouped by their fingerprint, but the rarest."""
    return _largest_first(_by_rule(rulebook, cases), _MOST_WORDINGS, {})


def _largest_first(
    groups: Mapping[_Key, list[T]], most_wordings: int, rarest: dict[Hashable, list[T]]
) -> list[list[T]]:
    kept: list[list[T]] = []
    wordings: dict[str | None, int] = {}
    for (rule, traits, wording), group in sorted(groups.items(), key=lambda entry: -len(entry[1])):
        wordings[rule] = wordings.get(rule, 0) + bool(wording)
        if wordings[rule] > most_wordings:
            rarest.setdefault((rule, traits), []).extend(group)
        else:
            kept.append(group)
    return sorted([*kept, *rarest.values()], key=len, reverse=True)


def _by_rule(rulebook: Rulebook, cases: Iterable[Case]) -> dict[_Key, list[Case]]:
    by_kind: dict[Hashable, list[tuple[Rule, Condition]]] = {}
    samples: dict[Hashable, tuple[Case, list[tuple[Rule, Condition]]]] = {}
    groups: dict[_Key, list[Case]] = {}
    cases = list(cases)
    many = len(cases) > _MOST_READ_ONE_BY_ONE
    for case in cases:
        text = fingerprint(case.text, "numbering") if many else case.text
        last_status = case.job and case.job.ad.get("LastJobStatus")
        alike = text, case.source, case.code, case.subcode, case.clause and case.clause.text, last_status
        if alike not in samples:
            if (kind := rulebook.kind_of(case)) not in by_kind:
                by_kind[kind] = list(rulebook.candidates(case))
            samples[alike] = case, by_kind[kind]
        sample, candidates = samples[alike]
        rule = next((rule for rule, condition in candidates if condition.fits_job(case)), None)
        groups.setdefault(_group(rule, sample, case.job), []).append(case)
    return groups


def _group(rule: Rule | None, case: Case, job: Job | None) -> _Key:
    if rule is None or rule.catch_all:
        return _Key(rule.id if rule else None, case.codes, fingerprint(case.line, "job"))
    # A fix serves a whole group, and whether it helps depends on these too.
    return _Key(rule.id, (case.fired and case.fired.text, job and ReleaseEffect(job.ad).spooled))
