"""Unprompted messages in a support channel. Silence is the default."""

import secrets
from contextlib import suppress
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.ports.pool import PoolError
from handlers.core.ports.support import ThreadState
from handlers.core.reply import Ambiguous, Refusal, Reply, code, note, text
from handlers.core.request import Request
from handlers.diagnosis.compare import compare
from handlers.diagnosis.incidents import established
from handlers.diagnosis.pastes import explain
from handlers.diagnosis.why import why
from handlers.language.channel_questions import Heard, Missing, given_as_asked, hear, ids_in_passing, jobs_listed
from handlers.language.job_words import parse, tidy
from handlers.lookup.campaigns import with_name_resolved
from handlers.lookup.uploads import Files
from handlers.support.feedback import record
from handlers.support.known_problems import known_problems
from handlers.support.threads import persons_thread, thread_of
from rules.model.finding import Finding

_LAST_WORD = note("Mention me to ask again.")


def overhear(ctx: Context, request: Request, files: Files | None) -> Reply | None:
    """At most one question and one answer in a thread, and neither once staff have replied there.

    Whoever was asked the question still gets their answer after someone else has had one.
    """
    threads, thread = ctx.store.support.threads, thread_of(request.place)
    own = persons_thread(request.place, ctx.person.id)
    state, was_asked = threads.state(thread), threads.state(own) == "asked"
    if state == "staff" or (state == "answered" and not was_asked):
        return None
    heard = hear(request.text, ctx.services.classifier)
    if ctx.staff and heard.is_news:
        return None
    with suppress(PoolError):
        reply, next_state = _response(ctx, request, heard, files, was_asked=was_asked)
        # Staff may have replied while the pool was being asked.
        if reply and (threads.advance(thread, next_state, ctx.now) or (was_asked and threads.state(thread) != "staff")):
            asks_again = was_asked and next_state == "asked"  # which it does once, and which leaves them their turn
            return reply if threads.advance(f"{own}/again" if asks_again else own, next_state, ctx.now) else None
    return None


def _response(
    ctx: Context, request: Request, heard: Heard, files: Files | None, *, was_asked: bool
) -> tuple[Reply | None, ThreadState]:
    pasted = _explained(ctx, request, files)
    findings = pasted.findings if pasted else ()
    if any(map(_is_worth_saying, findings)) or (findings and was_asked):
        return pasted, "answered"
    asked = heard.asked or (given_as_asked(request.text) if was_asked else None)
    if asked and (reply := _about_jobs(ctx, asked, was_asked=was_asked)):
        if reply.jobs or reply.findings:
            return reply, "answered"
        return (reply.plus([_LAST_WORD]), "answered") if was_asked else (reply, "asked")
    if was_asked and (passing := ids_in_passing(request.text)) and (reply := _about_jobs(ctx, passing)):
        return reply, "answered"
    if (listed := jobs_listed(request.text)) and (reply := _about_jobs(ctx, listed)) and reply.findings:
        return reply, "answered"
    if unexplained := [finding for finding in findings if finding.cause == "unknown"]:
        record(ctx, secrets.token_hex(8), [replace(finding, rule="") for finding in unexplained], public=True)
    unread = files.unread if files and not pasted else []
    if unread and was_asked:
        return Reply(unread, tells_of_pool=False), "asked"
    is_aside = request.is_reply and not was_asked  # "my jobs were held too" is said to whoever began the thread
    if heard.suspects_the_pool and not (is_aside or ctx.staff) and ctx.may_ask_pool and _has_known_problems(ctx):
        return known_problems(ctx, Invocation("known problems", message=request.text)), "answered"
    missing = None if asked or findings or is_aside else heard.missing
    if missing == "job" and ctx.own_accounts:
        said = parse(tidy(request.text))
        own = _about_jobs(ctx, said.of(replace(said.jobs, refs=(), mine=True, user="")))
        if own and own.findings:
            return own, "answered"
    # From staff, "condor_submit fails today" is news.
    return (_question(ctx, missing).plus(unread) if missing and not (ctx.staff or was_asked) else None), "asked"


def _has_known_problems(ctx: Context) -> bool:
    return bool(established(ctx.services) or ctx.store.staff.notices.current(ctx.now))


def _explained(ctx: Context, request: Request, files: Files | None) -> Reply | None:
    with suppress(Refusal):  # a screenshot or a large file was not meant for the bot
        return explain(ctx, request.text, files, asked=False)
    return None


def _is_worth_saying(finding: Finding) -> bool:
    is_confident = finding.cause != "unknown" and finding.confidence != "guess"
    return is_confident or any(job.is_live for job in finding.jobs)


def _about_jobs(ctx: Context, asked: Invocation, *, was_asked: bool = False) -> Reply | None:
    if not ctx.may_ask_pool:
        return None
    try:
        asked = with_name_resolved(ctx, asked, certain=False)
        reply = (compare if asked.command == "compare" else why)(ctx, asked)
    except Refusal as refusal:
        return refusal.reply if was_asked or isinstance(refusal, Ambiguous) else None
    could_not_look = any(part.unchecked for part in reply.all_parts)
    return reply if reply.jobs or reply.all_buttons or was_asked or could_not_look else None


def _question(ctx: Context, missing: Missing) -> Reply:
    if missing == "error":
        parts = [text("What exactly does it say? Paste the command and all its output here, as text.")]
    elif missing == "everything":
        either = "Reply here with a job's id, such as 1234.0, or paste" if ctx.may_ask_pool else "Paste"
        parts = [text(f"What goes wrong? {either} the command and all its output, as text.")]
    elif ctx.may_ask_pool:
        parts = [text("Which job? Reply here with its id, such as 1234.0, and I will look. This lists yours:")]
        parts.append(code("condor_q -nobatch"))
    else:
        parts = [text("What does HTCondor say about it? Paste the output of this here:")]
        parts.append(code("condor_q -better-analyze JOB_ID"))
    return Reply(parts, tells_of_pool=False)
