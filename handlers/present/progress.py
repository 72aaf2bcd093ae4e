"""A campaign in one phone screen: its counts, its end, and a card for each trouble."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from statistics import median

from handlers.core.context import Context
from handlers.core.invocation import Invocation, JobSelector, runs
from handlers.core.reply import Button, Card, Mark, Part, Reply, folded, headline, note, owner_only, quote, text
from handlers.lookup.campaigns import exactly, selector_for
from handlers.present.buttons import fix_buttons, rerun_button
from handlers.present.screen import is_crowded_by_buttons, within_a_screen
from rules.campaigns.estimate import FEWEST_DONE, Estimate
from rules.campaigns.identity import step_name
from rules.campaigns.runs import age, runs_of, suspect_machine
from rules.campaigns.sizing import enough_memory
from rules.campaigns.standing import Standing, State
from rules.model.edits import MEMORY
from rules.model.finding import Change, Finding
from rules.model.job import Job, Status
from rules.model.usage import Usage, hungriest
from rules.runs import exits
from rules.text.units import DAY, MINUTE, agree, clip, count, duration, listing, megabytes

BY_CAUSE = "by cause"
_MOST_CARDS = 5
_MOST_LISTED = 3
_LONGEST_NAME = 40


@dataclass(frozen=True)
class Progress:
    standing: Standing
    end: Estimate | str
    stopped: Sequence[Finding] = ()
    late: Sequence[Finding] = ()
    doubtful: Sequence[Finding] = ()  # of jobs that exited with 0
    of_scripts: Sequence[Finding] = ()  # nodes that failed though no job did
    limit: str = ""
    last_output: str = ""  # of the first that hangs
    remarks: Sequence[Part] = ()
    answer: Sequence[Part] = ()  # to a question that the counts do not answer


def result(standing: Standing, *, with_share: bool = False) -> str:
    """As in "skim: 189 of 300 done, 20 failed"."""
    campaign, counts = standing.campaign, standing.counts
    name = clip(campaign.name, _LONGEST_NAME)
    if campaign.is_of_workers:
        words = f"{name}: {counts['running']:,} of {standing.total:,} workers running"
    else:
        unit = {"dag": " nodes", "workflow": " jobs so far" if standing.is_going else " jobs"}.get(campaign.kind, "")
        verdict = " has failed" * standing.has_failed_as_a_dag
        is_known = with_share and campaign.kind != "workflow" and 0 < counts["done"] < standing.total
        percent = f" ({100 * counts['done'] // standing.total}%)" if is_known else ""
        share = (
            f": {counts['done']:,} of {standing.total:,}{unit} done{percent}"
            if standing.total
            else ", with no job so far" * standing.is_going
        )
        words = f"{name}{verdict}{share}"
    troubles: tuple[State, ...] = ("failed", "held")
    return ", ".join([words, *(f"{counts[state]:,} {state}" for state in troubles if counts[state])])


def remainder(standing: Standing) -> str:
    """The states that `result` leaves out."""
    to_come = "not materialized" if standing.campaign.kind != "dag" else "to come" if standing.is_going else "not run"
    words: dict[State, str] = {"running": "running", "idle": "idle", "to come": to_come}
    words |= {"cancelled": "removed by hand", "unseen": "that I have no record of"}
    if standing.campaign.is_of_workers:
        del words["running"]
    said = [f"{standing.counts[state]:,} {word}" for state, word in words.items() if standing.counts[state]]
    return f"{', '.join(said)}." if said else ""


def mark_of_campaign(standing: Standing) -> Mark:
    if standing.counts["failed"] or standing.counts["held"] or standing.has_failed_as_a_dag:
        return "warning" if standing.is_going else "stopped"
    return "running" if standing.counts["running"] else "waiting" if standing.is_going else "done"


def brief_card(ctx: Context, standing: Standing) -> Card:
    """For a list of campaigns."""
    ended = f"Ended {ctx.moment(standing.ended_at)}." if standing.ended_at and not standing.campaign.is_active else ""
    parts = [headline(result(standing)), note(f"{remainder(standing)} {ended}".strip())]
    button = Invocation("progress", selector_for(standing.campaign)).button("Progress" if standing.is_going else "More")
    return Card(parts, [button], mark_of_campaign(standing), standing.total)


def present_progress(ctx: Context, progress: Progress, *, by_cause: bool = False) -> Reply:
    """`by_cause` keeps each trouble's own buttons, even where they take more than a screen."""
    reply = within_a_screen(ctx, _MOST_CARDS, partial(_with_fewer_cards, _with_all_cards(ctx, progress), progress))
    if by_cause or len(reply.cards) < 2 or not is_crowded_by_buttons(ctx, reply):
        return reply
    selector = selector_for(progress.standing.campaign)
    buttons = [Invocation("rerun", selector).button("Rerun…")] if progress.standing.of("failed") else []
    buttons += [laggard_buttons(each.jobs)[0] for each in progress.late[:1]]
    buttons = [*buttons[:1], Invocation("progress", selector, BY_CAUSE).button("By cause")]
    return replace(reply, parts=reply.all_parts, cards=(), footer=(), buttons=buttons)


