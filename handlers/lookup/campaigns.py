"""Finds a person's campaigns, by name or by one of their jobs, and the jobs that they are made of."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from operator import attrgetter

from handlers.core.context import Context
from handlers.core.invocation import Invocation, JobRef, JobSelector
from handlers.core.ports.pool import WAITING, Found, Gap, Selection
from handlers.core.reply import Ambiguous, NotFound, Part, Refusal
from handlers.lookup import proxy_expiry, routed
from handlers.lookup.ads import brief_attributes
from handlers.lookup.clusters import made_so_far
from handlers.lookup.locate import MOST_FROM_HISTORY, Located, gap_notes, locate, refs_of, schedds_called
from handlers.lookup.owned import accounts_meant
from rules.campaigns import identity, runs, sizing, standing
from rules.campaigns.identity import (
    AtHand,
    Campaign,
    Cluster,
    campaigns_of,
    cluster_of,
    firsts_of_clusters,
    latest_tries,
)
from rules.campaigns.names import Match, matches
from rules.campaigns.standing import Standing, standing_of
from rules.model import reruns
from rules.model.job import Account, Ad, Job, JobId, Schedd, Status, Value, by_schedd, present_in
from rules.model.sorting import grouped
from rules.runs import exits, records
from rules.text.units import clip, duration, listing

_TO_COUNT = (
    *(*standing.ATTRIBUTES, *reruns.ATTRIBUTES, *exits.ATTRIBUTES),
    *("Owner", "User", "EnteredCurrentStatus", "RemoveReason", "NumJobStarts", "DAGManJobId", "JobUniverse", "Cmd"),
)
# One listing with these serves every question about a person's jobs.
ATTRIBUTES = (
    *(*_TO_COUNT, *identity.OF_QUEUED, *runs.ATTRIBUTES, *sizing.ATTRIBUTES),
    *(*proxy_expiry.ATTRIBUTES, "Out", "Err", "Iwd", "StreamOut", "ShouldTransferFiles"),
)
_MOST_OFFERED = 5
_MOST_IN_A_BUTTON = 200


@dataclass(frozen=True)
class Campaigns:
    all: Sequence[Campaign]  # those in the queue first, and then the newest
    notes: Sequence[Part] = ()


def campaigns_of_accounts(
    ctx: Context, accounts: Sequence[Account], on: Sequence[Schedd] | None = None, settled: Sequence[Status] = WAITING
) -> Campaigns:
    selection = Selection(accounts=accounts)
    found = ctx.pool.listing(selection, [*brief_attributes(ctx), *ATTRIBUTES], on=on, settled=settled)
    if not found.answered:
        raise Refusal("I could not look at any queue.", *gap_notes(found.gaps))
    queued = routed.real_work(found.jobs)
    if ctx.in_terminal:  # where each look at history is a scan, so the first brings the jobs too
        since, wanted = ctx.now - ctx.settings.history, _recorded(ctx, [*brief_attributes(ctx), *ATTRIBUTES])
        past = ctx.pool.history(selection, wanted, on=found.answered, since=since)
        gone, gaps = [job for job in past.jobs if "RoutedFromJobId" not in job.ad], past.gaps
        campaigns = campaigns_of([*firsts_of_clusters(queued), *gone], AtHand(queued, past.jobs))
    else:
        gone, gaps = _finished_clusters(ctx, [selection], found.answered, found.read_at)
        campaigns = campaigns_of([*firsts_of_clusters(queued), *gone], AtHand(queued, None, found.read_at))
    return Campaigns([each for each in campaigns if ctx.may_see(each.clusters[0])], gap_notes([*found.gaps, *gaps]))


def newest_campaigns(ctx: Context, located: Located, most: int) -> tuple[Campaigns, int]:
    """Of those that the jobs belong to, and how many more there are. The jobs need ATTRIBUTES."""
    every = campaigns_of(firsts := firsts_of_clusters(located.jobs))
    shown = [job for each in every[:most] for job in each.clusters]
    theirs = Selection(accounts=list({job.account for job in shown}))
    names = [each.name for each in every[:most] if each.kind == "batch"]
    unnamed = [each.clusters[0].id.cluster for each in every[:most] if each.kind == "cluster"]
    is_plain = len(names) + len(unnamed) == len(every[:most]) and not present_in(shown, reruns.OF_CLUSTER)
    kin: dict[str, Sequence[Value]] = {"JobBatchName": names, reruns.OF_CLUSTER: unnamed}
    selections = [replace(theirs, where={name: own}) for name, own in kin.items() if own] if is_plain else [theirs]
    gone, gaps = _finished_clusters(ctx, selections, sorted({job.schedd for job in shown}), located.read_at)
    clusters, queued = set(map(cluster_of, shown)), [job for job in located.jobs if job.in_queue]
    around = campaigns_of([*(shown if is_plain else firsts), *gone], AtHand(queued, None, located.read_at))
    own = [each for each in around if not clusters.isdisjoint(map(cluster_of, each.clusters))]
    return Campaigns(own, gap_notes(gaps)), len(every[most:])


def _finished_clusters(
    ctx: Context, selections: Sequence[Selection], on: Sequence[Schedd], after: float
) -> tuple[list[Job], Sequence[Gap]]:
    """A stand-in for each, with identity.OF_FINISHED. The latest comes first."""
    by, gone, gaps = ["ClusterId", "RoutedFromJobId", *identity.OF_FINISHED], [], list[Gap]()
    for selection in selections:
        past = ctx.pool.tally_history(selection, by, on=on, since=ctx.now - ctx.settings.history, after=after)
        gaps += past.gaps
        for tally in past.tallies:
            values = {name: value for name, value in tally.values.items() if value is not None}
            if "RoutedFromJobId" not in values:
                ad = Ad(values | {"JobFinishedHookDone": tally.last})
                gone.append(Job(tally.schedd, JobId(ad.integer("ClusterId") or 0, 0), ad, in_queue=False, partial=True))
    return sorted(gone, key=lambda job: -job.left_at), gaps


def own_campaigns(ctx: Context, asked: Invocation, settled: tuple[Status, ...] = WAITING) -> Campaigns:
    """Of the asker, or of the user who is named."""
    on = None if asked.jobs.may_be_a_machine else schedds_called(ctx, asked.jobs.schedd)
    return ctx.once(campaigns_of_accounts, tuple(accounts_meant(ctx, asked)), on and tuple(on), settled)


def campaigns_meant(ctx: Context, asked: Invocation) -> Campaigns:
    """Those that are named, that the named jobs belong to, or that the conversation is about. Else all of one's own."""
    meant = asked.jobs
    if meant.name and not meant.refs:
        own = own_campaigns(ctx, asked)
        if found := matches(own.all, meant.name, may_read=ctx.may_read):
            return replace(own, all=[match.campaign for match in found])
        raise no_such_name(ctx, meant.name, own)
    if not meant.refs and (meant.mine or meant.user or not ctx.topic):
        return own_campaigns(ctx, asked)
    named = _of_jobs(ctx, asked)
    if "dag" in meant.traits and not meant.refs and ctx.own_accounts and all(each.kind != "dag" for each in named.all):
        return own_campaigns(ctx, asked)  # "the DAG" is not the batch that was last spoken of
    return named


