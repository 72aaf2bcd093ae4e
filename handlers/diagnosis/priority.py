"""priority: where a user stands in the fair share, and who is ahead."""

from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.reply import Part, Reply, headline, note, table, text
from handlers.language.intent import lone_name
from rules.idle import priority as shares
from rules.idle.priority import Standing

_MOST_ROWS = 10


def standings_in(ctx: Context, pool: str) -> list[Standing]:
    """Raises PoolError."""
    accounting = ctx.pool.advertised(pool, "Accounting", shares.ACCOUNTING)
    return shares.standings(accounting, ctx.pool.advertised(pool, "Submitter", shares.SUBMITTER) if accounting else [])


def priority(ctx: Context, asked: Invocation) -> Reply:
    parts: list[Part] = []
    named = asked.jobs.user or lone_name(asked)
    for pool in ctx.settings.pools:
        users = [named] if named and sees_others(ctx) else []
        users = users or [account.user for account in ctx.own_accounts if account.pool == pool.name]
        parts += [note(f"Pool {pool.name}")] if len(ctx.settings.pools) > 1 else []
        parts += _in_pool(ctx, standings_in(ctx, pool.name), users)
    advice = (
        "Priority worsens while a user's jobs run and recovers when they stop. It orders users, not one user's jobs."
    )
    return Reply([*parts, note(advice)])


def sees_others(ctx: Context) -> bool:
    return ctx.settings.visibility != "owner" or ctx.staff


def _in_pool(ctx: Context, everyone: list[Standing], users: list[str]) -> list[Part]:
    if not everyone:
        return [text("The collector lists no priorities, so I could not check. They appear after matchmaking has run.")]
    own = [each for each in everyone if any(_is_users(each, user) for user in users)]
    parts = [headline(shares.in_words(each, everyone, name_others=sees_others(ctx))) for each in own[:3]]
    if users and not own:
        parts.append(headline(shares.no_record(users[0])))
    active = [each for each in everyone if each.in_use or each.idle] if sees_others(ctx) else []
    shown = [each for each in everyone if each in own or each in active[:_MOST_ROWS]]
    rows = [(shares.short(each), f"{each.priority:,.0f}", f"{each.in_use:,.0f}", f"{each.idle:,}") for each in shown]
    return [*parts, table([("user", "priority", "cores", "idle"), *rows])] if rows else parts


def _is_users(standing: Standing, user: str) -> bool:
    """Under an accounting group the name is group.user."""
    name = standing.name if "@" in user else shares.short(standing)
    return name == user or name.endswith(f".{user}")
