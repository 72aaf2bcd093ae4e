"""Amendments in a person's own words: "throw in 13, it is stuck too". The classifier tells their kind."""

from collections.abc import Sequence

from handlers.core.invocation import Invocation, JobRef
from handlers.core.turn import Turn
from handlers.language import words
from handlers.language.changes.spared import spared_in
from handlers.language.clauses import clauses_of, is_order
from handlers.language.follow_ups import ADDS, CORRECTS, PICKS, REPEATS, amended, corrects, with_values
from handlers.language.job_words import slots_in
from handlers.language.meaning import Meaning
from handlers.language.new_values import change_of_shown, new_values, releases_in
from handlers.language.orders import is_of_jobs
from handlers.language.other_jobs import WIDENS, denied_places
from handlers.language.pointers import among, as_typed
from handlers.language.tokens import Tokens, tokenise
from handlers.language.values import Values
from rules.model.edits import editable

_JOINS = ("dont forget", "together with", "along with", "same for", "same with", "and for", "scratch that")
_DENIABLE = {*words.PRONOUNS, *CORRECTS, "the", "job", "cluster", "i", "on"}
_A_CLUSTER = frozenset(["cluster", "cluster-wide", "clusterwide", "batch", "submission", "all", *WIDENS])


def amended_as(label: str, tokens: Tokens, turn: Turn, topic: Sequence[JobRef]) -> Meaning | None:
    """It is read as the plain amendment that it comes to, such as "also 13"."""
    has_value = tokens.of_kind("size", "cpus") or (tokens.of_kind("number") and not _names_ids(tokens, turn))
    if has_value or spared_in(tokens)[0] or not turn.asked:
        return amended(tokens, turn, topic)
    if label == "amend/drop" and turn.pending and (name := _to_drop(tokens, turn.pending)):
        return with_values(turn.pending, Values(tokens, dropped=name), turn, releases_in(tokens))
    plain = _in_plain_words(label, tokens, (turn.pending or turn.asked).jobs.refs or topic)
    return amended(tokenise(plain) if plain else tokens, turn, topic)


def _names_ids(tokens: Tokens, turn: Turn) -> bool:
    """The 6 of "go with 6" is none."""
    if turn.pending:
        return not new_values(tokens, turn.pending)
    return not (turn.asked and turn.asked.command == "show" and change_of_shown(tokens, turn.asked))


def has_amending_word(tokens: Tokens) -> bool:
    """Whether it has a word that corrects, adds or orders, as a mere remark has not."""
    if tokens.words & {"might", "tomorrow", "later"}:
        return False
    # The "not" of "not my business" corrects nothing, and the "only" of "it is only 2GB" picks nothing.
    negations = (at for at, token in enumerate(tokens) if token.word in ("no", "not") and tokens.kind(at + 1) == "word")
    idle = {at for at in negations if tokens.word(at + 1) not in _DENIABLE}
    idle |= {at for at, token in enumerate(tokens) if token.word in PICKS and tokens.word(at - 1) in ("is", "was")}
    tokens = tokens.without(idle)
    orders = any(is_order(clause) and is_of_jobs(clause) for clause in clauses_of(tokens))
    adds = tokens.words & {*ADDS, *PICKS, "please", "pls", "likewise", "better"} or tokens.find(*_JOINS)
    return bool(orders or adds) or corrects(tokens)


def _in_plain_words(label: str, tokens: Tokens, current: Sequence[JobRef]) -> str:
    """Which jobs it means, without the words around them. Empty if those words are needed."""
    named, wanted = slots_in(tokens).jobs.refs, slots_in(tokens.without(denied_places(tokens))).jobs
    if wanted.cause or (wanted.states and tokens.words & {"ones", "jobs", "only", "just"}):
        return ""
    new = [ref for ref in wanted.refs if not among(ref, current)]
    ids = ", ".join(map(as_typed, new or named))
    if label == "amend/cluster" and not named and tokens.words & _A_CLUSTER:
        return "the whole cluster"
    takes_back = corrects(tokens.without(tokens.find("wrong")))  # "and 13, both have the wrong tag" does not
    adds = label == "amend/too" or "both" in tokens.words or tokens.word(0) == "and"
    if new and (tokens.words & {"also", "aswell"} or (adds and not takes_back)):
        return f"also {ids}"
    if label in ("amend/without", "amend/only") and named and not new:
        return f"{'except' if label == 'amend/without' else 'only'} {ids}"
    repeats = len(new) == len(named) and tokens.words & {*REPEATS, "about"} - {"do"}
    return f"no, {ids}" if new and len(current) == 1 and not repeats else ""


def _to_drop(tokens: Tokens, edit: Invocation) -> str:
    edited = {*(edit.change.values if edit.change else ()), *edit.growth}
    named = {name for token in tokens.of_kind("word") if (name := editable(token.word))}
    meant = edited & named if named or releases_in(tokens) is not True else edited
    return meant.pop() if len(meant) == 1 else ""
