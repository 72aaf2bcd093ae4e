"""alerts, snooze, mute and unmute: what a person wants to hear, and when."""

from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from typing import Any

from handlers.alerts.alert import KINDS
from handlers.alerts.recipient import MuteClusters
from handlers.alerts.watch_commands import own_watches
from handlers.core.alert_records import Preferences, cluster_tag
from handlers.core.context import Context
from handlers.core.invocation import Invocation, runs
from handlers.core.reply import Button, Part, Refusal, Reply, headline, note, table, text
from handlers.core.request import Click
from handlers.language.times import times_of_day, wait_in
from handlers.language.tokens import tokenise
from handlers.lookup.locate import locate
from rules.text.units import DAY, HOUR, listing

_MOST_MUTED = 1000
_LONGEST_SNOOZE = 30 * DAY
_OFF = {"off", "no", "none", "never", "stop", "disable"}
_WORDS = sorted(set(KINDS.values()))
_USAGE = table(
    [
        ("alerts quiet 22:00-07:00", "or off"),
        ("alerts digest 09:00", "or off"),
        ("snooze 8h", "or off"),
        ("mute 1234", "or a kind, such as memory, or all"),
        ("unmute 1234", "likewise"),
    ],
    headed=False,
)


def alerts(ctx: Context, asked: Invocation) -> Reply:
    first, _, rest = asked.arguments.lower().strip(" .!?").partition(" ")
    if first in ("on", "off"):
        return (mute if first == "off" else unmute)(ctx, Invocation("alerts", arguments=rest or "all"))
    if first in _SETTERS:
        return _SETTERS[first](ctx, replace(asked, arguments=rest, name=first))
    if first and first not in ("settings", "preferences", "status", "show") and asked.name:
        raise Refusal("I do not know that setting. These are what you can change:", _USAGE)
    return Reply([headline("Your alerts"), *described(ctx), _USAGE], buttons(ctx), route="private")


def described(ctx: Context) -> list[Part]:
    own = _own(ctx)
    muted = sorted({KINDS[kind] for kind in own.muted_kinds if kind in KINDS})
    clusters = [tag.rpartition("/")[2] for tag in reversed(own.muted_clusters)]
    zone = f" ({ctx.person.timezone})" if ctx.zone else " (my own time zone, since I do not know yours)"
    is_known = ctx.accounts or ctx.services.found_for(ctx.person.id)
    lines = [
        "Alerts are off."
        if own.stopped or muted == _WORDS
        else "Alerts are on."
        if is_known
        else "No account is linked yet.",
        f"Muted: {listing(muted, 10)}." if muted and muted != _WORDS else "",
        f"Muted clusters: {listing(clusters)}." if clusters else "",
        f"Snoozed until {ctx.moment(own.snoozed_until)}." if own.snoozed_until > ctx.now else "",
        f"Quiet from {_hour(own.quiet[0])} to {_hour(own.quiet[1])}{zone}." if own.quiet else "No quiet hours.",
        "No daily digest." if own.digest is None else f"Daily digest at {_hour(own.digest)}{zone}.",
        f"Watching {listing(names, 10)}." if (names := [each.name for each in own_watches(ctx)]) else "",
    ]
    return [text("\n".join(filter(None, lines)))]


def buttons(ctx: Context) -> list[Button]:
    own = _own(ctx)
    is_silenced = own.muted_kinds or own.muted_clusters or own.snoozed_until > ctx.now
    return [
        *([] if ctx.accounts else [runs("Link my account", "link")]),
        runs("No quiet hours", "alerts", arguments="quiet off")
        if own.quiet
        else runs("Quiet at night", "alerts", arguments="quiet 22:00-07:00"),
        runs("Daily digest", "alerts", arguments="digest 09:00")
        if own.digest is None
        else runs("No digest", "alerts", arguments="digest off"),
        runs("Unmute all", "unmute", arguments="all") if is_silenced else runs("Snooze 8 h", "snooze", arguments="8h"),
    ]


def _hour(minutes: int) -> str:
    return "{:02}:{:02}".format(*divmod(minutes, 60))


def _change(ctx: Context, remark: str = "", **changes: Any) -> Reply:
    if ctx.in_terminal:
        raise Refusal("Alerts go to Slack or Mattermost, so set this there.")
    own = replace(_own(ctx), timezone=ctx.person.timezone, **changes)
    ctx.store.alerts.preferences.keep(own, ctx.now, ctx.person.id)
    return Reply([headline("Saved."), *described(ctx), *([note(remark)] if remark else [])], route="private")


