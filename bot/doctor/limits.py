"""Checks that the bot can foresee what stops jobs, and knows whom to warn."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from bot.front_end import Check
from bot.pool.forecaster import PoolForecaster
from bot.pool.remote import checking
from bot.pool.schedds import Schedds
from handlers.core.ports.pool import PoolError
from handlers.core.settings import PoolSettings
from rules.expr.expressions import without_scopes
from rules.model.job import Schedd
from rules.model.site import Limits
from rules.policy.deadlines import SitePolicy
from rules.text.spelling import near_spellings
from rules.text.units import clip, count


def limit_checks(schedds: Schedds, pool: PoolSettings, own: Sequence[Schedd]) -> Iterator[Check]:
    """A daemon that does not answer is for other checks to name."""
    forecaster = PoolForecaster(schedds)
    for schedd in own:
        with suppress(PoolError):
            yield from _unforeseeable(schedd.name, forecaster.policy(schedd, Limits()))
    with suppress(PoolError):
        for slots, policy in forecaster.machine_policies(pool.name) if own else ():
            subject = f"{count(slots, 'slot')} of pool {pool.name}"
            if policy.assumed:
                mend = "Allow the bot's host in the startds' ALLOW_READ, or set limits in the site profile."
                yield Check(subject, "warning", "I cannot read the machines' policy, so the profile stands in", mend)
            yield from _unforeseeable(subject, policy)


def _unforeseeable(subject: str, policy: SitePolicy) -> Iterator[Check]:
    for limit in (bound.limit for bound in policy.bounds if bound.limit.is_unforeseeable):
        clause = "it is too long" if limit.too_long else clip(without_scopes(limit.text), 300)
        mend = "Nobody is warned of it. Tell users of it in the site profile's notes."
        yield Check(subject, "warning", f"I cannot forecast a clause of {limit.policy.name}: {clause}", mend)


def account_checks(schedds: Schedds, pool: PoolSettings, own: Sequence[Schedd]) -> Iterator[Check]:
    settings = schedds.settings
    listed = [(person, each) for person in settings.accounts for each in settings.accounts_of(person)]
    if not (wanted := [(person, each.user) for person, each in listed if each.pool == pool.name]):
        return
    users, gaps = schedds.read_all(own, schedds.deadlines.listing, checking.users)
    known = {name for names in users.values() for name in names}
    for person, user in wanted if users and not gaps else ():
        if user not in known:
            near = near_spellings(user, known) or [each for each in known if each == user.partition("@")[0]]
            mend = f"Did you mean {near[0]}?" if near else "Check its spelling, unless it has yet to submit a job."
            yield Check(
                f"accounts.{person}", "warning", f"no schedd of pool {pool.name} knows the account {user}", mend
            )
