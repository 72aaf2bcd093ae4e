"""Where a user stands in a pool's fair share."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rules.model.job import Ad, Job
from rules.text.units import count, listing

ACCOUNTING = (
    *("Name", "Priority", "PriorityFactor", "WeightedResourcesUsed", "IsAccountingGroup", "Ceiling"),
    *("SubtreeQuota", "SurplusPolicy"),
)
SUBMITTER = ("Name", "IdleJobs")


@dataclass(frozen=True)
class Standing:
    name: str
    priority: float  # lower is better
    factor: float
    in_use: float  # cores, unless the site weighs slots otherwise
    idle: int
    ceiling: int | None


def standings(accounting: Sequence[Ad], submitters: Sequence[Ad]) -> list[Standing]:
    """Best first. Where two negotiators know a user, the one under which they use more counts."""
    idle: Counter[str] = Counter()
    for ad in submitters:
        idle[ad.text("Name")] += ad.integer("IdleJobs") or 0
    found = {}
    for ad in sorted(accounting, key=lambda ad: ad.number("WeightedResourcesUsed") or 0):
        name, priority, ceiling = ad.text("Name"), ad.number("Priority"), ad.integer("Ceiling")
        if priority is not None and not ad.flag("IsAccountingGroup"):
            factor, in_use = ad.number("PriorityFactor") or 1, ad.number("WeightedResourcesUsed") or 0
            found[name] = Standing(name, priority, factor, in_use, idle[name], ceiling if (ceiling or 0) > 0 else None)
    return sorted(found.values(), key=lambda standing: standing.priority)


@dataclass(frozen=True)
class Quota:
    group: str
    cores: float
    in_use: float  # by its subgroups too


def quotas_over(job: Job, accounting: Sequence[Ad]) -> list[Quota]:
    """Of the job's group and those above it, the ones that may not borrow what others leave unused."""
    groups = {ad.text("Name"): ad for ad in accounting if ad.flag("IsAccountingGroup")}

    def is_under(name: str, group: str) -> bool:
        return f"{name}.".lower().startswith(f"{group}.".lower())

    own = {name: ad for name, ad in groups.items() if is_under(job.ad.text("AccountingGroup"), name)}
    if any(ad.text("SurplusPolicy") == "regroup" for ad in own.values()):  # it competes again, outside all groups
        return []
    return [
        Quota(
            group,
            ad.number("SubtreeQuota") or 0,
            sum(each.number("WeightedResourcesUsed") or 0 for name, each in groups.items() if is_under(name, group)),
        )
        for group, ad in sorted(own.items(), reverse=True)
        if ad.text("SurplusPolicy") == "no"
    ]


def submitter_of(job: Job) -> str:
    """The name under which the negotiator counts the job."""
    group, user = job.ad.text("AccountingGroup"), job.account.user
    return f"{group}@{user.partition('@')[2]}" if group else user


def ahead_of(own: Standing, everyone: Sequence[Standing]) -> list[Standing]:
    return [other for other in everyone if other.idle and other.priority < own.priority]


def in_words(own: Standing, everyone: Sequence[Standing], *, name_others: bool) -> str:
    words = f"The priority of {short(own)} is {own.priority:,.0f} (lower is better)"
    if not (ahead := ahead_of(own, everyone)):
        return f"{words}, and nobody with a better one is waiting."
    names = f": {listing([short(other) for other in ahead], 3)}" if name_others else ""
    return f"{words}, behind {count(len(ahead), 'user')} with {count(sum(o.idle for o in ahead), 'idle job')}{names}."


def no_record(user: str) -> str:
    return f"No recent use by {user} is on record, so it has a new user's priority."


def short(standing: Standing) -> str:
    return standing.name.partition("@")[0]
