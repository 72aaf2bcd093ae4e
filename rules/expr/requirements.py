"""Requirements that people write. A new clause is parsed here, and only its re-serialised form goes on."""

import re
from collections.abc import Iterable
from dataclasses import replace

from rules.expr.expressions import all_of, clauses, gist
from rules.expr.syntax import LEAVES, TOKEN, BadExpression, Node, parse, printed
from rules.model.edits import BadEdit
from rules.model.finding import Change
from rules.text.units import clip

LONGEST = 2000
_LONGEST_WHOLE = 8000
_DEEPEST = 20
_MOST_OPERANDS = 200  # the library cannot evaluate a chain of 400
_ALLOWED_TOKEN = re.compile(
    r'"[^"\\\x00-\x1f\x7f]*"'  # a backslash means different things to different daemons
    r"|\d{1,18}(?:\.\d{1,18})?(?:e[+-]?\d{1,2})?|(?:(?:my|target)\.)?[a-z_]\w*|=[?!]=|[=!<>]=|&&|\|\||[-<>!(),]",
    re.IGNORECASE | re.ASCII,
)
_HINTS = {"=": " (to compare, write ==)", '"': " (a string needs its closing quote, and no backslash)"}
_ARITIES = {"isundefined": (1,), "stringlistmember": (2, 3)}
_ADDED_BY_HTCONDOR = {
    "memory": r"RequestMemory",
    "disk": r"RequestDisk",
    "CPU": r"RequestCpus",
    "GPU": r"RequestGPUs",
    "file-transfer": r"HasFileTransfer|FileSystemDomain",
    "architecture": r"TARGET\.Arch\b",
    "operating-system": r"TARGET\.OpSys\b",
}


def _new_clause(text: str) -> str:
    for token in TOKEN.finditer(text):
        if not _ALLOWED_TOKEN.fullmatch(token[0]):
            raise BadExpression(f"I stopped at {clip(text[token.start() :], 40)}{_HINTS.get(token[0][0], '')}")
    clause = parse(text)
    if sum(node.kind in (*LEAVES, "call") for node in clause.walk()) > _MOST_OPERANDS:
        raise BadExpression(f"it has more than {_MOST_OPERANDS} terms")
    _check(clause, 0)
    return printed(clause)


def _check(node: Node, depth: int) -> None:
    """What its tokens alone do not show."""
    if (depth := depth + node.brackets) > _DEEPEST:
        raise BadExpression("it is nested too deeply")
    if node.kind == "-" and not re.fullmatch(r"-\d[\d.]*(?:[eE][+-]?\d+)?", node.text):
        raise BadExpression(f"I stopped at {clip(node.text, 40)}")
    if node.kind == "call" and node.word.lower() not in _ARITIES:
        raise BadExpression(f"it calls {clip(node.word, 40)}")
    if node.kind == "call" and len(node.parts) not in _ARITIES[node.word.lower()]:
        raise BadExpression(f"{node.word} has the wrong number of arguments")
    for part in node.parts:
        _check(part, depth + (node.kind in ("!", "call")))


def checked(text: str, known: Iterable[str] = ()) -> list[str]:
    """The clauses of an expression, each re-serialised, or else the job's own text for one that it has already."""
    own = {gist(clause): clause for clause in known}
    parts = clauses(text) if len(text) <= _LONGEST_WHOLE else [text]
    if sum(len(part) for part in parts if gist(part) not in own) > LONGEST:
        raise BadEdit(f"That expression is too long: new clauses may have {LONGEST:,} characters.")
    try:
        if len(parts) > _MOST_OPERANDS:
            raise BadExpression(f"it has more than {_MOST_OPERANDS} terms")
        if any(token.lastgroup == "comment" for token in TOKEN.finditer(text)):  # it would be lost between clauses
            raise BadExpression("it has a comment")
        return [own.get(gist(part)) or _new_clause(part) for part in parts]
    except BadExpression as error:
        raise BadEdit(
            f"I cannot use that expression: {error}. A new clause may hold only literals, attribute names, "
            "comparisons, &&, ||, !, isUndefined and stringListMember."
        ) from None


def edited(current: str, change: Change) -> str:
    """As `after_change`, with the new clauses checked."""
    whole, added = (
        text and all_of(checked(text, clauses(current))) for text in (change.requirements, change.add_clause)
    )
    return after_change(current, replace(change, requirements=whole, add_clause=added))


def after_change(current: str, change: Change) -> str:
    """A job's own Requirements after the change: `current` itself if they would mean the same."""
    before = clauses(current)
    after = clauses(change.requirements) if change.requirements else before
    if change.drop_clause:
        after = lacking(after, clauses(change.drop_clause))
    if change.add_clause:
        after = [*after, *lacking(clauses(change.add_clause), after)]
    if not (lacking(before, after) or lacking(after, before)):
        return current
    return all_of(list({gist(clause): clause for clause in after}.values()))


def lacking(wanted: Iterable[str], among: Iterable[str]) -> list[str]:
    present = set(map(gist, among))
    return [clause for clause in wanted if gist(clause) not in present]


def dropped_defaults(old: str, new: str) -> list[str]:
    """Which of the clauses that condor_submit adds are no longer there in any form."""
    return [
        topic
        for topic, pattern in _ADDED_BY_HTCONDOR.items()
        if re.search(pattern, old, re.IGNORECASE)
        and not re.search(pattern.removeprefix(r"TARGET\."), new, re.IGNORECASE)
    ]