def _of_jobs(ctx: Context, asked: Invocation) -> Campaigns:
    meant = asked.jobs
    refs = refs_of(ctx, asked)
    if (ctx.own_accounts or meant.user) and (around := _around(own := own_campaigns(ctx, asked), refs)):
        return replace(own, all=around)
    jobs = locate(ctx, asked.of(JobSelector(tuple(refs[:20]))), attributes=["Owner", "User"], settled=WAITING).jobs
    owners, clusters = list({job.account for job in jobs}), set(map(cluster_of, jobs))
    own = campaigns_of_accounts(ctx, owners)
    around = [each for each in own.all if any(cluster_of(job) in clusters for job in each.clusters)]
    return replace(own, all=around or campaigns_of(jobs))


def _around(own: Campaigns, refs: Sequence[JobRef]) -> list[Campaign]:
    """Nothing unless each is a whole cluster, and exactly one of these."""
    places = grouped(((job, each) for each in own.all for job in each.clusters), lambda pair: pair[0].id.cluster)
    found = [
        [each for job, each in places.get(ref.cluster, ()) if ref.schedd in ("", f"{job.key.pool}/{job.key.schedd}")]
        for ref in refs
    ]
    if any(ref.proc is not None for ref in refs) or any(len(each) != 1 for each in found):
        return []
    chosen = {id(each) for [each] in found}
    return [each for each in own.all if id(each) in chosen]


def ended_since(campaigns: Sequence[Campaign], when: float) -> list[Campaign]:
    """Those of which a job has left the queue since then, the latest first."""
    return sorted((each for each in campaigns if each.last_left > when), key=lambda each: -each.last_left)


