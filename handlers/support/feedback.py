"""Records each answer, and asks whether it helped. The reply is a button, or its words typed."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.ports.support import AnswerRow
from handlers.core.reply import Refusal, Reply, text
from handlers.core.request import Click
from handlers.diagnosis.why import why
from handlers.language.job_words import tidy
from handlers.language.tokens import tokenise
from handlers.lookup.campaigns import own_campaigns, selector_for
from handlers.support.handoff import close_request, hand_over, leave_to_staff
from handlers.support.payloads import NeedAPerson, Solved
from handlers.support.summary import Summary, shape_of, summarize
from handlers.support.threads import persons_thread, thread_of
from rules.model.finding import Finding

_NOT_QUITE = {"but", "still", "except", "only", "?", "not", "isnt", "doesnt", "didnt", "wont", "cant"}


def record(ctx: Context, answer: str, findings: Sequence[Finding], *, public: bool) -> None:
    """What a schedd said of a job is a machine's message for certain. A paste may not be."""
    took = ctx.now - ctx.began
    rows = [
        AnswerRow(finding.rule, shape_of(finding), not (public or any(job.is_live for job in finding.jobs)), took)
        for finding in findings
    ]
    ctx.store.support.answers.record(answer, ctx.person.id, rows, ctx.now)


def ask_for_feedback(ctx: Context, reply: Reply) -> Reply:
    """A finisher. What the bot cannot explain in a support channel goes to staff without being asked."""
    if ctx.in_terminal or not reply.findings or reply.route == "replace":
        return reply
    in_support = ctx.place is not None and ctx.place.channel in ctx.settings.support_channels
    if ctx.place and ctx.place.thread and in_support:
        for thread in (thread_of(ctx.place), persons_thread(ctx.place, ctx.person.id)):
            ctx.store.support.threads.advance(thread, "answered", ctx.now)
    summary = summarize(ctx, reply)
    record(ctx, summary.id, reply.findings, public=summary.public)  # the same question again is still one answer
    solved = Solved(summary).button("That solved it")
    may_need_one = not (ctx.staff or any(each.needs_staff for each in reply.findings))  # those have a button already
    is_unexplained = any(each.cause == "unknown" for each in reply.findings)
    if is_unexplained and summary.public and ctx.settings.staff_channel and not ctx.staff:
        ctx.store.support.answers.mark(summary.id, "escalated")
        return reply.plus(hand_over(ctx, summary, "asked something that I cannot explain").parts, [solved])
    return reply.plus(
        buttons=[*[solved] * in_support, *[NeedAPerson(summary).button("I need a person")] * may_need_one]
    )


def solved(ctx: Context, data: Solved, click: Click) -> Reply:
    return _mark_solved(ctx, _own_summary(ctx, data).id)


def say_solved(ctx: Context, asked: Invocation) -> Reply:
    """It withdraws only a request about the job that the conversation is about."""
    if _NOT_QUITE & tokenise(tidy(asked.message)).words:
        if asked.jobs.refs and ctx.may_ask_pool:
            return why(ctx, asked)
        raise Refusal("If something is still wrong, give me the job's id or paste the error.")
    own = [each for each in ctx.store.support.requests.waiting() if each.person == ctx.person.id]
    topic = [str(ref) for ref in ctx.topic[:1]]
    if meant := next((each for each in own if each.job in topic), None):
        return _mark_solved(ctx, meant.id).plus([text(f"I have withdrawn your request about {meant.job}.")])
    still_open = "Staff still have a request of yours. “That solved it” under its answer withdraws it." * bool(own)
    return Reply([text(f"Good. {still_open or 'Thank you for telling me.'}")], tells_of_pool=False)


def _mark_solved(ctx: Context, answer: str) -> Reply:
    ctx.store.support.answers.mark(answer, "solved")
    close_request(ctx, answer, "says that it is solved.")
    return Reply([text("Good. Thank you for telling me.")], tells_of_pool=False)


def need_a_person(ctx: Context, data: NeedAPerson, click: Click) -> Reply:
    return _escalate(ctx, _own_summary(ctx, data))


def ask_for_a_person(ctx: Context, asked: Invocation) -> Reply:
    if ctx.in_terminal:
        raise Refusal("I can call the staff only from chat. In a ticket, give the job's id, its schedd and the error.")
    answer = Reply([], tells_of_pool=False)
    if ctx.may_ask_pool and ctx.own_accounts and not asked.jobs.refs:
        asked = _with_campaign_named(ctx, asked)
    if ctx.may_ask_pool and (asked.jobs.refs or ctx.topic):
        with suppress(Refusal):
            if (diagnosis := why(ctx, asked.of(replace(asked.jobs, mine=False)))).findings:
                answer = diagnosis
    summary = summarize(ctx, answer)
    if answer.findings:
        record(ctx, summary.id, answer.findings, public=summary.public)
    else:  # the report counts it all the same
        ctx.store.support.answers.record(summary.id, ctx.person.id, [AnswerRow("unknown")], ctx.now)
    return _escalate(ctx, summary, asked.message)


def _with_campaign_named(ctx: Context, asked: Invocation) -> Invocation:
    with suppress(Refusal):
        if asked.arguments:
            for each in (each for each in own_campaigns(ctx, asked).all if asked.says(each.name.lower())):
                return asked.of(selector_for(each))
    return asked


def _escalate(ctx: Context, summary: Summary, said: str = "") -> Reply:
    ctx.store.support.answers.mark(summary.id, "escalated")
    if summary.public:
        leave_to_staff(ctx, summary)
    return hand_over(ctx, summary, "needs a person", said)


def _own_summary(ctx: Context, data: Solved) -> Summary:
    summary = data.summary
    if summary.asker != ctx.person.id:
        raise Refusal("That button is for the person who asked. If you have the same trouble, ask me about your job.")
    return summary
