"""Hold and remove policies, and the clause of one that fired."""

import math
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Literal

from rules.expr.alternatives import alternatives, joined
from rules.expr.expressions import (
    EQUALITIES,
    ORDERINGS,
    attribute_names,
    attribute_tests,
    clauses,
    constant,
    operands,
    required_value,
    tested_for_undefined,
)
from rules.expr.syntax import Node, tree
from rules.model.job import Ad, Status, Value

Topic = Literal["memory", "disk", "runtime", "held", "idle", "restarts", "exit", "proxy", "other"]

Action = Literal["hold", "remove", "vacate", "release"]

CONFIG_PREFIX = "SYSTEM_PERIODIC_"
GLIDEIN_END, RETIREMENT_END = "GLIDEIN_ToDie", "RetirementEnd"
MACHINE_POLICIES = ("WANT_HOLD", "PREEMPT", GLIDEIN_END, RETIREMENT_END)

_TOPIC_ATTRIBUTES: dict[Topic, str] = {
    "memory": r"MemoryUsage|ResidentSetSize|ProportionalSetSize|ImageSize",
    "disk": r"DiskUsage",
    "proxy": r"x509UserProxyExpiration",
    "exit": r"Exit(Code|Signal|BySignal|Status)",
    "restarts": r"JobRunCount|Num(Job|Shadow)Starts|NumShadowExceptions|Num(System)?Holds|NumRestarts",
}
_RUN_CLOCKS = re.compile(
    r"RemoteWallClock|Remote(User|Sys)Cpu|StartDate|StartExecutingDate|ShadowBday|TotalJobRunTime|\bJobStart\b",
    re.IGNORECASE,
)
_STATE_CLOCKS = re.compile(r"EnteredCurrentStatus|QDate", re.IGNORECASE)
_CPU_TIME = re.compile(r"Remote(User|Sys)Cpu", re.IGNORECASE)
_QUOTED = re.compile(r"(?:job attribute|system macro) (\w+) expression\W*?['‘ ]([\w(!].*)", re.DOTALL | re.IGNORECASE)
_ABRIDGED = re.compile(
    r"((?:SYSTEM_)?Periodic_?(?:Hold|Remove)|OnExitHold)\b[ .a-z]{1,12}['`](.{1,2000}?)['`] evaluated to TRUE",
    re.IGNORECASE,
)
_QUOTED_BY_A_MACHINE = re.compile(r"(WANT_HOLD) evaluated to true: (.*?)\)?(?: Code \d.*)?$", re.DOTALL)
_COMMONEST_FIRST: tuple[Topic, ...] = (
    "memory",
    "runtime",
    "held",
    "exit",
    "restarts",
    "disk",
    "idle",
    "proxy",
    "other",
)
_MOST_BRACKETS = 100
_STATE_TOPICS: dict[int, Topic] = {Status.RUNNING: "runtime", Status.HELD: "held", Status.IDLE: "idle"}


@dataclass(frozen=True)
class Policy:
    name: str  # the configuration key or job attribute
    action: Action
    expression: str
    grace: float = 0  # on a machine, the job may run so long all the same
    vacate_time: float = 0  # the rest of its retirement time, which comes after the signal to stop

    @property
    def is_sites(self) -> bool:
        return self.name.startswith(CONFIG_PREFIX)


@dataclass(frozen=True)
class Clause:
    """The part of a policy that decided."""

    text: str
    policy: str = ""
    values: Mapping[str, Value] = field(default_factory=dict)  # what its attributes were then
    elapsed: float | None = None  # for how long the job had been in its state
    rivals: tuple[Topic, ...] = ()  # what else the policy is about, where it is not known which part fired

    @cached_property
    def measures(self) -> list[str]:
        """Its parts, without those that only guard the others."""
        parts = clauses(self.text)
        measures = [part for part in parts if not _is_guard(part)]
        return measures if any(required_value(part, "JobStatus") is None for part in measures) else parts

    @cached_property
    def topic(self) -> Topic:
        names = " ".join(attribute_names(" ".join(self.measures)))
        nodes = list(tree(self.text).walk())
        timed = _RUN_CLOCKS.search(names) or _STATE_CLOCKS.search(names) or any(map(_is_time_since, nodes))
        for topic, pattern in _TOPIC_ATTRIBUTES.items():
            # A count of starts beside a clock only says which jobs the time limit is for.
            if re.search(pattern, names, re.IGNORECASE) and not (timed and topic == "restarts"):
                return topic
        if any(node.kind in ("<", "<=") and _CPU_TIME.search(node.parts[0].text) for node in nodes):
            return "other"
        if self.states == {Status.HELD}:
            return "held"
        if timed and any(0 in _values(self.text, name) for name in ("NumJobStarts", "JobRunCount")):
            return "idle"
        if timed and len(self.states) == 1 and (state_topic := _STATE_TOPICS.get(min(self.states))):
            return state_topic
        if _RUN_CLOCKS.search(names):
            return "runtime"
        return "restarts" if re.search(_TOPIC_ATTRIBUTES["restarts"], names, re.IGNORECASE) else "other"

    @cached_property
    def states(self) -> set[int]:
        return {state for part in self.measures for state in _values(part, "JobStatus")}

    @property
    def follows_request(self) -> bool:
        """Whether a larger request moves the limit."""
        return bool(re.search(r"Request|Provisioned|Machine|\b(Memory|Disk)\b", self.text, re.IGNORECASE))

    @property
    def limit(self) -> float | None:
        """In MB, KiB of disk, starts or seconds. None unless the clause plainly compares its topic with a product."""
        subject = _TOPIC_ATTRIBUTES.get(self.topic, f"{_RUN_CLOCKS.pattern}|{_STATE_CLOCKS.pattern}")
        for node in map(tree, self.measures):
            if node.kind in ORDERINGS and len(node.parts) == 2:
                measured, bound = node.parts[:: -1 if "<" in node.kind else 1]
                is_scaled = any(each.kind in ("*", "/", "number") for each in measured.walk())
                if re.search(subject, measured.text, re.IGNORECASE) and not is_scaled:
                    in_kib = self.topic == "memory" and "memoryusage" not in measured.text.lower()
                    return math.prod(map(self._number, operands(bound, "*"))) / (1024 if in_kib else 1) or None
        return None

    def _number(self, factor: Node) -> float:
        value = constant(factor.text) if factor.kind == "number" else self.values.get(factor.text)
        return float(value) if isinstance(value, int | float) else 0


