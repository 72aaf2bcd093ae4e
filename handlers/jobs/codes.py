"""What an exit code, a signal, an errno or a hold code means, where no job is named."""

import os
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.diagnosis import Diagnosis
from handlers.core.invocation import Invocation
from handlers.core.reply import Refusal, Reply, note, text
from handlers.language.tokens import tokenise
from handlers.present.findings import present
from rules.engine.case import Case
from rules.runs.exits import exit_finding

_KINDS = {"errno": "errno", "signal": "signal", "sig": "signal", "hold": "hold", "holdreasoncode": "hold"}


def explain_code(ctx: Context, asked: Invocation) -> Reply:
    tokens = tokenise(asked.arguments.replace("/", " "))
    kind = next((_KINDS[token.word] for token in tokens if token.word in _KINDS), "exit")
    numbers = [int(token.amount) for token in tokens.of_kind("number") if token.amount < 10_000]
    if not numbers:
        raise Refusal("Which code? For example: what does exit code 137 mean")
    number, subcode, *_ = *numbers, 0
    if kind == "errno":
        return Reply([text(f"On Linux, errno {number} is: {os.strerror(number)}.")], tells_of_pool=False)
    if kind == "hold":
        finding = ctx.rulebook.explain(Case("", "hold", number, subcode or None))
    elif number:
        finding = exit_finding(ctx.rulebook, *((None, number) if kind == "signal" else (number, None)))
    else:
        return Reply([text("0 means that the program reported no error.")], tells_of_pool=False)
    diagnosis = Diagnosis([finding], [note("With the job's id, I can say more.")])
    return replace(present(ctx, diagnosis), tells_of_pool=False)