def _with_fewer_cards(reply: Reply, progress: Progress, most: int) -> Reply:
    """One card for late jobs always stays. The others become lines."""
    troubles = len(progress.stopped) + len(progress.doubtful)
    first, late = reply.cards[:troubles], reply.cards[troubles:]
    room = most - len(late[:1])
    rest = [*first[room:], *late[1:]]
    also = [replace(part, kind="note") for card in rest[:_MOST_LISTED] for part in card.parts if part.fold != "always"]
    also += [note(f"And {count(len(rest) - _MOST_LISTED, 'rarer cause')}.")] if rest[_MOST_LISTED:] else []
    return replace(reply, cards=[*first[:room], *late[:1]]).plus([*also, *progress.remarks])


def _with_all_cards(ctx: Context, progress: Progress) -> Reply:
    standing = progress.standing
    doubts = sum(len(each.jobs) for each in progress.doubtful) * ctx.in_private
    counts = result(standing, with_share=True) + f", {doubts:,} in doubt" * bool(doubts)
    lead = [
        *progress.answer,
        text(counts) if any(part.kind == "headline" for part in progress.answer) else headline(counts),
        text(" ".join(filter(None, [remainder(standing), *_times(ctx, progress)]))),
    ]
    lead += owner_only(text(each.summary) for each in progress.of_scripts[:2])
    lead += [note(progress.limit)] if progress.limit else []
    late = [late_card(ctx, each, "" if place else progress.last_output) for place, each in enumerate(progress.late)]
    stopped = [failure_card(ctx, each, standing.of("done")) for each in progress.stopped]
    doubtful = [_doubt_card(ctx, each) for each in progress.doubtful]
    selector = selector_for(standing.campaign)
    buttons = (
        [runs("Why it failed", "why", [standing.manager])]
        if standing.manager and standing.has_failed_as_a_dag and not stopped
        else []
    )
    if standing.counts["idle"] and not standing.counts["running"]:
        buttons.append(Invocation("why", replace(selector, states=(Status.IDLE,))).button("Why idle"))
    if len(standing.of("done", "failed")) >= FEWEST_DONE:
        buttons += [
            Invocation("progress", selector, "chart").button("Chart"),
            Invocation("usage", selector).button("Usage"),
        ]
    findings = [*progress.stopped, *progress.doubtful, *progress.late]
    jobs = [standing.manager] if standing.manager else standing.all_jobs
    mark = mark_of_campaign(standing)
    mark = "warning" if findings and mark != "stopped" else mark
    return Reply(lead, buttons, findings, jobs, cards=[*stopped, *doubtful, *late], mark=mark)


def _times(ctx: Context, progress: Progress) -> list[str]:
    standing, end = progress.standing, progress.end
    if standing.campaign.is_of_workers:
        return []
    times = [run.seconds for run in runs_of(standing.of("done"), ctx.now)]
    sentences = []
    if standing.is_going and isinstance(end, Estimate):
        sentences.append(_time_left(ctx, end, left_out(progress)))
    elif standing.is_going:
        sentences.append(f"No estimate of the end: {end}.")
    elif not standing.campaign.is_active and standing.ended_at:
        sentences.append(f"It ended {duration(ctx.now - standing.ended_at)} ago.")
    if len(times) > 1:
        sentences.append(f"A job takes {duration(median(times))}, the longest {duration(max(times))}.")
    return sentences


def left_out(progress: Progress) -> str:
    """What the estimate does not cover, to end its sentence."""
    hangs = any(each.cause == "job-stalled" for each in progress.late)
    apart = listing([word for word, some in (("held", progress.standing.counts["held"]), ("hung", hangs)) if some])
    return apart and f", without the {apart} ones"


def _time_left(ctx: Context, end: Estimate, apart: str) -> str:
    if end.is_open:
        is_worth_saying = end.soonest >= 5 * MINUTE
        least = f"Probably over {duration(end.soonest)} left{apart}. " * is_worth_saying
        return f"{least}No estimate of the end: {end.doubt}."
    left = f"About {duration(end.soonest)} to" if end.soonest >= 2 * MINUTE else "Under"
    by = f", so by {ctx.moment(ctx.now + end.latest)}" if 30 * MINUTE < end.latest < 6 * DAY else ""
    return f"{left} {duration(max(end.latest, 4 * MINUTE))} left{f' ({end.doubt})' if end.doubt else by}{apart}."


