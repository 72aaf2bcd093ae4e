"""One job against a table of slots: which slots pass each clause, on either side."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import classad2

from rules.bindings.ads import expression, plain, to_classad
from rules.bindings.slots import Slots, SlotTable
from rules.expr.expressions import ORDERINGS, as_reference, branches, clauses
from rules.expr.requirements import after_change
from rules.expr.syntax import tree
from rules.idle.matching import MachineFit
from rules.model.finding import Change
from rules.model.job import Ad, Value


class TooCostly(Exception):
    """The library gave up on one of the job's expressions, or they have had their share of time."""


class Match:
    """`out_of_time` is asked before each evaluation. Answers are kept with the table, for other jobs too."""

    def __init__(self, job: Ad, table: SlotTable, out_of_time: Callable[[], bool] = bool) -> None:
        self.job, self.table = job, table
        self.clauses = clauses(job.stored("Requirements") or "true")
        self._out_of_time = out_of_time
        self._reads: dict[tuple[str, bool], tuple[tuple[str, ...], ...]] = {}
        self._known: dict[tuple[str, bool, bool], Slots] = {}
        self._shared: dict[object, Slots] = {}  # with its changed copies, which need more than the table keeps

    def after(self, change: Change) -> "Match":
        edited = {name.lower() for name in (*change.values, "Requirements")}
        requirements = after_change(self.job.stored("Requirements") or "true", change)
        job = Ad(
            {name: value for name, value in self.job.values.items() if name.lower() not in edited}
            | dict(change.values),
            {name: text for name, text in self.job.expressions.items() if name.lower() not in edited}
            | {"Requirements": requirements},
        )
        other = Match(job, self.table, self._out_of_time)
        other._shared = self._shared
        return other

    @cached_property
    def could_run(self) -> Slots:
        return self.meeting(self.clauses) & self.willing(self.table.conditions)

    @cached_property
    def free(self) -> Slots:
        if not (candidates := self.could_run & self.table.unclaimed):
            return candidates
        return candidates & self.meeting(self.clauses, now=True) & self.willing(self.table.conditions, now=True)

    @property
    def fit(self) -> MachineFit:
        return MachineFit(*map(self.table.machines, (self.table.all, self.could_run, self.free)))

    def meeting(self, own_clauses: Iterable[str], *, now: bool = False) -> Slots:
        """The slots that meet all these clauses of the job's: as they are `now`, or else if they were empty."""
        everyone, passing = self.table.all, (self._passing(text, True, now) for text in own_clauses)
        first, *others = sorted((each for each in passing if len(each) < len(everyone)), key=len) or [everyone]
        return first.intersection(*others) if others else first

    def willing(self, conditions: Iterable[str], *, now: bool = False) -> Slots:
        """The slots that none of these conditions of theirs keeps from taking the job."""
        everyone, passing = self.table.all, ((text, self._passing(text, False, now)) for text in conditions)
        refusing = [self.table.conditions[text] - each for text, each in passing if len(each) < len(everyone)]
        return everyone.difference(*refusing) if refusing else everyone

    def reads(self, text: str, *, of_job: bool) -> tuple[tuple[str, ...], ...]:
        if (text, of_job) not in self._reads:
            self._reads[text, of_job] = self.table.reads(text, self.job, of_job=of_job)
        return self._reads[text, of_job]

    def job_value(self, name: str) -> Value:
        # Without a target, MY means nothing.
        return plain(self._evaluate(expression(f"MY.{name}"), self._classad, classad2.ClassAd()))

    @cached_property
    def _classad(self) -> Any:
        return to_classad(self.job)

    def _passing(self, text: str, of_job: bool, now: bool) -> Slots:
        if (key := (text, of_job, now)) not in self._known:
            self._known[key] = self._look_up(text, of_job, now)
        return self._known[key]

    def _look_up(self, text: str, of_job: bool, now: bool) -> Slots:
        first, *others = branches(text)
        if others and self._passing(first, of_job, now) == self.table.all:  # the others are never looked at
            return self.table.all
        names, own = self.reads(text, of_job=of_job)
        emptied = not now and self.table.changes_with_use(names)
        key = (text, of_job, emptied, own, *map(self.job.stored, own))
        if (slots := self._shared.get(key, self.table.passing.get(key))) is None:
            slots = self._try_all(text, of_job, self.table.emptied if emptied else self.table, names)
        self._shared[key] = self.table.passing[key] = slots
        # A busy GPU that is not described gets the benefit of the doubt.
        return slots | self.table.gpus_in_use if "availablegpus" in names and not now else slots

    def _try_all(self, text: str, of_job: bool, table: SlotTable, names: tuple[str, ...]) -> Slots:
        try:
            test = expression(f"({text}) && true")  # as in matchmaking, a number counts as true
        except (classad2.ClassAdException, ValueError):
            raise TooCostly from None

        def passes(group: Sequence[int]) -> bool:
            row = table.rows[group[0]]
            slot = classad2.ClassAd("[" + ";".join(f"{name}={row[name]}" for name in names if name in row) + "]")
            return self._evaluate(test, *((self._classad, slot) if of_job else (slot, self._classad))) is True

        varying = list(filter(table.varies, names))
        if len(varying) == 1 and self._is_threshold(text, of_job, *varying) and (ranked := table.ranked(*varying)):
            lowest = passes(ranked[0])
            turn = bisect_left(ranked, True, key=lambda group: passes(group) != lowest)
            return frozenset(chain.from_iterable(ranked[:turn] if lowest else ranked[turn:]))
        return frozenset(chain.from_iterable(group for group in table.groups(names).values() if passes(group)))

    def _is_threshold(self, text: str, of_job: bool, name: str) -> bool:
        """Free disk makes every slot unique, but a threshold on it needs only a bisection."""
        if (node := tree(text)).kind not in ORDERINGS or len(node.parts) != 2:
            return False
        sides = [side.text for side in node.parts if name in self.reads(side.text, of_job=of_job)[0]]
        named = as_reference(sides[0]) if len(sides) == 1 else None
        return named is not None and named.name.lower() == name and self.reads(sides[0], of_job=of_job)[0] == (name,)

    def _evaluate(self, test: Any, ad: Any, target: Any) -> Any:
        if self._out_of_time():
            raise TooCostly
        try:
            return test.eval(ad, target)
        except classad2.ClassAdException:
            raise TooCostly from None
        except UnicodeDecodeError:
            return None
