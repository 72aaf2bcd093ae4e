"""A diagnosis as a headline and a card for each cause, which together fit a phone's screen."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.diagnosis import Diagnosis
from handlers.core.invocation import runs
from handlers.core.reply import (
    Button,
    Card,
    Mark,
    Part,
    Reply,
    code,
    folded,
    headline,
    link,
    note,
    owner_only,
    quote,
    spare,
    text,
)
from handlers.present.buttons import fix_buttons, has_button
from handlers.present.deadlines import deadline_sentence
from handlers.present.jobs import batch_names, mark_of, name_by_batch, states, whereabouts
from handlers.present.screen import within_a_screen
from handlers.send.delivery import retimed, shown
from rules.model.codes import HoldCode
from rules.model.finding import Finding, Fix
from rules.model.holders import holder_in
from rules.model.job import Job
from rules.model.sorting import grouped
from rules.runs import exits
from rules.text.units import clip, count

_MOST_CARDS, _MOST_CARDS_IN_DETAIL = 3, 5
_MOST_LISTED = 8
_MOST_SPELLED_OUT = 500  # jobs in the commands of a fix that has a button. Its preview has them for any number
_ADVICE_AT_ONCE = 130  # characters, which are three lines
_CRUX_AT_MOST = 75
_LEAD_IN = re.compile(r"\b(?:Details|Error(?: from \S+)?): (?=.)")
_TELLS_WHAT_TO_DO = re.compile(r"[.;:] +(?:Please|Use|Set|Try|Request|Resubmit|Increase)\b", re.IGNORECASE)
_OF_A_SUBMIT_FILE = "check-"
_HEADLINE_AT_MOST = 130
_HEDGES = {"sure": "", "likely": "Probably: ", "guess": "A guess: "}
_ALL_ARE = {"held": "are held", "idle": "are idle", "removed": "were removed", "failed": "failed"}

Naming = Callable[[Finding], str]
Story = Sequence[Finding]  # of one trouble: the findings for the same jobs, and then those for others with that cause


def present(ctx: Context, diagnosis: Diagnosis, *, in_detail: bool = False) -> Reply:
    stories = _stories(ctx, without_twins(diagnosis.findings) if ctx.in_private else diagnosis.findings)
    jobs = [job for story in stories for job in _jobs_of(story)]
    lead, naming = list(diagnosis.lead), one_line
    is_a_list = len(stories) > 1 and all(story[0].jobs for story in stories)
    if is_a_list and not any(part.kind == "headline" for part in lead):
        batch = _only_batch(jobs)
        lead.insert(0, headline(_overall(jobs, batch, len(stories))))
        naming = _without_batch if batch else one_line
    most = _MOST_CARDS_IN_DETAIL if in_detail else _MOST_CARDS
    is_alone = not (is_a_list or diagnosis.untroubled)
    cards = [_card(ctx, story, diagnosis, naming, is_alone=is_alone) for story in stories[:most]]
    remarks = list(diagnosis.remarks)
    if is_a_list:
        lead.append(note(deadline_sentence(ctx, [*jobs, *diagnosis.untroubled], diagnosis.deadlines)))
    else:
        remarks += _deadline_of_the_untroubled(ctx, diagnosis)
        # A paste leads with its root cause, in full. Each mistake in a submit file needs its own fix.
        cards = [
            card.unfolded("crowded") if place == 0 or story[0].rule.startswith(_OF_A_SUBMIT_FILE) else card
            for place, (card, story) in enumerate(zip(cards, stories, strict=False))
        ]

    def with_cards(number: int) -> Reply:
        rest = [_public(story) for story in stories[number:]]
        also = [part for each in rest[:_MOST_LISTED] for part in _as_private_as(each, [text(f"Also: {naming(each)}")])]
        also += [note(f"And {count(len(rest) - _MOST_LISTED, 'rarer cause')}.")] if rest[_MOST_LISTED:] else []
        buttons = [*_why_the_rest(rest[:_MOST_LISTED]), *diagnosis.buttons]
        told = [*diagnosis.notices, *(card.unfolded() if in_detail else card for card in cards[:number])]
        reply = Reply(lead, buttons, diagnosis.findings, jobs, cards=told, mark=told[0].mark if told else "")
        return reply.plus([*also, *remarks])

    return within_a_screen(ctx, most, with_cards) if is_a_list and not in_detail else with_cards(most)


def _deadline_of_the_untroubled(ctx: Context, diagnosis: Diagnosis) -> list[Part]:
    jobs = diagnosis.untroubled
    if not (sentence := deadline_sentence(ctx, jobs, diagnosis.deadlines)):
        return []
    which = "Of the other jobs" if jobs[1:] else f"As for {jobs[0].id}"
    return [note(f"{which}: {sentence}" if diagnosis.findings else sentence)]


def _stories(ctx: Context, findings: Sequence[Finding]) -> list[Story]:
    """The commonest first, and jobs that only wait their turn last."""
    chains = grouped(enumerate(findings), lambda each: each[1].jobs[0].key if each[1].jobs else each[0]).values()
    alike = grouped(([finding for _, finding in chain] for chain in chains), lambda chain: _kind(chain[0])).values()
    stories = [[finding for chain in own for finding in chain] for own in alike]
    if all(story[0].jobs and story[0].jobs[0].is_live for story in stories):
        stories.sort(key=lambda story: (ctx.rulebook.cause(story[0].cause).state == "queuing", -len(_jobs_of(story))))
    return list(stories)


def _kind(finding: Finding) -> object:
    return finding.cause, finding.title, finding.jobs[0].status if finding.jobs else finding.summary


def _jobs_of(story: Story) -> Sequence[Job]:
    return story[0].jobs if len(story) == 1 else list({job.key: job for each in story for job in each.jobs}.values())


def _public(story: Story) -> Finding:
    return replace(next((each for each in story if not each.owner_only), story[0]), jobs=tuple(_jobs_of(story)))


def _only_batch(jobs: Sequence[Job]) -> str:
    name = jobs[0].ad.get("JobBatchName")
    return batch_names(jobs[:1]) if all(job.ad.get("JobBatchName") == name for job in jobs) else ""


def _overall(jobs: Sequence[Job], batch: str, reasons: int) -> str:
    which = count(len(jobs), "job") + (batch and f" of {batch}")
    first, *others = exits.states_of(jobs)
    if not others and first in _ALL_ARE:
        return f"{which} {_ALL_ARE[first]}, for {reasons} reasons."
    return f"{which}: {states(jobs)}."


def _card(ctx: Context, story: Story, diagnosis: Diagnosis, naming: Naming, *, is_alone: bool) -> Card:
    jobs, first = _jobs_of(story), story[0].jobs[:1]
    chain = [each for each in story if [job.key for job in each.jobs[:1]] == [job.key for job in first]]
    lead = max(chain, key=lambda finding: len(finding.jobs))
    head, body = _told(ctx, lead, jobs, naming)
    stand_in = next((each for each in chain if not each.owner_only), None) if lead.owner_only else None
    parts = _as_private_as(lead, head)
    if first and first[0].is_live:  # this stays public, so that a channel learns at least the job's state
        is_named = str(first[0].id) in lead.summary or len(jobs) > 1
        is_all_a_channel_sees = lead.owner_only and not stand_in
        where = whereabouts(ctx, first[0], named=is_all_a_channel_sees or not is_named)
        deadline = deadline_sentence(ctx, jobs, diagnosis.deadlines, are_all=is_alone)
        place = [note(f"{where} {deadline}".strip())]
        parts += (
            place
            if is_all_a_channel_sees
            else folded(
                spare(place, retimed(deadline, ctx.times, ctx.now, dates=False)) if is_named else place, "crowded"
            )
        )
    parts += _as_private_as(lead, body)
    for other in (each for each in story if each is not lead):
        head, body = _told(ctx, other, jobs if other is stand_in else other.jobs, naming)
        if other is stand_in:
            parts += [part if part.fold == "always" else replace(part, fold="stand-in") for part in (*head, *body)]
        elif other is chain[0]:  # what lies behind the trouble of one of the jobs
            parts += _as_private_as(other, [text(_HEDGES[other.confidence] + other.summary), *folded(body)])
        else:
            parts += _as_private_as(other, folded([*head, *body]))
    buttons = [button for each in chain for button in fix_buttons(ctx, each)]
    buttons += [button for each in story if each not in chain for button in why_button(each)]
    unique = list({button.label: button for button in reversed(buttons)}.values())[::-1]
    return Card(parts, unique, _mark(ctx, lead), len(jobs), "" if lead.owner_only else _title(lead))


def _mark(ctx: Context, finding: Finding) -> Mark:
    cause = ctx.rulebook.cause(finding.cause)
    if cause.chain == "healthy":
        return "done"
    if cause.state in ("queuing", "parked"):
        return "waiting"
    return "warning" if mark_of(finding.jobs[:1]) == "running" else "stopped"


def _as_private_as(finding: Finding, parts: list[Part]) -> list[Part]:
    return owner_only(parts) if finding.owner_only else parts


def _told(ctx: Context, finding: Finding, jobs: Sequence[Job], naming: Naming) -> tuple[list[Part], list[Part]]:
    """The cause, and then its evidence and what to do."""
    summary = _HEDGES[finding.confidence] + finding.summary
    if len(jobs) > 1:
        head = [headline(naming(replace(finding, jobs=tuple(jobs)))), text(finding.summary)]  # the title has the hedge
    else:
        first, rest = _split(summary, _HEADLINE_AT_MOST)
        second, rest = _split(rest, _HEADLINE_AT_MOST)
        head = [headline(f"{name} · {first}" if (name := batch_names(jobs)) else first)]
        head += [part for part in (*spare([text(second)]), *folded([text(rest)])) if part.text]
    evidence = [quote("\n".join(finding.evidence))]
    links = [link(each.label, each.url) for each in finding.links]
    holders = (holder_in(job.ad.text("HoldReason")) for job in finding.jobs[:1])
    # Where the rules cannot say why, or a person gave a reason, or the site its own fix, those words are the answer.
    is_why = (
        finding.cause == "unknown"
        or finding.shows_text
        or (not finding.fixes and any(map(_site_advises, finding.jobs[:1])))
        or any(holder and holder.why not in summary for holder in holders)
    )
    evidence = spare(evidence, _crux_of("".join(finding.evidence[:1]))) if is_why else folded(evidence)
    return head, [*evidence, *what_to_do(ctx, finding), *folded(spare(links), "crowded")]


def _site_advises(job: Job) -> bool:
    return job.hold_code == HoldCode.SYSTEM_POLICY and bool(_TELLS_WHAT_TO_DO.search(job.ad.text("HoldReason")))


def what_to_do(ctx: Context, finding: Finding) -> list[Part]:
    """At once: what no button does, and as much of the advice as is needed beside the first fix."""
    are_many = len(finding.jobs) > _MOST_SPELLED_OUT and not ctx.in_terminal
    fixes = [fix for fix in finding.fixes if (are_many and fix.change) or fix.commands]
    by_hand = fixes[:1] if fixes and not has_button(ctx, fixes[0], finding.jobs) else []
    others = [fix for fix in fixes[len(by_hand) :] if not (are_many and has_button(ctx, fix, finding.jobs))]
    is_live = any(job.is_live for job in finding.jobs[:1])
    says_it_all = is_live and bool(by_hand or (fixes and fixes[0].change and fixes[0].change.edits))
    site_notes = [line for line in finding.advice if line in ctx.rulebook.site.notes.values()]
    advice = " ".join(line for line in finding.advice if line not in site_notes)
    room = 0 if says_it_all or (is_live and finding.check) else _ADVICE_AT_ONCE if is_live else len(advice)
    first, rest = _split(advice, room)
    steps = " ".join(filter(None, ["" if by_hand else finding.check, first]))
    at_once = spare(
        [text(" ".join([steps, *site_notes]).strip())], " ".join([_split(steps, 1)[0], *site_notes]).strip()
    )
    rest = f"{finding.check} {rest}".strip() if by_hand else rest
    return [
        *folded(at_once, "crowded"),
        *folded([text(rest)]),
        *folded(spare([_commands(by_hand)], "".join(map(_without_commands, by_hand))), "crowded"),
        *folded([_commands(others)]),
    ]


def _split(words: str, room: int) -> tuple[str, str]:
    """Whole sentences that fit the room, and at least one if there is any room."""
    ends = [match.start() for match in re.finditer(r"(?<=[.?]) (?=[A-Z0-9])|$", words)] if room else [0]
    end = max([ends[0], *(each for each in ends if each <= room)])
    return words[:end], words[end:].strip()


def _commands(fixes: Sequence[Fix]) -> Part:
    return code(*(line for fix in fixes for line in (f"# {' '.join(fix.label.split())}", *fix.commands)))


def _crux_of(reason: str) -> str:
    """HTCondor first says where it failed, and then why. A secret that was cut would no longer be recognised."""
    return clip(_LEAD_IN.split(shown(reason, owner_only=False))[-1], _CRUX_AT_MOST)


def _without_commands(fix: Fix) -> str:
    sentence = fix.label if fix.label.endswith("?") else f"{fix.label}."
    return f"{sentence} Details has the {'commands' if fix.commands[1:] else 'command'}."


def why_button(finding: Finding) -> list[Button]:
    return [runs(f"Why {job.id}", "why", [job]) for job in finding.jobs[:1] if job.is_live]


def _why_the_rest(findings: Sequence[Finding]) -> list[Button]:
    jobs = [job for finding in findings for job in finding.jobs[:1] if job.is_live]
    return [runs(f"Why {jobs[0].id}" if len(jobs) == 1 else "Why the others", "why", jobs)] if jobs else []


def one_line(finding: Finding) -> str:
    return f"{name_by_batch(finding.jobs)}: {_title(finding)}" if finding.jobs else _title(finding)


def _without_batch(finding: Finding) -> str:
    """Under a headline that names it."""
    return f"{count(len(finding.jobs), 'job') if finding.jobs[1:] else finding.jobs[0].id}: {_title(finding)}"


def _title(finding: Finding) -> str:
    return finding.title + {"sure": "", "likely": ", probably", "guess": ", at a guess"}[finding.confidence]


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
