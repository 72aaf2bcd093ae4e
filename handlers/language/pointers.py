"""Words that point at jobs of the conversation: "the second one", "proc 3", "the whole cluster"."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

from handlers.core.invocation import JobRef
from handlers.core.turn import Turn
from handlers.language import words
from handlers.language.clauses import clauses_of, is_order
from handlers.language.job_words import id_places
from handlers.language.tokens import Tokens, tokenise

ORDINALS = {"first": 0, "former": 0, "second": 1, "third": 2, "last": -1, "latter": -1}
_STEPS = {"next": 1, "previous": -1}
_ITS_CLUSTER = (
    *(
        f"{the} {whole} {noun}"
        for the in ("the", "that", "its")
        for whole in ("whole", "entire")
        for noun in ("cluster", "batch")
    ),
    *("that cluster", "this cluster", "its cluster"),
)
_THE_OTHER = (
    *(f"{other} {noun}" for other in ("the other", "other") for noun in ("one", "job", *words.PROC)),
    *(f"{its} {noun}" for its in ("its", "the") for noun in ("sibling job", "sibling", "twin", "brother")),
    *(f"{its} other {noun}" for its in ("its", "the clusters") for noun in ("job", *words.PROC)),
    "the other",
)
_AFTER_OTHER = ("too", "as", "please", "pls", "instead", "then", "in", "of", "that", "which", "is", "was", "needs")
_IN_ITS_CLUSTER = tuple(
    f"{word} {the} {noun}"
    for word in ("in", "of", "from")
    for the in ("the", "that", "this", "its", "the same")
    for noun in ("cluster", "batch", "submission")
)
_OF_A_SIBLING = {"sibling", "twin", "clusters", "cluster", "batch", "submission", *words.PROC}
_BEFORE_ANOTHER = ("for", "on", "job", "its", "sibling", "twin", "brother")
_AFTER_ANOTHER = {"too", "as", "well", "please", "pls", "from", "the", "queue", ".", "!", "?"}
_BEFORE_AN_ID = {*words.CALLS_IT_A_JOB, *words.PROC, *words.VERBS, ".", "is", "its", "for", "and", "about", "meant"}
_BEFORE_A_MEASURE = ("at", "near", "around", "under", "over", "below", "above")
_BEFORE_A_VALUE = ("to", "use", "it", "that", "say", "try", "with", "by", "like", "=")
_FEWEST_WITH_A_REMARK = 7  # tokens
_Found = Iterator[tuple[range, JobRef]]


def with_ids(text: str, tokens: Tokens, turn: Turn, topic: Sequence[JobRef]) -> str:
    """With an id in place of the first such words that can mean only one job or cluster."""
    current = (turn.asked.jobs.refs if turn.asked else ()) or tuple(topic)
    found = tokens.find("it and", "that one and", "this one and")
    if len(current) == 1 and found and (at := _id_after(tokens, found)):
        return _put(f"{text[: tokens[found[-1]].end]} {text[tokens[at].start :]}", tokens, found[:-1], current[0])
    for at, token in enumerate(tokens):  # "all three"
        if tokens.word(at - 1) == "all" and len(current) == words.NUMBERS.get(token.word) and len(current) > 1:
            return f"{text[: token.start]}of them{text[token.end :]}"
    if tokens.of_kind("job"):
        return text
    procs = [*_procs(text, tokens, current, turn)]
    for places, ref in procs[::-1] or [*_by_order(tokens, current, turn), *_cluster(tokens, current)][:1]:
        text = _put(text, tokens, places, ref)
    return text


def without_stray_numbers(text: str, turn: Turn, topic: Sequence[JobRef]) -> str:
    """Where the talk is of cluster 58402, the 3 of "doing 3 things at once" is no cluster, and nor is a year.

    Beside a size, the 8.2 of "it peaks at 8.2" is no job.
    """
    tokens, least = tokenise(text), min((ref.cluster for ref in topic), default=0)
    if len(tokens) < _FEWEST_WITH_A_REMARK:
        return text
    is_edit = turn.pending and turn.pending.command == "set" and not tokens.of_kind("size", "cpus")
    for at in [*id_places(tokens)][::-1]:
        token, before = tokens[at], tokens.word(at - 1)
        is_small = token.amount < 100 < least / 10
        is_a_year = 2000 < token.amount < 2040 and (least > 10_000 or (before == "the" and abs(least - 2020) > 500))
        is_named = before in _BEFORE_AN_ID or token.kind == "job"
        may_be_a_value = before in _BEFORE_A_VALUE or (is_edit and len(tokens.of_kind("number")) == 1)
        is_a_figure = before == "is" and token.kind == "number" and is_small
        measures = is_a_figure or (before in _BEFORE_A_MEASURE and tokens.word(at - 2) != "look")
        if (measures and tokens.of_kind("size")) or ((is_small or is_a_year) and not (is_named or may_be_a_value)):
            text = f"{text[: token.start]}some{text[token.end :]}"
    return text


def with_the_other(
    text: str, turn: Turn, topic: Sequence[JobRef], siblings: Callable[[JobRef], Sequence[JobRef]]
) -> str:
    """With an id in place of "the other one" or "its sibling", if the talk or the cluster has just one other."""
    tokens = tokenise(text)
    found = tokens.find(*_THE_OTHER)
    if not found or len(topic) != 1 or not turn.asked or any(True for _ in id_places(tokens)):
        return text
    after = tokens.word(found.stop)
    if tokens.word(found[-1]) == "other" and tokens.kind(found.stop) == "word" and after not in _AFTER_OTHER:
        return text  # "the other day"
    found = range(found.start, found.stop + _in_its_cluster(tokens, found.stop))
    is_a_sibling = tokens.part(found.start, found.stop).words & _OF_A_SIBLING
    spoken = () if is_a_sibling else turn.named
    others = [ref for ref in spoken if not among(ref, topic) and not among(topic[0], [ref])]
    if not others and topic[0].proc is not None and (is_a_sibling or not turn.earlier):
        others = list(siblings(topic[0]))
    if len(others) != 1:
        return text
    is_alone = len(found) == len(tokens.of_kind("word"))  # then it corrects, which an id by itself does not
    return "sorry " * is_alone + _put(text, tokens, found, others[0])


def _in_its_cluster(tokens: Tokens, at: int) -> int:
    """The length of "in that cluster" if it begins there, or else 0."""
    found = tokens.part(at, at + 4).find(*_IN_ITS_CLUSTER)
    return len(found) if found and found.start == 0 else 0


def among(ref: JobRef, refs: Sequence[JobRef]) -> bool:
    same = (each for each in refs if each.schedd == ref.schedd or "/" not in each.schedd or "/" not in ref.schedd)
    return any(each.cluster == ref.cluster and each.proc in (None, ref.proc) for each in same)


def as_typed(ref: JobRef) -> str:
    return f"{'cluster' if ref.proc is None else 'job'} {ref}{ref.schedd and f' on schedd {ref.schedd}'}"


def _put(text: str, tokens: Tokens, places: range, ref: JobRef) -> str:
    return f"{text[: tokens[places[0]].start]}{as_typed(ref)}{text[tokens[places[-1]].end :]}"


def _id_after(tokens: Tokens, found: range) -> int:
    """Its place in "kill it and its twin 12.3", and 0 in "kill it and 12.3 will start"."""
    at = next((at for at in range(found.stop, len(tokens)) if tokens.word(at) not in _BEFORE_ANOTHER), 0)
    return at if at and tokens[at].refs and tokens.part(at + 1).words <= _AFTER_ANOTHER else 0


def _procs(text: str, tokens: Tokens, current: Sequence[JobRef], turn: Turn) -> _Found:
    for at, token in enumerate(tokens if len({ref.cluster for ref in current}) == 1 else ()):
        if token.kind != "number":
            continue
        before, meant = tokens.word(at - 1), replace(current[0], proc=int(token.amount))
        is_dotted = before == "." and tokens[at - 1].end == token.start and not text[: token.start - 1][-1:].strip()
        is_dotted = is_dotted and not tokens.part(max(0, at - 3), at).find("end in", "a .")  # "why does it end in .0"
        if before in words.PROC or is_dotted:
            yield range(at - 1, at + 1), meant
        elif token.amount < 100 and meant.cluster > 999 and len(tokens) < 5 and tokens.kind(at + 1) in ("", "mark"):
            if before == "job" and tokens.word(at - 2) in ("just", "only", "and"):
                yield range(at - 1, at + 1), meant
            elif before in ("and", "about") and current[0].proc is not None and not turn.pending:  # "and 3?"
                yield range(at, at + 1), meant
        elif before == "job" and (size := _in_its_cluster(tokens, at + 1)):
            yield range(at - 1, at + 1 + size), meant


def _by_order(tokens: Tokens, current: Sequence[JobRef], turn: Turn) -> _Found:
    for at, token in enumerate(tokens):
        word, noun = token.word, tokens.word(at + 1)
        has_noun = noun in ("one", "job", "cluster", *words.PROC)
        is_after = [tokens.word(at + step) for step in (-1, 0, 1)] == ["the", "one", "after"]
        if is_after and len(current) == 1 and current[0].proc is not None and tokens.word(at + 2) in ("", "it", "that"):
            yield range(at - 1, min(at + 3, len(tokens))), replace(current[0], proc=current[0].proc + 1)
        has_the = tokens.word(at - 1) == "the"
        is_terse = word in _STEPS and has_noun and tokens.part(0, at).words <= {*words.PLEASANTRIES, ","}  # "next one"
        if not (has_the or is_terse) or not (has_noun or tokens.kind(at + 1) != "word"):
            continue
        if ORDINALS.get(word, -1) >= 0 and len(current) == 1 and has_noun and (size := _in_its_cluster(tokens, at + 2)):
            yield range(at - 1, at + 2 + size), replace(current[0], proc=ORDINALS[word])
        meant = [ref for ref in turn.earlier if word == "other" and has_noun and not among(ref, current)]
        if word in ORDINALS and len(current) > 1 and (has_noun or tokens.kind(at + 1) not in ("number", "span")):
            meant = list(current[ORDINALS[word] :][:1])
        elif len(current) == 1 and has_noun and noun != "cluster":
            proc = current[0].proc
            nth = ORDINALS.get(word, -1) if proc is None or not turn.earlier else -1
            proc = proc + _STEPS[word] if proc is not None and word in _STEPS else nth
            meant += [replace(current[0], proc=proc)] * (proc >= 0)
        if len(meant) == 1:
            yield range(at - has_the, at + 1 + has_noun), meant[0]


def _cluster(tokens: Tokens, current: Sequence[JobRef]) -> _Found:
    """Only in an order: in a question, "the whole cluster" may be the pool."""
    found, clusters = tokens.find(*_ITS_CLUSTER), {replace(ref, proc=None) for ref in current}
    if found and len(clusters) == 1 and not any(token.refs for token in tokens):
        orders = [clause for clause in clauses_of(tokens) if is_order(clause)]
        if orders and not any(each.words & {"same", "do", "apply"} for each in orders):  # those amend the last request
            yield found, clusters.pop()
