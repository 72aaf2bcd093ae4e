"""The parts of a request that the bot cannot keep to. None is dropped in silence."""

from dataclasses import dataclass

from handlers.core.invocation import Invocation
from handlers.language import words
from handlers.language.changes.requests import sentence_in
from handlers.language.clauses import clauses_of, is_order
from handlers.language.orders import drops_a_requirement
from handlers.language.tokens import Tokens, tokenise

_THRESHOLDS = ("more than", "over", "at least", "half", "exceeds", "above", "below", "less than", "longer than")
_REPEATS = ("every", "hourly", "daily", "each hour", "each morning", "regularly")
_OTHER_REQUESTS = {"tell", "ping", "notify", "watch", "why"}


@dataclass(frozen=True)
class Unkept:
    """Each as it was typed."""

    condition: str = ""  # which a change was to wait for
    limit: str = ""  # a threshold, a schedule or an end, without which the rest can still be done
    second: str = ""  # another request
    drops_a_clause: bool = False  # which only a diagnosis can spell out


def unkept_in(asked: Invocation, *, is_change: bool) -> Unkept:
    if asked.command == "watch":
        return Unkept(limit=_threshold(tokenise(asked.arguments)))
    if asked.command == "why":
        return Unkept(drops_a_clause=drops_a_requirement(tokenise(asked.arguments)))
    if not is_change or asked.change or asked.command == "condor_qedit":
        return Unkept()
    sentence = sentence_in(asked)
    is_edit = asked.command in ("set", "exclude", "stream", "rerun", "restart")
    others = frozenset().union(*(verbs for name, verbs in words.CHANGE_VERBS.items() if name != asked.command))
    others -= (
        words.CHANGE_VERBS["release"] | words.CHANGE_VERBS["rerun"] | words.CHANGE_VERBS["restart"]
        if is_edit
        else set()
    )
    seconds = [
        clause
        for clause in sentence.remarks
        if (is_order(clause) and clause.word(0) in others and len(clause) > 1)
        or clause.word(0) in _OTHER_REQUESTS
        or clause.find("let me know")
    ]
    return Unkept(sentence.condition, sentence.end, seconds[0].typed() if seconds else "")


def _threshold(tokens: Tokens) -> str:
    for clause in clauses_of(tokens):
        if (repeats := clause.find(*_REPEATS)) and clause.word(repeats[0] + 1) not in ("job", "one"):
            return clause.part(repeats[0], repeats[0] + 2).typed()
        has_figure = (
            clause.of_kind("percent", "size", "span", "clock")
            or clause.find(*_THRESHOLDS)[1:]
            or "half" in clause.words
        )
        if has_figure and clause.word(0) not in ("i", "im", "ill"):
            return clause.typed()
    return ""