def _is_guard(clause: str) -> bool:
    """A negation, a test of whether an attribute is defined, or "below a number" says which jobs a limit is for."""
    node = tree(clause)
    if node.kind == "!":
        return bool(node.parts[0].brackets) or node.parts[0].calls("isUndefined")
    is_below = any(test.operator in ("<", "<=") and test.right.isdigit() for _, test in attribute_tests(clause))
    return is_below or node.calls("isUndefined") or bool(tested_for_undefined(clause))


def _is_time_since(node: Node) -> bool:
    return node.kind == "-" and node.parts[0].text.lower() in ("time()", "currenttime")


def _values(text: str, attribute: str) -> set[int]:
    """The whole numbers that the attribute is said to equal, anywhere in the text."""
    values = (required_value(node.text, attribute) for node in tree(text).walk() if node.kind in EQUALITIES)
    return {value for value in values if type(value) is int}


def site_policies(config: Mapping[str, str]) -> list[Policy]:
    """From a schedd's configuration (keys in upper case), in the order in which it tries them."""
    policies = []
    actions: tuple[Action, ...] = ("vacate", "hold", "remove")
    for action in actions:
        key = CONFIG_PREFIX + action.upper()
        tags = config.get(f"{key}_NAMES", "").upper().replace(",", " ").split()
        policies += [
            Policy(name, action, config[name]) for name in [*(f"{key}_{tag}" for tag in tags), key] if config.get(name)
        ]
    return policies


def own_policies(ad: Ad) -> list[Policy]:
    """The job's periodic expressions, and its on-exit hold."""
    actions: dict[str, Action] = {
        "PeriodicVacate": "vacate",
        "PeriodicHold": "hold",
        "PeriodicRemove": "remove",
        "OnExitHold": "hold",
    }
    return [Policy(name, action, text) for name, action in actions.items() if (text := ad.expression(name))]


def quoted_policy(reason: str) -> tuple[str, str] | None:
    """The name and expression in HTCondor's own wording of a policy's hold or removal."""
    match = re.search(
        r"The (?:job attribute|system macro) (\w+) expression '(.*)' evaluated to TRUE", reason, re.DOTALL
    )
    return (match[1], match[2]) if match else None


def quoted_clauses(reason: str) -> list[Clause]:
    """The parts of a policy that a reason quotes, whole or cut short."""
    match = _QUOTED.search(reason) or _ABRIDGED.search(reason) or _QUOTED_BY_A_MACHINE.search(reason)
    if not match:
        return []
    text = re.split(r"['’]? evaluated to ", match[2])[0][:2000]
    text += ")" * (text.count("(") - text.count(")"))
    return [] if text.count("(") > _MOST_BRACKETS else [Clause(joined(way), match[1]) for way in alternatives(text)]


def quoted_clause(reason: str, last_status: int | None = None) -> Clause | None:
    """The likeliest part of a policy that a reason quotes, where no job can settle it."""
    if not (found := quoted_clauses(reason)):
        return None
    found = [way for way in found if not (last_status and way.states) or last_status in way.states] or found
    if last_status == Status.IDLE:  # limits on use would have fired while it ran
        found = [way for way in found if way.states] or found
    topics = sorted({way.topic for way in found}, key=_COMMONEST_FIRST.index)
    return replace(next(way for way in found if way.topic == topics[0]), rivals=tuple(topics[1:]))