def failure_card(ctx: Context, finding: Finding, done: Sequence[Job] = ()) -> Card:
    jobs = finding.jobs
    is_held, for_memory = jobs[0].status is Status.HELD, finding.cause == "memory-exceeded"
    by_exit = f"{_subject(jobs)} {_how_they_ended(jobs)}"
    words = by_exit if finding.cause == "job-failed" else f"{_subject(jobs)} {_label(ctx, finding)}"
    facts = (" They are held." if jobs[1:] else " It is held.") * (is_held and "held" not in words.split())
    usages = (Usage(job.ad) for job in (hungriest(jobs) if for_memory else ()))
    peak, asked = max(((usage.memory or 0, usage.memory_request or 0) for usage in usages), default=(0, 0))
    if peak and asked:
        words += f": up to {megabytes(peak)} of {asked:,}"
    if suspect := suspect_machine(jobs, done):
        facts += f" {'All' if suspect[1] == len(jobs) else f'{suspect[1]:,}'} ran on {suspect[0]}."
    more = enough_memory(None, jobs) if for_memory and not is_held else 0
    buttons = fix_buttons(ctx, finding)[:1] if is_held else rerun_button(jobs, Change({MEMORY: more} if more else {}))
    parts = [text(f"{words}.{facts}"), *_for_the_terminal(ctx, finding)]
    if finding.owner_only:
        is_seen_by_others = ctx.place is not None and ctx.place.audience != "direct" and not ctx.in_terminal
        parts = [*owner_only(parts), *folded([text(f"{by_exit}.{facts}")] * is_seen_by_others, "stand-in")]
    return Card(parts, [*buttons, _why(finding)], "stopped", len(jobs))


def late_card(ctx: Context, finding: Finding, last_output: str = "") -> Card:
    output = owner_only([quote(last_output)] if last_output else [])
    jobs = finding.jobs
    hangs = finding.cause == "job-stalled"
    how = f"{agree(len(jobs), 'looks')} hung" if hangs else f"{agree(len(jobs), 'is')} slow"
    who = listing([job.id for job in jobs]) if len(jobs) <= 2 else f"{len(jobs):,}"
    words = f"{who} {how}: {duration(age(jobs[-1], ctx.now))}{' and more' * (len(jobs) > 2)}"
    words += ", with hardly any CPU now." if hangs else " so far."
    return Card([text(words), *output, *_for_the_terminal(ctx, finding)], laggard_buttons(jobs), "warning", len(jobs))


def laggard_buttons(jobs: Sequence[Job]) -> list[Button]:
    return [Invocation("restart", exactly(jobs)).button("Restart…"), runs("Last output", "tail", jobs[:1])]


def _doubt_card(ctx: Context, finding: Finding) -> Card:
    words = f"{_subject(finding.jobs)} exited with 0, but {_label(ctx, finding)}"
    ids = f": {listing(sorted(job.id for job in finding.jobs), 3)}" if len(finding.jobs) > 1 else ""
    named = exactly(finding.jobs)
    label = "Rerun…" if len(named.refs) == len(finding.jobs) else f"Rerun the first {len(named.refs)}…"
    again = Invocation("rerun", named).button(label)
    stderr = runs("Its stderr", "tail", finding.jobs[:1], "stderr")
    buttons = [replace(button, person=ctx.person.id) for button in (stderr, again)]
    return Card(
        owner_only([text(f"{words}{ids}."), *_for_the_terminal(ctx, finding)]), buttons, "warning", len(finding.jobs)
    )


def _subject(jobs: Sequence[Job]) -> str:
    names = list(dict.fromkeys(clip(step_name(job), 20) for job in jobs)) if step_name(jobs[0]) else [""]
    if all(names) and len(names) <= _MOST_LISTED:
        return listing(names)
    return str(jobs[0].id) if len(jobs) == 1 else f"{len(jobs):,}"


def _label(ctx: Context, finding: Finding) -> str:
    hedge = {"sure": "", "likely": "probably ", "guess": "perhaps "}[finding.confidence]
    if finding.title.startswith("failed "):  # it says more than its cause
        return hedge + finding.title
    return hedge + (ctx.rulebook.cause(finding.cause).label or f"had this: {finding.title}")


def _how_they_ended(jobs: Sequence[Job]) -> str:
    code, *others = {exits.way_of_ending(job)[0] for job in jobs}
    return f"failed with exit code {code[0]}" if code and code[0] is not None and not others else "failed"


def _why(finding: Finding) -> Button:
    """A few of the jobs tell the cause."""
    return Invocation("why", JobSelector.of(finding.jobs[:20])).button("Why")


def _for_the_terminal(ctx: Context, finding: Finding) -> list[Part]:
    """In chat this is behind a button."""
    return folded([note(finding.summary)]) if ctx.in_terminal else []
