"""Whether a change's words are only noted, reported, supposed or said to someone else: "my advisor said: remove 12"."""

from collections.abc import Iterator

from handlers.core.ports.language import Classifier
from handlers.language import words
from handlers.language.clauses import after_lead
from handlers.language.orders import ANY_CHANGE
from handlers.language.tokens import Token, Tokens, tokenise
from rules.model.edits import editable

ORDER = "do it"
_SOMEONE = "@bob"
_LIKELY_ENOUGH = 0.4  # since a request that is taken for an aside costs only a click
_UNLIKELY = 0.1
_REACH = 14  # tokens on either side of the orders
_OBJECTS = {*words.PRONOUNS, *words.JOB_NOUNS, *words.STATES, *words.EVERYTHING, "dag", "ram", "mem"}
_OBJECTS -= {"its", "they", "theyre", "their", "run", "runs", "whatever"}
_LINKS = {*words.DETERMINERS, *words.VERBS, *words.PLACES, *words.listed("to of on off for with and rid more = - &")}
_STOPS = frozenset(",.!?")
_NO_VERB_AFTER = words.listed("dont not never the a my goes")


def only_quotes(text: str) -> bool:
    tokens = tokenise(text)
    quoted = [_is_quoted(text, tokens[order.start]) for order in _orders_in(tokens)]
    return bool(quoted) and all(quoted)


def sounds_like_an_aside(classifier: Classifier, text: str) -> bool:
    frame = frame_of(text)
    return not _is_bare(frame) and classifier.chance_of_aside(frame) >= _LIKELY_ENOUGH


def sounds_meant(classifier: Classifier, text: str) -> bool:
    return classifier.chance_of_aside(frame_of(text)) < _UNLIKELY


def frame_of(text: str) -> str:
    """With "do it" for each order. Whether an order is meant shows in the words around it, whichever it is."""
    tokens = tokenise(text)
    orders = [*_orders_in(tokens)]
    kept = range(orders[0].start - _REACH, orders[-1].stop + _REACH) if orders else range(len(tokens))
    shown = {at: _SOMEONE if token.word.startswith("@") else token.text for at, token in enumerate(tokens)}
    for order in orders:
        shown |= dict.fromkeys(order, "") | {order.start: ORDER}
    return " ".join(each for at, each in shown.items() if each and at in kept)


def _is_bare(frame: str) -> bool:
    """As "ok, do it please" is. That takes no model."""
    around = Tokens(token for token in tokenise(frame.replace(ORDER, "")) if token.word not in _STOPS)
    return len(around.of_kind("word")) == len(around) and after_lead(around, words.PLEASANTRIES) == len(around)


def _orders_in(tokens: Tokens) -> Iterator[range]:
    """Each verb with its jobs and values, wherever it stands."""
    done = 0
    for start, verb in enumerate(tokens):
        if start < done or verb.word not in words.VERBS or tokens.word(start - 1) in _NO_VERB_AFTER:
            continue
        if tokens.part(max(0, start - 1), start + 2).find("give up"):
            continue
        end = start + (verb.word in ANY_CHANGE)
        for at in range(start + 1, len(tokens)):
            word, follows_and = tokens.word(at), tokens.word(at - 1) == "and"
            if follows_and and word in words.PRONOUNS:  # "kill it and it is lost"
                break
            if _is_an_object(tokens[at]) or (follows_and and word in ANY_CHANGE):
                end = at + 1
            elif word not in _LINKS and not (word == "," and tokens[at - 1].refs):
                break
        if end > start:
            done = end
            yield range(start, end)


def _is_an_object(token: Token) -> bool:
    is_a_value = token.kind in ("job", "number", "size", "cpus", "percent", "times")
    return is_a_value or token.is_name or token.word in _OBJECTS or bool(editable(token.word))


def _is_quoted(text: str, verb: Token) -> bool:
    """Or an item of a checklist. Backticks do not quote: people type commands in them."""
    before = text[: verb.start].rpartition("\n")[2]
    singles = sum(word.startswith("'") - word.rstrip(",.!?").endswith("'") for word in f"{before}x".split())
    return before.lstrip("-* ").startswith((">", "[ ]", "[x]")) or before.count('"') % 2 == 1 or singles > 0
