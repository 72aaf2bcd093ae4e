"""Finds a person's campaigns, by name or by one of their jobs, and the jobs that they are made of."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from handlers.core.context import Context
from handlers.core.invocation import Invocation, JobRef, JobSelector
from handlers.core.ports.pool import Gap, Selection
from handlers.core.reply import Ambiguous, NotFound, Part, Refusal
from handlers.lookup import routed
from handlers.lookup.ads import brief_attributes
from handlers.lookup.locate import (
    MOST_FROM_HISTORY,
    Located,
    accounts_meant,
    gap_notes,
    locate,
    refs_of,
    schedds_called,
)
from rules.campaigns import identity, standing
from rules.campaigns.identity import Campaign, campaigns_of, cluster_of, latest_tries
from rules.campaigns.names import Match, matches
from rules.campaigns.standing import Standing, standing_of
from rules.model import reruns
from rules.model.job import Account, Ad, Job, JobId, Schedd, by_schedd
from rules.model.sorting import grouped
from rules.runs import exits, records
from rules.text.units import clip, duration, listing

_TO_COUNT = (
    *(*standing.ATTRIBUTES, *reruns.ATTRIBUTES, *exits.ATTRIBUTES),
    *("Owner", "User", "EnteredCurrentStatus", "RemoveReason", "NumJobStarts", "DAGManJobId", "JobUniverse", "Cmd"),
)
_MOST_OFFERED = 5
_MOST_IN_A_BUTTON = 200


@dataclass(frozen=True)
class Campaigns:
    all: Sequence[Campaign]  # those in the queue first, and then the newest
    notes: Sequence[Part] = ()


def campaigns_of_accounts(
    ctx: Context, accounts: Sequence[Account], on: Sequence[Schedd] | None = None, queued: Sequence[Job] | None = None
) -> Campaigns:
    """`queued` saves a listing, if the caller has one with identity.OF_QUEUED."""
    selection, gaps = Selection(accounts=accounts), []
    if queued is None:
        found = ctx.pool.queue(selection, [*identity.OF_QUEUED, *routed.ATTRIBUTES, "ChatLink"], on=on)
        if not found.answered:
            raise Refusal("I could not look at any queue.", *gap_notes(found.gaps))
        queued, gaps, on = routed.without_copies(found.jobs), list(found.gaps), found.answered
    by = ["ClusterId", "RoutedFromJobId", *identity.OF_FINISHED]
    past = ctx.pool.tally_history(selection, by, on=on, since=ctx.now - ctx.settings.history)
    gone = []
    for tally in past.tallies:
        values = {name: value for name, value in tally.values.items() if value is not None}
        ad = Ad(values | {"JobFinishedHookDone": tally.last})
        gone.append(Job(tally.schedd, JobId(ad.integer("ClusterId") or 0, 0), ad, in_queue=False, partial=True))
    gone = sorted((job for job in gone if "RoutedFromJobId" not in job.ad), key=lambda job: -job.left_at)
    visible = (job for job in (*queued, *gone) if "ChatLink" not in job.ad.values)
    campaigns = [each for each in campaigns_of(visible) if ctx.may_see(each.clusters[0])]
    return Campaigns(campaigns, gap_notes([*gaps, *past.gaps]))


def own_campaigns(ctx: Context, asked: Invocation) -> Campaigns:
    """Of the asker, or of the user who is named."""
    on = None if asked.jobs.may_be_a_machine else schedds_called(ctx, asked.jobs.schedd)
    return campaigns_of_accounts(ctx, accounts_meant(ctx, asked), on)


def campaigns_meant(ctx: Context, asked: Invocation) -> Campaigns:
    """Those that are named, that the named jobs belong to, or that the conversation is about. Else all of one's own."""
    meant = asked.jobs
    if meant.name and not meant.refs:
        own = own_campaigns(ctx, asked)
        if found := matches(own.all, meant.name):
            return replace(own, all=[match.campaign for match in found])
        raise no_such_name(ctx, meant.name, own)
    if not meant.refs and (meant.mine or meant.user or not ctx.topic):
        return own_campaigns(ctx, asked)
    refs = refs_of(ctx, asked)
    jobs = locate(ctx, asked.of(JobSelector(tuple(refs[:20]))), attributes=["Owner", "User"]).jobs
    owners, clusters = list({job.account for job in jobs}), set(map(cluster_of, jobs))
    own = campaigns_of_accounts(ctx, owners)
    around = [each for each in own.all if any(cluster_of(job) in clusters for job in each.clusters)]
    return replace(own, all=around or campaigns_of(jobs))


def ended_since(campaigns: Sequence[Campaign], when: float) -> list[Campaign]:
    """Those of which a job has left the queue since then, the latest first."""
    return sorted((each for each in campaigns if each.last_left > when), key=lambda each: -each.last_left)


def jobs_of(ctx: Context, campaign: Campaign, attributes: Sequence[str] = ()) -> Located:
    """The latest try of each of its jobs. A DAG's latest manager is among them."""
    [jobs], notes = _jobs_of_each(ctx, [campaign], [*brief_attributes(ctx), *attributes], None)
    return Located(jobs, notes)


