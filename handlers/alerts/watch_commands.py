"""watch and unwatch."""

from handlers.alerts.watch_alerts import STARTED, has_started
from handlers.core.alert_records import Watch
from handlers.core.context import Context
from handlers.core.invocation import Invocation, runs
from handlers.core.reply import Refusal, Reply, text
from handlers.lookup.locate import locate, refs_of
from rules.model.sorting import grouped
from rules.text.units import listing

MOST_WATCHES = 50


def watch(ctx: Context, asked: Invocation) -> Reply:
    if ctx.in_terminal:
        raise Refusal("I can watch jobs only from Slack or Mattermost, where I can write to you later.")
    current = own_watches(ctx)
    if not refs_of(ctx, asked):
        names = listing([each.name for each in current], 20)
        return Reply(
            [text(f"You are watching {names}." if current else "Which job or cluster? For example: watch 1234")]
        )
    located = locate(ctx, asked, as_recorded=True)
    queued = [job for job in located.jobs if job.in_queue]
    if not queued:
        raise Refusal("That has left the queue already.", buttons=[runs("What happened", "why", located.jobs)])
    refs, new = refs_of(ctx, asked), []
    for (schedd, cluster), jobs in grouped(queued, lambda job: (job.schedd, job.id.cluster)).items():
        # Several jobs of one cluster get the cluster's one summary.
        whole = len(jobs) > 1 or any(ref.cluster == cluster and ref.proc is None for ref in refs)
        known = (STARTED,) if any(map(has_started, jobs)) else ()
        submitted = min(job.ad.number("QDate") or ctx.now for job in jobs)
        proc = None if whole else jobs[0].id.proc
        new.append(Watch(ctx.person.id, schedd.pool, schedd.name, cluster, proc, submitted, known))
    if len({each.key for each in (*current, *new)}) > MOST_WATCHES:
        raise Refusal(f"I watch at most {MOST_WATCHES} jobs or clusters for one person. Use unwatch to make room.")
    for each in new:
        ctx.store.alerts.watches.keep(each, ctx.now, each.person, each.key)
    events = "fails or finishes" if all(STARTED in each.reported for each in new) else "starts, fails or finishes"
    names = listing([f"{each.name} on {each.schedd}" for each in new])
    sentence = f"I am watching {names}, and will send you a DM when {'it' if len(new) == 1 else 'one'} {events}."
    return Reply([text(sentence), *located.notes], jobs=queued)


def unwatch(ctx: Context, asked: Invocation) -> Reply:
    current = own_watches(ctx)
    refs = () if "all" in asked.arguments.lower().split() else refs_of(ctx, asked)
    ended = [
        each
        for each in current
        if not refs or any(ref.cluster == each.cluster and ref.proc in (None, each.proc) for ref in refs)
    ]
    for each in ended:
        ctx.store.alerts.watches.keep(None, ctx.now, each.person, each.key)
    if not ended:
        others = f" You are watching {listing([each.name for each in current], 20)}." if current else ""
        return Reply([text(f"I was not watching that for you.{others}")])
    return Reply([text(f"I have stopped watching {listing([each.name for each in ended])}.")])


def own_watches(ctx: Context) -> list[Watch]:
    return list(ctx.store.alerts.watches.read(ctx.person.id).values())
