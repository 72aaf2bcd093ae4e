"""How firmly a follow-up's grammar asks for an amendment. "Sorry, 13 had me worried" only sounds like one."""

from itertools import groupby

from handlers.language.clauses import clauses_of, is_order
from handlers.language.follow_ups import ADDS, AMENDING, PICKS, corrects
from handlers.language.new_values import releases_in
from handlers.language.orders import is_of_jobs
from handlers.language.other_jobs import WIDENS
from handlers.language.tokens import Tokens
from rules.model.edits import editable

TELLS, HINTS, ASKS = range(3)  # as in "13 failed", "the broken one is 13" and "add 13"
_STOPS = {*",.;:!?-*", "so", "but"}
_NAMES_IT = {"is", "are", "its", "was", "be", "been", "=", "mean", "meant", "want", "wanted", "forgot", "forget"}
_MUST = {"need", "needs", "can", "should", "must", "please", "pls", "do"}


def firmness(tokens: Tokens) -> int:
    pieces = [Tokens(own) for stops, own in groupby(tokens, lambda token: token.word in _STOPS) if not stops]
    orders = any(is_order(each) and (is_of_jobs(each) or each.find("that one")) for each in clauses_of(tokens))
    if orders or any(map(_is_plain, pieces[:2] + pieces[-1:])):
        return ASKS
    if tokens.words & {"might", "tomorrow", "later", "myself"}:
        return TELLS
    if releases_in(tokens) is False and not any(token.refs for token in tokens):
        return ASKS
    said = Tokens(token for token in tokens if token.word not in ("job", "cluster"))
    joins = any(piece.words & _MUST and piece.words & {*ADDS, *WIDENS, "same", "all"} for piece in pieces)
    names_it = any(_names_it(said, at) for at, token in enumerate(said) if token.refs)
    return HINTS if names_it or joins or tokens.find("it in", "with it", "all of") else TELLS


def _is_plain(piece: Tokens) -> bool:
    """As "13 then" and "that one too" are."""
    said = {token.word for token in piece.of_kind("word") if not editable(token.word)}
    points = piece.of_kind("job", "number", "size", "cpus") or said & (ADDS | PICKS | WIDENS) - {"just", "well"}
    tells = piece.find("it wanted", "same as", "have") or (piece.word(0) in ("its", "only") and piece.of_kind("size"))
    return bool(points) and said <= AMENDING | WIDENS and not tells


def _names_it(tokens: Tokens, at: int) -> bool:
    after = tokens.part(at + 1, at + 6)
    picks = corrects(tokens) or after.find("one to", "one that", "one i", "ones to", "right", "correct", "what")
    return tokens.word(at - 1) in _NAMES_IT or bool(picks and after.part(0, 2).find("is the", "are the", "is what"))
