"""Findings as an answer that fits a phone's screen."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.reply import Button, Part, Reply, code, headline, link, note, owner_only, quote, says, text
from handlers.language.job_words import naming
from handlers.present.buttons import fix_buttons
from handlers.present.deadlines import deadline_sentence
from rules.model.finding import Finding
from rules.model.job import Job, Status
from rules.runs import exits
from rules.text.units import agree, clusters_named, count, duration, listing

_MOST_IN_FULL = 2
_MOST_IN_DETAIL = 5
_MANY_CAUSES = 4  # beyond this, the list of them leaves room for only one in full
_MOST_LISTED = 8
_MOST_WHY_BUTTONS = 4
_MOST_COMMAND_LINES = 8
_HEDGES = {"sure": "", "likely": "Probably: ", "guess": "A guess: "}


def present(ctx: Context, findings: Sequence[Finding], *, in_detail: bool = False, timed: bool = True) -> Reply:
    """The first few in full, and a line for each of the rest. With `timed`, each says when a policy will hit it."""
    told = without_twins(findings) if ctx.in_terminal or (ctx.place and ctx.place.audience == "direct") else findings
    most = _MOST_IN_DETAIL if in_detail else _MOST_IN_FULL
    if not in_detail and len(_one_for_each_job(told)) > _MANY_CAUSES and not told[0].owner_only:
        most = 1
    shown, rest = told[:most], _one_for_each_job(told[most:])
    parts: list[Part] = []
    placed: set[object] = set()
    for finding in shown:
        first = finding.jobs[0].key if finding.jobs else None
        parts += finding_parts(ctx, finding, in_detail=in_detail, placed=first in placed, timed=timed)
        placed.add(first)
    buttons = _fixes(ctx, shown)
    buttons += [button for finding in rest[:_MOST_WHY_BUTTONS] for button in why_button(finding)]
    for finding in rest[:_MOST_LISTED]:
        line = [text(f"Also: {one_line(finding)}")]
        parts += owner_only(line) if finding.owner_only else line
    if len(rest) > _MOST_LISTED:
        parts.append(note(f"And {count(len(rest) - _MOST_LISTED, 'rarer cause')}."))
    return Reply(parts, buttons, findings, [job for finding in findings for job in finding.jobs])


def _fixes(ctx: Context, findings: Sequence[Finding]) -> list[Button]:
    buttons_of = named_fix_buttons if _of_different_jobs(findings) else fix_buttons
    return [button for finding in findings for button in buttons_of(ctx, finding)]


def _of_different_jobs(findings: Sequence[Finding]) -> bool:
    return len({finding.jobs[0].key for finding in findings if finding.jobs}) > 1


def with_buttons_named(ctx: Context, reply: Reply) -> Reply:
    """For an answer put together from several, whose buttons did not have to say which jobs they meant."""
    buttons = list(reply.buttons)
    for finding in reply.findings if _of_different_jobs(reply.findings) else ():
        for plain in fix_buttons(ctx, finding):
            if plain in buttons:
                buttons[buttons.index(plain)] = _named(plain, finding)
    return replace(reply, buttons=buttons)


def named_fix_buttons(ctx: Context, finding: Finding) -> list[Button]:
    return [_named(each, finding) for each in fix_buttons(ctx, finding)]


def _named(button: Button, finding: Finding) -> Button:
    """The jobs come last, since a phone cuts a long label short."""
    more = f" and {len(finding.jobs) - 1:,} more" if len(finding.jobs) > 1 else ""
    return replace(button, label=f"{button.label} ({finding.jobs[0].id}{more})")


def without_twins(findings: Sequence[Finding]) -> list[Finding]:
    """A cause can come twice, for the owner and for a channel. In private they are told as one."""
    told: list[Finding] = []
    for finding in findings:
        last = told[-1] if told else finding
        twin = last.cause == finding.cause and [job.key for job in last.jobs[:1]] == [
            job.key for job in finding.jobs[:1]
        ]
        if twin and last.owner_only and not finding.owner_only and len(last.jobs) == len(finding.jobs):
            told[-1] = replace(last, evidence=tuple(dict.fromkeys([*finding.evidence, *last.evidence])))
        else:
            told.append(finding)
    return told


def _one_for_each_job(findings: Sequence[Finding]) -> list[Finding]:
    """Of several findings for the same jobs, the first that anyone may see."""
    chosen: dict[object, Finding] = {}
    for index, finding in enumerate(findings):
        key = (finding.jobs[0].key, len(finding.jobs)) if finding.jobs and finding.jobs[0].is_live else index
        if key not in chosen or (chosen[key].owner_only and not finding.owner_only):
            chosen[key] = finding
    return list(chosen.values())


def why_button(finding: Finding) -> list[Button]:
    first = naming(finding.jobs[:1])
    return [says(f"Why {finding.jobs[0].id}", f"why {first}")] if first else []


def finding_parts(
    ctx: Context, finding: Finding, *, in_detail: bool = False, placed: bool = False, timed: bool = True
) -> list[Part]:
    """`placed` if an earlier finding has said where these jobs are."""
    summary = _HEDGES[finding.confidence] + finding.summary
    lead = [headline(one_line(finding)), text(summary)] if len(finding.jobs) > 1 else [headline(summary)]
    body = [quote("\n".join(finding.evidence))] if finding.evidence else []
    body += _advice(finding, in_detail)
    body += [link(each.label, each.url) for each in finding.links]
    if finding.owner_only:
        lead, body = owner_only(lead), owner_only(body)
    if placed or not (finding.jobs and finding.jobs[0].is_live):
        return [*lead, *body]
    # This stays public, so that a channel learns at least the job's state.
    where = whereabouts(ctx, finding.jobs[0], named=finding.owner_only)
    deadline = deadline_sentence(ctx, finding.jobs) if timed else ""
    return [*lead, note(f"{where} {deadline}".strip()), *body]


def _advice(finding: Finding, in_detail: bool) -> list[Part]:
    words = " ".join([finding.check, *finding.advice]).strip()
    return [text(words)] * bool(words) + _commands(finding, in_detail)


def without_advice(ctx: Context, reply: Reply, finding: Finding) -> Reply:
    """The answer without what it says to do about one of its findings."""
    parts = [*_advice(finding, in_detail=False), *_advice(finding, in_detail=True)]
    buttons = [form for plain in fix_buttons(ctx, finding) for form in (plain, _named(plain, finding))]
    return replace(
        reply,
        parts=[part for part in reply.parts if part not in parts],
        buttons=[button for button in reply.buttons if button not in buttons],
    )


def _commands(finding: Finding, in_detail: bool) -> list[Part]:
    lines: list[str] = []
    for fix in finding.fixes:
        more = [f"# {' '.join(fix.label.split())}", *fix.commands] if fix.commands else []
        if lines and not in_detail and len(lines + more) > _MOST_COMMAND_LINES:
            return [code(*lines), note("Details has the commands for the other fixes.")]
        lines += more
    return [code(*lines)] if lines else []


def one_line(finding: Finding) -> str:
    title = finding.title + {"sure": "", "likely": ", probably", "guess": ", at a guess"}[finding.confidence]
    return f"{name_jobs(finding.jobs)}: {title}" if finding.jobs else title


def name_jobs(jobs: Sequence[Job]) -> str:
    if len(jobs) <= 3:
        return listing(sorted(job.id for job in jobs))
    return f"{count(len(jobs), 'job')} of {clusters_named(job.id.cluster for job in jobs)}"


def states(jobs: Sequence[Job]) -> str:
    counts = Counter(map(exits.state_of, jobs))
    return listing([f"{number:,} {state}" for state, number in counts.most_common()], len(counts))


def they_are(jobs: Sequence[Job]) -> str:
    return f"{name_jobs(jobs)} {agree(len(jobs), 'is')}"


def now_for(ctx: Context, job: Job) -> float:
    """A pasted ad is judged as of when it was printed."""
    return ctx.now if job.is_live else job.ad.number("ServerTime") or ctx.now


def whereabouts(ctx: Context, job: Job, *, named: bool = False) -> str:
    since = job.left_at if job.status is Status.REMOVED else job.entered_at
    age = duration(ctx.now - since) if since else ""
    whose = f" ({job.owner}'s job)" if ctx.staff and job.owner and not ctx.owns(job) else ""
    state, place = job.status.word, f"on {job.schedd.name}{whose}"
    if job.status not in (Status.HELD, Status.REMOVED, Status.COMPLETED):
        return f"{f'{job.id} has been {state}' if named else state.capitalize()}{age and f' for {age}'} {place}."
    if named and job.status is Status.COMPLETED and (failure := exits.outcome(job.ad)):
        return f"{job.id} {exits.how_it_ended(*failure)} {place}{age and f', {age} ago'}."
    state = "ended" if job.status is Status.COMPLETED else state
    return f"{f'{job.id} was {state}' if named else state.capitalize()}{age and f' {age} ago'} {place}."