def standings(
    ctx: Context, campaigns: Sequence[Campaign], queued: Sequence[Job] | None = None
) -> tuple[list[Standing], list[Part]]:
    """With just enough of each job to count it. `queued` saves a listing."""
    jobs, notes = _jobs_of_each(ctx, campaigns, (), queued)
    return [*map(standing_of, campaigns, jobs)], notes


def _jobs_of_each(
    ctx: Context, campaigns: Sequence[Campaign], attributes: Sequence[str], queued: Sequence[Job] | None
) -> tuple[list[list[Job]], list[Part]]:
    wanted = list(dict.fromkeys([*attributes, *_TO_COUNT]))
    kept = {name.lower() for name in records.kept(brief_attributes(ctx))}
    recorded = [name for name in (*wanted, records.OUTCOME) if name.lower() in kept]
    jobs, gaps = list(queued or ()), list[Gap]()
    for schedd, own in by_schedd(job for each in campaigns for job in each.clusters).items():
        if queued is None and (active := [job.id.cluster for job in own if job.in_queue]):
            found = ctx.pool.queue(Selection(clusters=active), wanted, on=[schedd])
            jobs, gaps = [*jobs, *found.jobs], [*gaps, *found.gaps]
        selection = Selection(clusters=[job.id.cluster for job in own], accounts=list({job.account for job in own}))
        since = max(min(each.submitted for each in campaigns) - 1, ctx.now - ctx.settings.history)
        past = ctx.pool.history(selection, recorded, on=[schedd], since=since, limit=MOST_FROM_HISTORY)
        jobs, gaps = [*jobs, *past.jobs], [*gaps, *past.gaps]
    by_cluster = grouped({job.key: job for job in jobs}.values(), cluster_of)
    members = [[job for first in each.clusters for job in by_cluster.get(cluster_of(first), ())] for each in campaigns]
    return [*map(latest_tries, campaigns, members)], gap_notes(gaps)


def with_name_resolved(ctx: Context, asked: Invocation, *, certain: bool, lone_word: str = "") -> Invocation:
    """With the clusters that a campaign's or a node's name stands for, and with `name` set if they were found by one.

    `certain` is for changes: a name that fits none or several raises Refusal.
    """
    meant = asked.jobs
    guesses = [word for word in (" ".join(meant.names), *meant.names, lone_word) if word]
    if meant.refs or not (meant.name or (guesses and (ctx.own_accounts or meant.user))):
        return asked
    if not (certain or ctx.own_accounts or meant.user):
        return asked
    own = own_campaigns(ctx, asked)
    for name in [meant.name] if meant.name else dict.fromkeys(guesses):
        if found := matches(own.all, name, loosely=bool(meant.name)):
            found = [match for match in found if match.campaign.is_active or not certain] or found
            if certain and len(found) > 1:
                raise _which(asked, name, found)
            return _about(asked, found)
    if meant.name and certain:
        raise no_such_name(ctx, meant.name, own)
    return asked


def selector_for(campaign: Campaign) -> JobSelector:
    """For a button. A rescue or a rerun that comes later is found through these clusters."""
    clusters = campaign.runs[-1:] or campaign.clusters
    if len(clusters) > _MOST_IN_A_BUTTON:
        return JobSelector(name=campaign.name, user=clusters[0].owner)
    return JobSelector(_refs(clusters), name=campaign.name)


def exactly(jobs: Sequence[Job]) -> JobSelector:
    """For a button that changes jobs, which must not grow to their whole clusters."""
    places = ((job.id, f"{job.schedd.pool}/{job.schedd.name}") for job in jobs[:_MOST_IN_A_BUTTON])
    return JobSelector(tuple(JobRef(job.cluster, job.proc, place) for job, place in places))


def no_such_name(ctx: Context, name: str, own: Campaigns) -> Refusal:
    names = list(dict.fromkeys(clip(each.name, 40) for each in own.all))
    words = f"I found no batch, DAG or node called {clip(name, 60)}, in the queue"
    words += f" or in the last {duration(ctx.settings.history)}."
    return NotFound(
        words + (f" There {'is' if len(names) == 1 else 'are'} {listing(names)}." if names else ""), *own.notes
    )


def _about(asked: Invocation, found: Sequence[Match]) -> Invocation:
    clusters = [
        job
        for campaign, steps in found
        for job in (latest_tries(campaign, steps) if steps else campaign.runs[-1:] or campaign.clusters)
    ]
    name = listing([match.campaign.name for match in found])
    return asked.of(replace(asked.jobs, refs=_refs(clusters), name=name, names=()))


def _refs(clusters: Iterable[Job]) -> tuple[JobRef, ...]:
    return tuple(JobRef(job.id.cluster, None, f"{job.schedd.pool}/{job.schedd.name}") for job in clusters)


def _which(asked: Invocation, name: str, found: Sequence[Match]) -> Ambiguous:
    labels = [f"{clip(each.name, 20)} ({each.clusters[0].id.cluster})" for each, _ in found]
    asked = replace(asked, message="")
    buttons = [_about(asked, [match]).button(label) for match, label in zip(found, labels, strict=True)]
    return Ambiguous(
        f"{clip(name, 60)} fits {listing(labels)}. Which do you mean?",
        buttons=[*buttons[:_MOST_OFFERED], _about(asked, found).button(f"All {len(found)}")],
    )
