"""Rewrites a startd's policy in terms of the job, so that it can be run forward like a schedd's.

A machine stops a job once PREEMPT is true and the job has had its retirement time. WANT_HOLD then makes that a hold.
The signal to stop comes MachineMaxVacateTime before the retirement ends.
"""

from collections.abc import Collection, Iterator, Mapping

import classad2

from rules.bindings.ads import LONGEST_EXPRESSION, evaluate, is_true
from rules.expr.alternatives import Alternative, alternatives, joined
from rules.expr.expressions import as_reference, attribute_names, gist
from rules.expr.syntax import TOKEN, Node, Token, tree
from rules.model.codes import Universe
from rules.model.job import Ad
from rules.policy.clauses import GLIDEIN_END, Policy
from rules.policy.limits import is_timed
from rules.policy.machines import MachinePolicy
from rules.text.units import DAY

CONFIG_NAMES = (
    r"(SLOT_TYPE_\d+_)?(PREEMPT(_VANILLA)?|WANT_HOLD|MAXJOBRETIREMENTTIME)"
    r"|STARTD_(SLOT_)?(ATTRS|EXPRS)|BASE_CGROUP|CGROUP_MEMORY_LIMIT_POLICY"
)
OWN_TIMES = (GLIDEIN_END, "GLIDEIN_ToRetire")  # they differ between machines of one kind

_START = "JobCurrentStartDate"
_WHILE_RUNNING = {
    "state": '"Claimed"',
    "activity": '"Busy"',
    "jobstate": '"Running"',
    "partitionableslot": "false",
    **dict.fromkeys(("enteredcurrentactivity", "jobstart"), _START),
    "totaljobruntime": f"(time() - {_START})",
    "remoteuser": "User",
    "remoteowner": "User",
    **{
        prefix + name: f"{name.title()}Provisioned"
        for prefix in ("", "totalslot")
        for name in ("memory", "disk", "cpus")
    },
    "gpus": "GPUsProvisioned",
}
# A claimed slot repeats these from its job.
_OF_THE_JOB = ("jobuniverse", "memoryusage", "residentsetsize", "diskusage", "imagesize", "accountinggroup", "niceuser")
_LASTING = (
    *("slotid", "slottypeid", "machine", "opsys", "opsysandver", "arch", "uiddomain"),
    *("totalcpus", "totalmemory", "totalgpus", "detectedcpus", "detectedmemory"),
)
_NEVER = 365 * DAY
_DEEPEST = 6


def machine_policy(config: Mapping[str, str], slot: Ad) -> MachinePolicy:
    """`config` has its keys in upper case, and `slot` is a whole ad."""
    fixed = " ".join(text for key, text in config.items() if key.endswith(("_ATTRS", "_EXPRS")))
    lasting = {*_LASTING, *fixed.lower().replace(",", " ").split()}

    def setting(*names: str, default: str) -> str:
        keys = (
            prefix + name for name in names for prefix in (f"SLOT_TYPE_{abs(slot.integer('SlotTypeID') or 0)}_", "")
        )
        return _for_the_job(next(filter(None, map(config.get, keys)), default), slot, lasting, _DEEPEST)

    preempt, hold = setting("PREEMPT_VANILLA", "PREEMPT", default="false"), setting("WANT_HOLD", default="false")
    caps_memory = bool(config.get("BASE_CGROUP")) and config.get("CGROUP_MEMORY_LIMIT_POLICY", "").lower() == "hard"
    if len(preempt) > LONGEST_EXPRESSION:
        return MachinePolicy((Policy("PREEMPT", "vacate", preempt),), caps_memory)
    policies = _policies(preempt, hold, setting("MAXJOBRETIREMENTTIME", default="0"), vacate_time(slot))
    return MachinePolicy(tuple(policies), caps_memory)


def vacate_time(slot: Ad) -> int:
    seconds = evaluate(slot.stored("MachineMaxVacateTime") or "0", classad2.ClassAd())
    return max(0, int(seconds)) if isinstance(seconds, int | float) else 0


def _for_the_job(text: str, slot: Ad, lasting: Collection[str], depth: int) -> str:
    """What the slot measures for itself, such as its load, is left as TARGET's."""

    def swap(token: Token) -> str:
        if token.lastgroup != "name" or not (named := as_reference(token[0])):
            return token[0]
        name = named.name.lower()
        if named.scope == "target" or name in (*_OF_THE_JOB, "currenttime", *map(str.lower, OWN_TIMES)):
            return token["attribute"]
        if name in _WHILE_RUNNING:
            return _WHILE_RUNNING[name]
        if name == "dynamicslot":
            return str(slot.flag("PartitionableSlot")).lower()
        if (inner := slot.expression(name)) and depth and len(text) <= LONGEST_EXPRESSION:
            return f"({_for_the_job(inner, slot, lasting, depth - 1)})"
        if name in lasting:
            return slot.stored(name) or "undefined"
        return f"TARGET.{token['attribute']}" if name in slot or named.scope else token[0]

    return TOKEN.sub(swap, text)


def _policies(preempt: str, hold: str, retirement: str, leaving: int) -> Iterator[Policy]:
    ways = alternatives(preempt)
    for way in ways:
        if not all(is_true(clause, classad2.ClassAd()) for clause in way if _is_constant(clause)):
            continue
        given = {gist(clause): "false" for other in ways for clause in other if not _is_constant(clause)}
        given |= {gist(clause): "true" for clause in way} | {gist("JobUniverse"): str(Universe.VANILLA.value)}
        clauses: Alternative = ("JobStatus == 2", *(clause for clause in way if not _is_constant(clause)))
        waits, holds = _assuming(tree(retirement), given), _assuming(tree(hold), given)
        grace = evaluate(waits, classad2.ClassAd()) if _is_constant(waits) else 0
        grace = max(0, grace - leaving) if isinstance(grace, int | float) else 0
        if not _is_constant(waits):
            clauses += (f"time() - {_START} > ({waits}) - {leaving}",)
        elif grace and not any(map(is_timed, way)):
            clauses += (f"time() - {_START} > 0",)
        if grace >= _NEVER:
            continue
        if not _is_constant(holds):
            yield Policy("WANT_HOLD", "hold", joined((*clauses, hold)), grace, leaving)
        is_held = _is_constant(holds) and is_true(holds, classad2.ClassAd())
        yield Policy(
            "WANT_HOLD" if is_held else "PREEMPT", "hold" if is_held else "vacate", joined(clauses), grace, leaving
        )


def _is_constant(text: str) -> bool:
    return not attribute_names(text) and not is_timed(text) and "random" not in text.lower()


def _assuming(node: Node, given: Mapping[tuple[str, ...], str]) -> str:
    """Its text, with each part whose value is given replaced by that."""
    if value := given.get(gist(node.text)):
        return value
    text, at = "", node.span.start or 0
    for part in node.parts:
        text, at = text + node.source[at : part.span.start] + _assuming(part, given), part.span.stop
    return text + node.source[at : node.span.stop]
