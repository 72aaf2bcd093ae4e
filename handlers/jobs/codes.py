"""What an exit code, a signal, an errno or a hold code means, where no job is named."""

import os
import re
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.diagnosis import Diagnosis
from handlers.core.invocation import Invocation
from handlers.core.reply import Reply, note, text
from handlers.present.findings import present
from rules.engine.case import Case
from rules.runs.exits import exit_finding

CODE_ASKED = (
    r"^(?:(?:what(?:'?s| is| does| do)|meaning of) (?:an? |the )?|(?=(?:\w+ code|errno|signal) \d{1,3}(?![\d.])))"
    r"(?P<kind>exit|return|signal|hold|errno)(?![a-z ]* (?:of|for|on) )[ a-z]{0,14}"
    r"(?P<code>\d{1,4})(?:(?:/|,? subcode )(?P<subcode>\d{1,4}))?(?:(?: [a-z]+)? mean)?\W*$"
)


def explain_code(ctx: Context, asked: Invocation) -> Reply:
    match = re.search(CODE_ASKED, asked.arguments, re.IGNORECASE)
    assert match, "only this pattern leads here"
    kind, number = match["kind"].lower(), int(match["code"])
    if kind == "errno":
        return Reply([text(f"On Linux, errno {number} is: {os.strerror(number)}.")], tells_of_pool=False)
    if kind == "hold":
        finding = ctx.rulebook.explain(Case("", "hold", number, int(match["subcode"] or 0) or None))
    elif number:
        finding = exit_finding(ctx.rulebook, *((None, number) if kind == "signal" else (number, None)))
    else:
        return Reply([text("0 means that the program reported no error.")], tells_of_pool=False)
    diagnosis = Diagnosis([finding], [note("With the job's id, I can say more.")])
    return replace(present(ctx, diagnosis), tells_of_pool=False)
