"""Tasks that find the kinds of machine in a pool, and read the policy of one."""

import re
from collections.abc import Sequence

from bot.pool.daemons import Daemons
from handlers.core.ports.pool import PoolError
from rules.bindings.ads import to_plain
from rules.bindings.machine_policy import CONFIG_NAMES, OWN_TIMES, machine_policy, vacate_time
from rules.model.job import Ad, literal
from rules.policy.machines import MachinePolicy, Slot
from rules.text.hashing import hashed

# No ad has PREEMPT, but the stock policies repeat their conditions in MaxJobRetirementTime.
_OF_A_KIND = ("SlotTypeID", "CondorVersion", "OpSysAndVer", "TotalGPUs", "MaxJobRetirementTime", "GLIDEIN_Site")
_RETIRING = ("Name", "JobId", "MyCurrentTime", "RetirementTimeRemaining", "MachineMaxVacateTime")
_ASKED_SINGLY = 16  # in a pool of so few startds, each is a kind of its own


def slots(daemons: Daemons, collector: str, names: Sequence[str] = ()) -> list[Slot]:
    """The static and partitionable slots: those that are named, or else all."""
    constraint = f"member(Name, {{{', '.join(map(literal, names))}}})" if names else "DynamicSlot =!= true"
    listed = daemons.advertised(collector, "Startd", constraint, ["Name", "MyAddress", *_OF_A_KIND, *OWN_TIMES])
    ads = [ad for ad in map(to_plain, listed) if ad.text("MyAddress")]
    is_small = len({ad.text("MyAddress") for ad in ads}) <= _ASKED_SINGLY
    return [_slot(ad, is_small) for ad in ads]


def retiring(daemons: Daemons, collector: str) -> dict[str, tuple[str, int]]:
    """For each slot whose job is being retired, that job and when it is told to stop."""
    ads = map(to_plain, daemons.advertised(collector, "Startd", 'Activity == "Retiring"', _RETIRING))
    return {
        ad.text("Name"): (ad.text("JobId"), now + left - vacate_time(ad))
        for ad in ads
        if (now := ad.integer("MyCurrentTime")) and (left := ad.integer("RetirementTimeRemaining")) is not None
    }


def _slot(ad: Ad, is_small: bool) -> Slot:
    name, address = ad.text("Name"), ad.text("MyAddress")
    family = address if is_small else ad.text("GLIDEIN_Site") or re.sub(r"\d+", "", name)
    kind = hashed(repr([family, *map(ad.stored, _OF_A_KIND)]))[:16]
    return Slot(name, address, kind, {each: ad.get(each) for each in OWN_TIMES if ad.number(each)})


def policy(daemons: Daemons, collector: str, slot: Slot) -> MachinePolicy:
    if not (ads := daemons.advertised(collector, "Startd", f"Name == {literal(slot.name)}", [])):
        raise PoolError("is no longer listed")
    return machine_policy(daemons.config(slot.address, CONFIG_NAMES), to_plain(ads[0]))
