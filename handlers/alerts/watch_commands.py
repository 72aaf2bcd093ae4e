"""watch and unwatch."""

from collections.abc import Sequence

from handlers.alerts.watch_alerts import STARTED, has_started
from handlers.core.alert_records import EVERYTHING, Watch
from handlers.core.context import Context
from handlers.core.invocation import Invocation, runs
from handlers.core.reply import Refusal, Reply, text
from handlers.lookup.campaigns import own_campaigns
from handlers.lookup.locate import locate, refs_of
from handlers.present.jobs import batch_names
from rules.campaigns.identity import cluster_of
from rules.model.job import Job
from rules.model.sorting import grouped
from rules.model.workflows import TOOLS
from rules.text.units import listing

MOST_WATCHES = 50


def watch(ctx: Context, asked: Invocation) -> Reply:
    if ctx.in_terminal:
        raise Refusal("I can watch jobs only from Slack or Mattermost, where I can write to you later.")
    current = own_watches(ctx)
    if campaign := _campaign_meant(ctx, asked):
        return _watch_campaign(ctx, asked, campaign, current)
    if not refs_of(ctx, asked):
        names = listing([each.name for each in current], 20)
        return Reply(
            [text(f"You are watching {names}." if current else "Which job or cluster? For example: watch 1234")]
        )
    located = locate(ctx, asked, as_recorded=True)
    queued = [job for job in located.jobs if job.in_queue]
    if not queued and (going := _carried_on(ctx, asked, located.jobs)):
        return _watch_campaign(ctx, asked, going, current)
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
    _keep(ctx, current, new)
    events = "fails or finishes" if all(STARTED in each.reported for each in new) else "starts, fails or finishes"
    names = listing([f"{each.name} on {each.schedd}" for each in new])
    names = f"{batches} ({names})" if (batches := batch_names(queued)) else names
    sentence = f"I am watching {names}, and will send you a DM when {'it' if len(new) == 1 else 'one'} {events}."
    return Reply([text(sentence), *located.notes], jobs=queued)


def _campaign_meant(ctx: Context, asked: Invocation) -> str:
    """A lone cluster, or someone else's, has a watch of its own."""
    meant = asked.jobs
    if meant.name and meant.refs:
        is_own = len(meant.refs) > 1 or meant.name in TOOLS
        return (
            meant.name
            if is_own and not meant.user and meant.name in {each.name for each in own_campaigns(ctx, asked).all}
            else ""
        )
    said_all = bool({"everything", "all"} & set(asked.arguments.lower().split()))
    if meant.refs or meant.name or meant.user or (ctx.topic and meant.number != "unsaid" and not meant.mine):
        return ""
    return EVERYTHING if said_all or (meant.mine and meant.number == "many") else ""


def _carried_on(ctx: Context, asked: Invocation, ended: Sequence[Job]) -> str:
    """The campaign in which a rescue run or a rerun has taken the place of the jobs that were last spoken of."""
    if asked.jobs.refs or not all(map(ctx.is_theirs, ended)):
        return ""
    clusters = set(map(cluster_of, ended))
    active = (each for each in own_campaigns(ctx, asked).all if each.is_active)
    return next((each.name for each in active if not clusters.isdisjoint(map(cluster_of, each.clusters))), "")


def _watch_campaign(ctx: Context, asked: Invocation, campaign: str, current: Sequence[Watch]) -> Reply:
    own = own_campaigns(ctx, asked)
    if not any(each.is_active and campaign in (EVERYTHING, each.name) for each in own.all):
        raise Refusal("I see nothing of that in the queue.", *own.notes, buttons=[runs("What has ended", "recent")])
    new = Watch(ctx.person.id, "", "", 0, None, ctx.now, campaign=campaign)
    _keep(ctx, current, [new])
    return Reply([text(f"I am watching {new.name}, and will send you a DM when none is idle or running."), *own.notes])


def _keep(ctx: Context, current: Sequence[Watch], new: Sequence[Watch]) -> None:
    if len({each.key for each in (*current, *new)}) > MOST_WATCHES:
        raise Refusal(f"I watch at most {MOST_WATCHES} jobs or clusters for one person. Use unwatch to make room.")
    for each in new:
        ctx.store.alerts.watches.keep(each, ctx.now, each.person, each.key)


def unwatch(ctx: Context, asked: Invocation) -> Reply:
    current = own_watches(ctx)
    refs = () if "all" in asked.arguments.lower().split() else refs_of(ctx, asked)
    ended = [
        each
        for each in current
        if not (refs or asked.jobs.name)
        or (each.campaign and each.campaign == asked.jobs.name)
        or any(ref.cluster == each.cluster and ref.proc in (None, each.proc) for ref in refs)
    ]
    for each in ended:
        ctx.store.alerts.watches.keep(None, ctx.now, each.person, each.key)
    if not ended:
        others = f" You are watching {listing([each.name for each in current], 20)}." if current else ""
        return Reply([text(f"I was not watching that for you.{others}")])
    return Reply([text(f"I have stopped watching {listing([each.name for each in ended])}.")])


def own_watches(ctx: Context) -> list[Watch]:
    return list(ctx.store.alerts.watches.read(ctx.person.id).values())