def jobs_of(ctx: Context, campaign: Campaign) -> Located:
    """The latest try of each of its jobs, with ATTRIBUTES. A DAG's latest manager is among them."""
    [jobs], notes = _jobs_of_each(ctx, [campaign], [*brief_attributes(ctx), *ATTRIBUTES])
    return Located(jobs, notes)


def standings(
    ctx: Context, campaigns: Sequence[Campaign], also: Sequence[str] = ()
) -> tuple[list[Standing], list[Part]]:
    """With just enough of each job to count it."""
    jobs, notes = _jobs_of_each(ctx, campaigns, [*_TO_COUNT, *also])
    return [*map(standing_of, campaigns, jobs)], notes


def _jobs_of_each(
    ctx: Context, campaigns: Sequence[Campaign], wanted: Sequence[str]
) -> tuple[list[list[Job]], list[Part]]:
    at_hand = campaigns[0].at_hand if campaigns else AtHand()
    by_cluster: dict[Cluster, list[Job]] = {}
    gaps: list[Gap] = []
    for schedd, own in by_schedd(job for each in campaigns for job in each.clusters).items():
        clusters, queued = {job.id.cluster for job in own}, Found()
        if at_hand.queued is not None:
            queued = _among(at_hand.queued, schedd, clusters)
        elif active := [job.id.cluster for job in own if job.in_queue]:
            queued = ctx.pool.queue(Selection(clusters=active), wanted, on=[schedd])
        past, sizes = Found(), Counter(job.id.cluster for job in queued.jobs)
        if at_hand.finished is not None:
            past = _among(at_hand.finished, schedd, clusters)
        elif not all(0 < made_so_far(job) == sizes[job.id.cluster] for job in own):
            selection = Selection(clusters=sorted(clusters), accounts=list({job.account for job in own}))
            since = max(min(each.submitted for each in campaigns) - 1, ctx.now - ctx.settings.history)
            past = ctx.pool.history(
                selection,
                _recorded(ctx, wanted),
                on=[schedd],
                since=since,
                limit=MOST_FROM_HISTORY,
                after=at_hand.read_at,
            )
        gaps += [*queued.gaps, *past.gaps]
        distinct = {job.id: job for job in (*queued.jobs, *past.jobs)}.values()
        by_cluster |= {(schedd, number): each for number, each in grouped(distinct, attrgetter("id.cluster")).items()}
    members = [[job for first in each.clusters for job in by_cluster.get(cluster_of(first), ())] for each in campaigns]
    return [*map(latest_tries, campaigns, members)], gap_notes(gaps)


def _among(jobs: Sequence[Job], schedd: Schedd, clusters: set[int]) -> Found:
    place = schedd.pool, schedd.name
    return Found([job for job in jobs if job.id.cluster in clusters and job.key[:2] == place])


def _recorded(ctx: Context, attributes: Sequence[str]) -> list[str]:
    kept = {name.lower() for name in records.kept(brief_attributes(ctx))}
    return [name for name in (*attributes, records.OUTCOME, records.WORKFLOW_RUN) if name.lower() in kept]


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
    try:
        own = own_campaigns(ctx, asked)
    except Refusal:
        if certain or meant.name:
            raise
        return asked  # a word that may be a name is not worth the answer
    for name in [meant.name] if meant.name and certain else dict.fromkeys(filter(None, (meant.name, *guesses))):
        if found := matches(own.all, name, loosely=name == meant.name, may_read=ctx.may_read):
            for other in meant.names if not certain and f"{name} and " in asked.message.lower() else ():
                more = matches(own.all, other, loosely=False, may_read=ctx.may_read)  # "calib and reco"
                found += [match for match in more if all(match.campaign is not each.campaign for each in found)]
            found = [match for match in found if match.campaign.is_active or not certain] or found
            if certain and len(found) > 1 and not _says_all_of(asked, name):
                raise _which(asked, name, found)
            return _about(asked, found)
    if meant.name and certain:
        raise no_such_name(ctx, meant.name, own)
    return asked


def _says_all_of(asked: Invocation, name: str) -> bool:
    """As in "all the signal jobs", but not in "kill signal, they all crash"."""
    before, found, _ = asked.message.lower().partition(name.lower())
    words = [word for word in before.split() if word not in ("of", "the", "my")]
    return bool(found and words) and words[-1] in ("all", "both", "every")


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
