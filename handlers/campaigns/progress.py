"""progress and recent."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from handlers.campaigns.machines import asks_about_machines, failures_by_machine
from handlers.campaigns.questions import asks_about_reruns, first_lines
from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.ports.pool import LASTING, PoolError
from handlers.core.reply import Part, Refusal, Reply, headline, note, table, text
from handlers.diagnosis.progress import examined, progress_in
from handlers.diagnosis.why import why
from handlers.lookup.campaigns import Campaigns, campaigns_meant, ended_since, own_campaigns, standings
from handlers.present.progress import BY_CAUSE, brief_card, present_progress, result
from rules.campaigns.identity import Campaign, outcome
from rules.model import reruns
from rules.runs.records import Outcome
from rules.text.units import DAY, agree, clip, count, duration, read_duration

_MOST_CARDS, _MOST_LISTED = 4, 10
_STEPS = 8


def progress(ctx: Context, asked: Invocation) -> Reply:
    found = campaigns_meant(ctx, asked)
    meant = found.all if asked.jobs.refs or asked.jobs.name else _likeliest(found, asked, ctx.now)
    if not meant:
        return _nothing(ctx, found, ctx.settings.history, "is in the queue or has ended")
    if asks_about_machines(asked) and (by_machine := failures_by_machine(ctx, found.all, found.notes)):
        return by_machine
    if asks_about_reruns(asked):
        meant = _last_rerun(found.all) or meant
    if len(meant) > 1 and "slow" in asked.jobs.traits:  # a list of campaigns names no straggler
        return why(ctx, asked)
    if len(meant) > 1:
        return _listed(ctx, f"{count(len(meant), 'campaign')}, the newest first.", meant, found.notes)
    reply = _chart(ctx, meant[0]) if asked.arguments == "chart" else _told(ctx, asked, meant[0])
    return reply.plus(part for part in found.notes if part not in reply.all_parts)


def recent(ctx: Context, asked: Invocation) -> Reply:
    span = min(read_duration(asked.arguments) or DAY, ctx.settings.history)
    found = own_campaigns(ctx, asked, LASTING)
    if not (ended := ended_since(found.all, ctx.now - span)):
        return _nothing(ctx, found, span, "has ended")
    lead = f"{count(len(ended), 'campaign')} {agree(len(ended), 'has')} had jobs end in the last {duration(span)}."
    return _listed(ctx, lead, ended, found.notes)


def _told(ctx: Context, asked: Invocation, campaign: Campaign) -> Reply:
    found = progress_in(ctx, campaign)
    found = replace(found, answer=first_lines(ctx, asked, found))
    return present_progress(ctx, found, by_cause=asked.arguments == BY_CAUSE)


def _last_rerun(campaigns: Sequence[Campaign]) -> list[Campaign]:
    """The one in which jobs or a DAG were last run again."""
    tries = [
        (job.ad.number("QDate") or 0, each)
        for each in campaigns
        for job in (*each.runs[1:], *(job for job in each.clusters if reruns.OF_CLUSTER in job.ad))
    ]
    return [max(tries, key=lambda pair: pair[0])[1]] if tries else []


def _likeliest(found: Campaigns, asked: Invocation, now: float) -> Sequence[Campaign]:
    campaigns = [each for each in found.all if each.kind == "dag" and "dag" in asked.jobs.traits] or found.all
    active = [each for each in campaigns if each.is_active]
    if "latest" in asked.jobs.traits or not active:
        return campaigns[:1]
    lately = ended_since(campaigns, now - DAY) if active[1:] else []  # a list must not hide a DAG that has failed
    return [*active, *(each for each in lately if each.runs and outcome(each.runs[-1]) is Outcome.FAILED)]


def _nothing(ctx: Context, found: Campaigns, span: float, state: str) -> Reply:
    return Reply([headline(f"I found no job that {state} in the last {duration(span)}."), *found.notes])


def _listed(ctx: Context, lead: str, campaigns: Sequence[Campaign], notes: Sequence[Part]) -> Reply:
    counted, unread = standings(ctx, campaigns[:_MOST_LISTED])
    footer = [text(result(each)) for each in counted[_MOST_CARDS:]]
    footer += [note(f"And {len(campaigns) - _MOST_LISTED:,} older ones.")] if campaigns[_MOST_LISTED:] else []
    cards = [brief_card(ctx, each) for each in counted[:_MOST_CARDS]]
    jobs = counted[0].all_jobs if len(counted) == 1 else []
    return Reply([headline(lead)], jobs=jobs, cards=cards).plus([*footer, *dict.fromkeys([*notes, *unread])])


def _chart(ctx: Context, campaign: Campaign) -> Reply:
    now, unread = examined(ctx, campaign)
    start, end = campaign.submitted, ctx.now if now.is_going else now.ended_at
    done, failed = (sorted(job.left_at - start for job in now.of(state)) for state in ("done", "failed"))
    if not (done or failed):
        raise Refusal("None of its jobs has ended, so there is nothing to draw yet.")
    total = max(now.total, len(now.all_jobs))
    picture = b""
    if not ctx.in_terminal:
        with suppress(PoolError):
            picture = ctx.services.inspector.progress_chart(clip(campaign.name, 40), done, failed, total, end - start)
    steps = [(end - start) * step / _STEPS for step in range(1, _STEPS + 1)]
    rows = [[duration(at), *(sum(each <= at for each in own) for own in (done, failed))] for at in steps]
    shown = (
        Part("chart", "Jobs done and failed over time", content=picture)
        if picture
        else table([["after", "done", "failed"], *rows])
    )
    return Reply([headline(result(now)), shown, *unread.remarks])
