"""set: memory, disk, cpus and requirements."""

import re

from handlers.changes.act import and_release, ending
from handlers.changes.targets import change_jobs
from handlers.core.context import Context
from handlers.core.reply import Refusal, Reply, code
from handlers.language.job_words import Query
from rules.model.edits import EDITABLE, REQUIREMENTS, BadEdit, editable, read_value
from rules.model.finding import Change
from rules.text.units import clip, listing

_WORD = re.compile(r"(?<![\w.@/-])(?:request )?[a-z_]+(?![\w.@/-])", re.IGNORECASE)
_A_CAUSE_FOLLOWS = re.compile(r"\b(?:(?:held|hold) (?:for|over|because of|due to)|out of) \Z", re.IGNORECASE)
_HELD_ONLY = re.compile(r"[\s,]+\(?(?:held only|only held|held jobs only)\)?\s*$", re.IGNORECASE)
_TRAILING_JOBS = re.compile(
    r"\s+(?:for|on|of)\s+(?=\d|(?:my|all|job|jobs|cluster|it|them|the)\b)[^\"()]*$", re.IGNORECASE
)
_JOBS_THEN_VALUE = re.compile(r"\s*(?:of|for|on)\s+(.+?)\s+(?:to\s+|(?=by\s))(.+)", re.IGNORECASE | re.DOTALL)
_VERB = re.compile(r"(add|append|drop|remove)\s+(?:(?:the\s+)?clause\s+)?", re.IGNORECASE)
_EXAMPLES = ("set 1234.0 memory 4GB", 'set 1234 requirements add TARGET.Arch == "X86_64" held only')


def set_values(ctx: Context, query: Query) -> Reply:
    words, held_only = _HELD_ONLY.subn("", query.text)
    words, then = and_release(words)
    words, held_too = _HELD_ONLY.subn("", words)
    named = _attributes_in(words)
    if not named:
        raise Refusal(
            f"I edit only {listing(EDITABLE, len(EDITABLE))}, and found none of them in that. I changed nothing.",
            code(*_EXAMPLES),
        )
    # All that follows "requirements" is its expression, which may well name memory.
    last = next((place for place, (_, name) in enumerate(named) if name == REQUIREMENTS), len(named) - 1)
    ends = [*(word.start() for word, _ in named[1 : last + 1]), len(words)]
    jobs = words[: named[0][0].start()]
    typed: dict[str, str] = {}
    for (word, name), end in zip(named, ends, strict=False):
        value = words[word.end() : end]
        if both := _JOBS_THEN_VALUE.fullmatch(value):
            jobs, value = f"{jobs} {both[1]}", both[2]
        elif trailing := _TRAILING_JOBS.search(value):
            jobs, value = f"{jobs} {trailing[0]}", value[: trailing.start()]
        if name in typed:
            raise BadEdit(f"That names {name} twice.")
        typed[name] = re.sub(r"^\s*(?:=|:|to\s)?\s*", "", value, flags=re.IGNORECASE).strip()
    again = f"set {{}} {' '.join(f'{name} {value}' for name, value in typed.items())}{ending(then)}"
    edit = _requirements(typed.pop(REQUIREMENTS)) if REQUIREMENTS in typed else {}
    values = {name: _size(name, value) for name, value in typed.items()}
    change = Change(values, edit.get("whole", ""), edit.get("drop", ""), edit.get("add", ""), then)
    return change_jobs(ctx, f"{jobs} held" if held_only or held_too else jobs, change, again)


def _attributes_in(words: str) -> list[tuple[re.Match[str], str]]:
    """In "my jobs held for memory" the word says which jobs, not what to edit."""
    return [
        (word, name)
        for word in _WORD.finditer(words)
        if (name := editable(word[0].replace(" ", ""))) and not _A_CAUSE_FOLLOWS.search(words, 0, word.start())
    ]


def _size(name: str, typed: str) -> bool | int:
    typed = _unquoted(re.sub(r"(?:[\s,.!?]|\band|\bplease)+$", "", typed))
    if not typed or typed.lower().startswith(("by ", "from ", "+")):
        raise BadEdit(f"Give the jobs, the attribute and then its whole new value, as in: {_EXAMPLES[0]}.")
    return read_value(name, typed)


def _requirements(typed: str) -> dict[str, str]:
    verb = _VERB.match(typed)
    expression = _unquoted(typed[verb.end() :] if verb else typed)
    if not expression or expression.lower() in ("add", "drop"):
        raise BadEdit(f"Requirements needs an expression, as in: {clip(_EXAMPLES[1], 80)}.")
    return {"whole" if not verb else "add" if verb[1].lower() in ("add", "append") else "drop": expression}


def _unquoted(expression: str) -> str:
    """As it would be typed for a shell."""
    expression = re.sub(r"\\\s*\n", " ", expression).strip()
    if re.fullmatch(r"'[^']*'", expression):
        return expression[1:-1].strip()
    if re.fullmatch(r'"(?:\\.|[^"\\])*"', expression):
        return expression[1:-1].replace('\\"', '"').strip()
    return expression
