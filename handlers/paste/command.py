"""explain, typed as a command. A paste needs no command, so this is for those who look for one."""

from handlers.core.command import Command
from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.reply import Reply, text
from handlers.diagnosis.pastes import explain, guess_from
from handlers.diagnosis.why import why
from handlers.language.intent import pasted_part


def _run(ctx: Context, asked: Invocation) -> Reply:
    pasted = pasted_part(asked.message)
    if reply := explain(ctx, pasted):
        return reply
    if asked.jobs.refs and ctx.may_ask_pool:
        return why(ctx, asked)
    if reply := guess_from(ctx, pasted):
        return reply
    ask = "Paste or upload an error, a hold reason, a log, an ad, the output of condor_q or a submit file."
    return Reply(
        [text(f"I recognise no batch problem in that. {ask}" if asked.arguments else ask)], tells_of_pool=False
    )


EXPLAIN = Command(
    ["explain"],
    "explain ERROR: proxy has expired",
    "The cause in an error, log, ad or submit file; pasting it is enough",
    _run,
    access="anyone",
    common=True,
)
