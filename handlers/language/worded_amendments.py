"""Amendments in a person's own words: "throw in 13, it is stuck too". The classifier tells their kind."""

from collections.abc import Sequence

from handlers.core.invocation import Invocation, JobRef
from handlers.core.turn import Turn
from handlers.language import words
from handlers.language.changes.spared import spared_in
from handlers.language.clauses import clauses_of, forbidden
from handlers.language.follow_ups import ADDS, QUESTIONS, REPEATS, TOGETHER, amended, corrects, with_values
from handlers.language.job_words import slots_in
from handlers.language.meaning import Meaning
from handlers.language.new_values import releases_in
from handlers.language.orders import ANY_CHANGE, is_plain_order
from handlers.language.other_jobs import WIDENS, denied_places
from handlers.language.pointers import among, as_typed
from handlers.language.tokens import Tokens, tokenise
from handlers.language.values import Values, attributes_in
from rules.model.edits import editable

_A_CLUSTER = WIDENS | words.listed("cluster cluster-wide clusterwide batch submission all lot each rest")


def amended_as(label: str, tokens: Tokens, turn: Turn, topic: Sequence[JobRef]) -> Meaning | None:
    """It is read as the plain amendment that it comes to, such as "also 13"."""
    last, named = turn.pending or turn.asked, slots_in(tokens).jobs.refs
    has_value = tokens.of_kind("size", "cpus") or (tokens.of_kind("number") and attributes_in(tokens))
    is_new = is_plain_order("set", tokens) or not _describes_a_job(tokens)
    if not last or spared_in(tokens)[0] or (has_value and (last.change or not named or is_new)):
        return amended(tokens, turn, topic)
    spares = label == "amend/without" and tokens.words & {"dont", "leave", "keep", "spare", "skip", "stays", "stay"}
    naming = (each for each in clauses_of(tokens) if any(token.refs for token in each))
    forbids = last.change and all(forbidden(each) & ANY_CHANGE for each in naming)
    if (spares or forbids) and named and not any(among(ref, last.jobs.refs or topic) for ref in named):
        return Meaning(Invocation("agree"))  # "don't touch 13", which the preview does not
    if label == "amend/again" and last.command in QUESTIONS and not named:
        return Meaning(last)
    if label == "amend/drop" and turn.pending and (name := _to_drop(tokens, turn.pending)):
        return with_values(turn.pending, Values(tokens, dropped=name), turn, releases_in(tokens))
    plain = _in_plain_words(label, tokens, last.jobs.refs or topic)
    rest = Tokens(token for token in tokens if token.kind not in ("size", "cpus"))  # "and 13, the one with 8GB"
    return amended(tokenise(plain) if plain else rest, turn, topic)


def _describes_a_job(tokens: Tokens) -> bool:
    """As the value of "13, the one with 8GB" does, unlike that of "13 should get 8GB"."""
    leads = (tokens.word(at - 1) for at, token in enumerate(tokens) if token.kind in ("size", "cpus"))
    return not {*leads} & {",", "get", "gets", "need", "needs", "have", "meant", "be"}


def _in_plain_words(label: str, tokens: Tokens, current: Sequence[JobRef]) -> str:
    """Which jobs it means, without the words around them. Empty if those words are needed."""
    named, wanted = slots_in(tokens).jobs.refs, slots_in(tokens.without(denied_places(tokens))).jobs
    new = [ref for ref in wanted.refs if not among(ref, current)]
    by_state = wanted.states and tokens.words & {"ones", "jobs", "only", "just"} and label != "amend/too"
    if (wanted.cause or by_state) and not (named and label == "amend/without"):
        return ""
    ids = ", ".join(map(as_typed, wanted.refs if new[1:] else new or named))
    is_near = {ref.cluster for ref in named} <= {ref.cluster for ref in current}
    if (
        (label == "amend/cluster" or tokens.find("mean the cluster", ", whole cluster"))
        and tokens.words & _A_CLUSTER
        and is_near
    ):
        return "the whole cluster"
    # "And 13, both have the wrong tag" takes nothing back.
    takes_back = corrects(tokens.without(tokens.find("wrong", "wait"))) and not (
        tokens.words & ADDS and new == [*named]
    )
    adds = (label == "amend/too" and not tokens.find("can wait")) or tokens.find("both", "include", *TOGETHER)
    if new and (tokens.words & {"also", "aswell"} or ((adds or tokens.word(0) == "and") and not takes_back)):
        return f"also {ids}"
    if label in ("amend/without", "amend/only") and named and not new:
        return f"{'only' if label == 'amend/only' or _says_only(tokens) else 'except'} {ids}"
    repeats = len(new) == len(named) and tokens.words & {*REPEATS, "about"} - {"do"}
    return f"no, {ids}" if new and len(current) == 1 and not repeats else ""


def _says_only(tokens: Tokens) -> bool:
    """The clause with the ids is just "only 12", whatever the others say of what is to be spared."""
    naming = [each for each in clauses_of(tokens) if any(token.refs for token in each)]
    said = {token.word for each in naming for token in each.of_kind("word")}
    return bool(said & {"only", "just"}) and said <= {"only", "just", "the", "hmm", "wait", "no", *words.CALLS_IT_A_JOB}


def _to_drop(tokens: Tokens, edit: Invocation) -> str:
    edited = {*(edit.change.values if edit.change else ()), *edit.growth}
    named = {name for token in tokens.of_kind("word") if (name := editable(token.word))}
    meant = edited & named if named or releases_in(tokens) is not True else edited
    return meant.pop() if len(meant) == 1 and named <= edited else ""
