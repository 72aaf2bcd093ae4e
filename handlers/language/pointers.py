"""Words that point at jobs of the conversation: "the other one", "proc 3", "the whole cluster"."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from handlers.core.invocation import JobRef
from handlers.core.turn import Turn
from handlers.language import words
from handlers.language.clauses import clauses_of, is_order, verb_of
from handlers.language.ids import id_places
from handlers.language.tokens import Tokens, tokenise

ORDINALS = {"first": 0, "1st": 0, "former": 0, "second": 1, "2nd": 1, "third": 2, "3rd": 2, "last": -1, "latter": -1}
ORDINALS |= {"zeroth": 0, "0th": 0}
_STEPS = {"next": 1, "after": 1, "previous": -1, "before": -1}
_KIN = {"sibling", "twin", "brother", "sister", "partner", "neighbour", "neighbor", "buddy", "companion", "counterpart"}
_PICKS = {*ORDINALS, *_STEPS, *_KIN, "other", "another", "remaining", "middle"}
_ONE_JOB = {"one", "1", "job", *words.PROC}
_CLUSTER = {"cluster", "batch", "submission"}
_THE = ("the", "that", "this", "its", "his")
_OF, _GROUP = ("in", "of", "from"), (*_CLUSTER, "two", "pair")
_IN_ITS_CLUSTER = [f"{of} {the} {noun}" for of in _OF for the in (*_THE, "the same") for noun in _GROUP]
_IN_ITS_CLUSTER += ["of it", "in it", "in there"]
_SORTS_OUT = ("keep", "except", "skip", "spare", "without", "only", "just", "not")
_PROCS = ("procs", "procids", "subjobs")
_ITS_CLUSTER = [
    *(f"{the} {whole} {noun}" for the in _THE for whole in ("whole", "entire", "full") for noun in _CLUSTER),
    *(f"{the} cluster" for the in _THE[1:]),
    *(f"{each} of {them}" for each in ("all", "each") for them in ("them", "em")),
    *("them all", "both jobs", "both of them"),
]
_AFTER_A_POINTER = {*words.SAYS_OF_A_SUBJECT, *words.FILLER, "as", "instead", "then", "actually"} - words.JOB_NOUNS
_BEFORE_ANOTHER = {"also", "for", "on", "job", "its", *_KIN}
_AFTER_BOTH = words.listed("too as please pls from are both to need")
_Found = Iterator[tuple[range, JobRef]]


@dataclass(frozen=True)
class Pointers:
    turn: Turn
    topic: Sequence[JobRef]
    siblings: Callable[[JobRef], Sequence[JobRef]]  # the other jobs of its cluster

    @property
    def _current(self) -> Sequence[JobRef]:
        return (self.turn.asked.jobs.refs if self.turn.asked else ()) or self.topic

    def with_ids(self, text: str) -> str:
        """With an id in place of the words that can mean only one job or cluster."""
        tokens, current = tokenise(text), self._current
        for at, token in enumerate(tokens):  # "all three"
            if tokens.word(at - 1) == "all" and len(current) == words.NUMBERS.get(token.word) and len(current) > 1:
                return f"{text[: token.start]}of them{text[token.end :]}"
        both = tokens.find("both of them", "them both", "both jobs", "both")
        if both and len(current) == 2 and len(self.topic) == 1 and not any(token.refs for token in tokens):
            ids = " and ".join(map(as_typed, current))  # the answer was of only one, as that to `compare` is
            return f"{text[: tokens[both[0]].start]}{ids}{text[tokens[both[-1]].end :]}"
        if all(among(ref, current) for token in tokens.of_kind("job") for ref in token.refs):
            found = [*self._procs(text, tokens)]
            has_ids = bool(found or tokens.of_kind("job"))
            picked = [] if tokens.find("whole cluster", "entire cluster") else [*self._picked(tokens, has_ids=has_ids)]
            found += picked if tokens.find("not the", "and the") else picked[:1]  # "only the first, the second is fine"
            found = found or [*self._cluster(tokens)]
            for places, ref in sorted(found, key=lambda each: -each[0].start):
                text = _put(text, tokens, places, ref)
            if found and tokens.without(found[0][0]).words <= {".", "?", "!"}:
                return f"sorry {text}"  # by themselves they correct, which a typed id does not
        return self._with_this_one(text)

    def _with_this_one(self, text: str) -> str:
        """Both ids for "kill it and its twin 12.3", but not for "kill it and 12.3 will start"."""
        tokens = tokenise(text)
        found = tokens.find("it and", "that and", "this and", "that one and", "this one and", "this one plus")
        at = next((at for at in range(found.stop, len(tokens)) if tokens.word(at) not in _BEFORE_ANOTHER), 0)
        if not (found and at and tokens[at].refs and len(self._current) == 1):
            return text
        if tokens.kind(at + 1) == "word" and tokens.word(at + 1) not in _AFTER_BOTH:
            return text
        return f"{text[: tokens[found[0]].start]}{as_typed(self._current[0])} and job {text[tokens[at].start :]}"

    def _procs(self, text: str, tokens: Tokens) -> _Found:
        """ "Proc 3", ".3" and "just job 3"."""
        current = self._current
        for at, token in enumerate(tokens if len({ref.cluster for ref in current}) == 1 else ()):
            before, size = tokens.word(at - 1), _in_its_cluster(tokens, at + 1)
            is_worded = token.word == "zero" or (token.word in words.NUMBERS and before in words.PROC)
            if token.kind != "number" and not is_worded:
                continue
            meant = replace(current[0], proc=words.NUMBERS.get(token.word, int(token.amount)))
            is_dotted = before == "." and tokens[at - 1].end == token.start and not text[: token.start - 1][-1:].strip()
            is_dotted = is_dotted and not tokens.part(max(0, at - 3), at).find("end in", "a .")  # "why end in .0"
            is_dotted = is_dotted and not (tokens.word(0).startswith("what") and tokens.find("mean", "stand for"))
            is_small = token.amount < 100 and meant.cluster > 999 and tokens.kind(at + 1) != "word"
            is_terse, narrows = is_small and len(tokens) < 5, tokens.part(max(0, at - 3), at).words & {"just", "only"}
            is_numbered = (
                before in ("number", "numbered", "#") and current[0].proc is None and token.amount * 10 < meant.cluster
            )
            is_a_job = size or not meant.proc or (is_small and narrows) or (is_terse and tokens.word(at - 2) == "and")
            if before in (*words.PROC, *_PROCS) or is_dotted or is_numbered or (before == "job" and is_a_job):
                lead = tokens.part(0, at - 1).part(-2).find("the one", "the job")  # "the one numbered 3"
                yield range(at - 1 - len(lead), at + 1 + size), meant
            elif _before_its_list(tokens, at) in _PROCS or self._is_sorted_out(tokens, at, meant):
                yield range(at, at + 1), meant
            elif is_terse and before in ("and", "about") and current[0].proc is not None and not self.turn.pending:
                yield range(at, at + 1), meant  # "and 3?"

    def _is_sorted_out(self, tokens: Tokens, at: int, meant: JobRef) -> bool:
        """As those of "keep 0 and 3" are, under a preview that has no figures of its own."""
        pending, ends = self.turn.pending, tokens.kind(at + 1) != "word" or tokens.word(at + 1) in _AFTER_A_POINTER
        if not (pending and ends) or pending.command == "set" or tokens[at].amount * 100 > meant.cluster:
            return False
        return _before_its_list(tokens, at) in _SORTS_OUT and among(meant, self._current)

    def _picked(self, tokens: Tokens, *, has_ids: bool) -> _Found:
        """ "The second one", "its sibling", "the other job in that cluster"."""
        if not all(among(ref, self._current) for at in id_places(tokens) for ref in tokens[at].refs if ref.cluster > 2):
            return
        for at, token in enumerate(tokens):
            word, start, end = token.word, at, at + 1
            is_a_link = word in ("after", "before") and tokens.word(at - 1) != "one"
            if word not in _PICKS or is_a_link or (has_ids and word != "other"):
                continue
            if tokens.word(at - 1) == "one" and word in _STEPS:  # "the one after it", "the one next to it"
                start, end = at - 1, end + (tokens.word(end) == "to")
                word, end = "sibling" if end > at + 1 else word, end + (tokens.word(end) in ("it", "that"))
            noun = (tokens[end].text.lower() if end < len(tokens) else "") if start == at else ""
            end += noun in _ONE_JOB or (noun == "cluster" and len(self._current) > 1)
            is_kin = bool(size := _in_its_cluster(tokens, end)) or word in _KIN or noun in words.PROC
            has_the = tokens.word(start - 1) in (_THE if end > at + 1 else ("the", "its", "his"))
            has_the |= bool(size) and tokens.word(start - 1) == "a"
            ends = tokens.kind(end) in ("", "mark") or (noun in _AFTER_A_POINTER and word not in (*_STEPS, "last"))
            is_terse = tokens.word(at - 1) not in {*words.DETERMINERS, "a", "no", "some"} and word != "another"
            stands_alone = (has_the or word == "sibling") and (ends or size or word in _KIN or start < at)
            if stands_alone or (end > at + 1 and (has_the or size or is_terse)):
                meant = self._meant(word, is_kin=is_kin, is_a_job=noun in _ONE_JOB - {"one"})
                yield from ((range(start - has_the, end + size), ref) for ref in meant if len(meant) == 1)

    def _meant(self, word: str, *, is_kin: bool, is_a_job: bool) -> Sequence[JobRef]:
        current, earlier = self._current, () if is_kin else self.turn.earlier
        if word in ORDINALS and len(current) > 1:
            return current[ORDINALS[word] :][:1]
        if word == "middle":
            return current[1:-1]
        if len(current) != 1:
            return ()
        this = current[0]
        if word in _STEPS:
            proc = -1 if this.proc is None else this.proc + _STEPS[word]
            return [replace(this, proc=proc)] * (proc >= 0)
        if word in ORDINALS:
            if earlier and not (is_a_job and this.proc is None):
                return earlier[ORDINALS[word] :][:1]
            return [replace(this, proc=ORDINALS[word])] * (ORDINALS[word] >= 0)
        for spoken in () if is_kin else (self.turn.named, earlier):
            if others := [ref for ref in spoken if not among(ref, [this]) and not among(this, [ref])]:
                return others
        return self.siblings(this) if this.proc is not None and self.turn.asked else ()

    def _cluster(self, tokens: Tokens) -> _Found:
        """Only in an order: in a question, "the whole cluster" may be the pool."""
        found, clusters = tokens.find(*_ITS_CLUSTER), {replace(ref, proc=None) for ref in self._current}
        if not found or len(clusters) != 1 or any(token.refs for token in tokens):
            return
        is_one_job = [ref.proc is not None for ref in self._current] == [True] and not self.turn.earlier
        orders = [clause for clause in clauses_of(tokens) if is_order(clause) or clause.kind(0) == "size"]
        repeats = {"same", "do", "apply", "make"} if self.turn.asked and self.turn.asked.change else {"same"}
        amends = any(each.words & repeats or (verb_of(each) == "do" and not each.of_kind("size")) for each in orders)
        if any(each.find(*_ITS_CLUSTER) for each in orders) and not amends:
            yield from ((found, each) for each in clusters if is_one_job or tokens.word(found[-1]) in _CLUSTER)


def among(ref: JobRef, refs: Sequence[JobRef]) -> bool:
    same = (each for each in refs if each.schedd == ref.schedd or "/" not in each.schedd or "/" not in ref.schedd)
    return any(each.cluster == ref.cluster and each.proc in (None, ref.proc) for each in same)


def as_typed(ref: JobRef) -> str:
    return f"{'cluster' if ref.proc is None else 'job'} {ref}{ref.schedd and f' on schedd {ref.schedd}'}"


def _before_its_list(tokens: Tokens, at: int) -> str:
    """The "procs" for the 4 of "procs 3 and 4"."""
    while tokens.word(at - 1) in (",", "and", "&") and tokens.kind(at - 2) == "number":
        at -= 2
    return tokens.word(at - 1)


def _in_its_cluster(tokens: Tokens, at: int) -> int:
    """The length of "in that cluster" if it begins there, or else 0."""
    found = tokens.part(at, at + 4).find(*_IN_ITS_CLUSTER)
    return len(found) if found and found.start == 0 else 0


def _put(text: str, tokens: Tokens, places: range, ref: JobRef) -> str:
    return f"{text[: tokens[places[0]].start]}{as_typed(ref)}{text[tokens[places[-1]].end :]}"
