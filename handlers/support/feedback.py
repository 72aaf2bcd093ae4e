"""Records each answer, and asks whether it helped."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from typing import Any

from handlers.context import Context
from handlers.reply import Button, Refusal, Reply, text
from handlers.request import Click
from handlers.support.handoff import hand_over, leave_to_staff, withdraw
from handlers.support.ports import Said
from handlers.support.summary import Summary, summarize
from handlers.support.threads import persons_thread, thread_of
from rules.findings import Finding
from rules.masking import masked, without_prose


def record(ctx: Context, answer: str, findings: Sequence[Finding], *, public: bool) -> None:
    """What a schedd said of a job is a machine's message for certain. A paste may not be."""
    said = [
        Said(finding.rule, _shape(finding), private=not (public or any(job.schedd.name for job in finding.jobs)))
        for finding in findings
    ]
    ctx.store.support.answers.record(answer, ctx.person.id, said, ctx.now)


def _shape(finding: Finding) -> str:
    """triage shows these in the staff's channel, so none is made of a job's private files."""
    listed = finding.cause == "unknown" and not finding.owner_only
    return masked(without_prose(next(iter(finding.evidence), finding.summary))) if listed else ""


def ask_for_feedback(ctx: Context, reply: Reply) -> Reply:
    """A finisher. What the bot cannot explain in a support channel goes to staff without being asked."""
    if ctx.in_terminal or not reply.findings or reply.route == "replace":
        return reply
    if ctx.place and ctx.place.thread and ctx.place.channel in ctx.settings.support_channels:
        for thread in (thread_of(ctx.place), persons_thread(ctx.place, ctx.person.id)):
            ctx.store.support.threads.take(thread, "answered", ctx.now)
    summary = summarize(ctx, reply)
    record(ctx, summary.id, reply.findings, public=summary.public)  # the same question again is still one answer
    data = {"summary": asdict(summary)}
    solved = Button("That solved it", "solved", data)
    is_unexplained = any(each.cause == "unknown" for each in reply.findings)
    if is_unexplained and summary.public and ctx.settings.staff_channel and not ctx.staff:
        return reply.plus(hand_over(ctx, summary, "asked something that I cannot explain").parts, [solved])
    return reply.plus(buttons=[solved, Button("I need a person", "need-a-person", data)])


def solved(ctx: Context, data: Mapping[str, Any], click: Click) -> Reply:
    return thank(ctx, _own_summary(ctx, data).id)


def thank(ctx: Context, answer: str) -> Reply:
    ctx.store.support.answers.mark(answer, "solved")
    withdraw(ctx, answer)
    return Reply([text("Good. Thank you for telling me.")], tells_of_pool=False)


def need_a_person(ctx: Context, data: Mapping[str, Any], click: Click) -> Reply:
    return call_a_person(ctx, _own_summary(ctx, data))


def call_a_person(ctx: Context, summary: Summary, said: str = "") -> Reply:
    ctx.store.support.answers.mark(summary.id, "escalated")
    if summary.public:
        leave_to_staff(ctx, summary)
    return hand_over(ctx, summary, "needs a person", said)


def _own_summary(ctx: Context, data: Mapping[str, Any]) -> Summary:
    summary = Summary(**data["summary"])
    if summary.asker != ctx.person.id:
        raise Refusal("That button is for the person who asked. If you have the same trouble, ask me about your job.")
    return summary