def _own(ctx: Context) -> Preferences:
    return ctx.store.alerts.preferences.read(ctx.person.id).get(ctx.person.id, Preferences())


def quiet(ctx: Context, asked: Invocation) -> Reply:
    if _OFF & tokenise(asked.arguments).words:
        return _change(ctx, quiet=None)
    hours = tuple(times_of_day(tokenise(asked.arguments.replace("-", " , ").replace(" to ", " , "))))
    if len(hours) != 2 or hours[0] == hours[1]:
        raise Refusal("From when until when? For example: alerts quiet 22:00-07:00")
    return _change(ctx, "I still write in quiet hours if a deadline would pass first.", quiet=hours)


def digest(ctx: Context, asked: Invocation) -> Reply:
    tokens = tokenise(asked.arguments)
    if _OFF & tokens.words:
        return _change(ctx, digest=None)
    times = times_of_day(tokens)
    if not times and tokens.words - {"on", "daily"}:
        raise Refusal("At what time? For example: alerts digest 09:00")
    at = times[0] if times else 9 * 60
    return _change(ctx, "It comes on days when you have jobs in the queue, or some have ended.", digest=at)


def snooze(ctx: Context, asked: Invocation) -> Reply:
    tokens = tokenise(asked.arguments)
    seconds = wait_in(tokens, datetime.fromtimestamp(ctx.now, ctx.zone))
    if asked.name and seconds is None and _OFF & tokens.words:
        return _change(ctx, snoozed_until=0)
    if seconds is None:
        is_unread = tokens.of_kind("number", "figure", "job", "size") or (
            asked.name and tokens.words - {"my", "alerts"}
        )
        seconds = 0 if is_unread else 8 * HOUR
    if not 0 < seconds <= _LONGEST_SNOOZE:
        raise Refusal("For how long, up to 30 days? For example: snooze 8h")
    remark = "What is still current then comes in one message. A last warning still comes in time."
    return _change(ctx, remark, snoozed_until=ctx.now + seconds)


def mute(ctx: Context, asked: Invocation) -> Reply:
    if asked.jobs.refs:
        jobs = locate(ctx, asked, history=False).jobs
        return _mute_clusters(ctx, list(map(cluster_tag, jobs)))
    kinds = tuple(dict.fromkeys([*_own(ctx).muted_kinds, *_kinds(asked.arguments)]))
    stopped = KINDS.keys() <= set(kinds)
    remark = (
        f"The site's limits still apply, now without a warning. Undo this with {'alerts on' if stopped else 'unmute'}."
    )
    return _change(ctx, remark, muted_kinds=kinds, stopped=stopped)


def mute_button(ctx: Context, pressed: MuteClusters, click: Click) -> Reply:
    return _mute_clusters(ctx, pressed.clusters)


def _mute_clusters(ctx: Context, tags: list[str]) -> Reply:
    muted = tuple(dict.fromkeys([*_own(ctx).muted_clusters, *tags]))[-_MOST_MUTED:]
    return _change(
        ctx, "I will say no more of those clusters, even before a removal. Undo this with unmute.", muted_clusters=muted
    )


def unmute(ctx: Context, asked: Invocation) -> Reply:
    own = _own(ctx)
    if asked.jobs.refs:
        named = {str(ref.cluster) for ref in asked.jobs.refs}
        return _change(
            ctx, muted_clusters=tuple(tag for tag in own.muted_clusters if tag.rpartition("/")[2] not in named)
        )
    kinds = _kinds(asked.arguments or "all")
    if len(kinds) == len(KINDS):
        return _change(ctx, muted_kinds=(), muted_clusters=(), snoozed_until=0, stopped=False)
    return _change(ctx, muted_kinds=tuple(kind for kind in own.muted_kinds if kind not in kinds), stopped=False)


def _kinds(typed: str) -> list[str]:
    words = {word.rstrip("s") for word in tokenise(typed.lower().replace("holds", "held")).words}
    kinds = [kind for kind, word in KINDS.items() if words & {kind, word.rstrip("s")}]
    if not kinds and not words & {"all", "everything", "alert"}:
        raise Refusal(f"Which? Give a cluster, all, or one of {listing(_WORDS, 20, 'or')}.")
    return kinds or list(KINDS)


_SETTERS: dict[str, Callable[[Context, Invocation], Reply]] = {
    setter.__name__: setter for setter in (quiet, digest, snooze, mute, unmute)
}
