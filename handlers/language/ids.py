"""Which numbers of a message are ids. "Epoch 120 of 200" has none."""

from collections.abc import Iterator

from handlers.language import words
from handlers.language.names import is_unknown
from handlers.language.tokens import Tokens
from rules.model.edits import editable

_LISTING = {",", "and", "&", "or", "vs", "+"}
_NO_COUNT_OF_JOBS = words.COUNTED - {"jobs", "ones", "failures"} | {"one", "cluster", "clusters", "batch", "batches"}


def id_places(tokens: Tokens) -> Iterator[int]:
    has_full_id = any(
        token.kind == "job" and not _numbers_something_else(tokens, at) for at, token in enumerate(tokens)
    )
    for at, token in enumerate(tokens):
        is_id = token.kind == "job" or (token.kind == "number" and _is_cluster(tokens, at, has_full_id))
        if is_id and not _numbers_something_else(tokens, at):
            yield at


def word_before(tokens: Tokens, at: int) -> str:
    return tokens.word(at - 2) if tokens.word(at - 1) in (":", "#", "=", "(") else tokens.word(at - 1)


def _numbers_something_else(tokens: Tokens, at: int) -> bool:
    before, earlier = word_before(tokens, at), tokens.word(at - 2)
    if before == "with" or before == "status":
        return earlier in ("exit", "exits", "exited") or (earlier, before) == ("with", "status")
    if before in ("is", "was") and tokens.kind(at) == "number" and editable(earlier):
        return earlier.startswith("request") or tokens[at].amount < 100  # but "the one short of memory is 8847"
    is_verb = before in ("priority", "prio", "error", "step") and (tokens.kind(at) == "job" or tokens[at].amount > 999)
    return before in words.NUMBERS_SOMETHING_ELSE and not is_verb


def _is_cluster(tokens: Tokens, at: int, has_full_id: bool) -> bool:
    """A number is an id only if it is used as one."""
    before, after, number = word_before(tokens, at), tokens.word(at + 1), tokens[at].amount
    if before == "job" and number < 10 and tokens.word(at - 2) in ("great", "good", "nice"):  # "great job 2 all"
        return False
    if before in ("cluster", "dag", "clusterid", "id", "batch") or (
        before in words.CALLS_IT_A_JOB and after != "of" and tokens.word(at - 3) != "many"
    ):
        return True
    may_count = number < 1000 or number % 100 == 0
    if (
        not number
        or (
            may_count and tokens.part(max(0, at - 6), at).find("how many") and before not in ("of", "in", "does", "has")
        )
        or (may_count and _is_in_a_tally(tokens, at))
    ):
        return False
    counts = (_counts(tokens, at) and (may_count or before == "my")) or (may_count and _answers_a_count(tokens, at))
    if counts or at in count_places(tokens) or after == "of" or (after, tokens.kind(at + 3)) == ("out", "number"):
        return False
    if may_count and before == "of" and "number" in (tokens.kind(at - 2), tokens.kind(at - 3)):  # "120 of 200"
        return False
    asks_about = (
        before == "about" and tokens.kind(at - 2) == "word" and tokens.word(at - 2) not in words.FILLER - {"me"}
    )
    if may_count and before in words.BEFORE_A_COUNT and not asks_about and (before != "only" or after.isalpha()):
        return False
    if before in words.BEFORE_AN_HOUR and number <= 24 and tokens.word(at - 2) not in ("look", "peek"):
        return False
    if 2000 < number < 2040 and (before == "since" or after in ("data", "mc", "samples", "files", "reprocessing")):
        return False
    # Beside a full id, a short number is a cluster only if it is listed with the ids.
    listed = (before in _LISTING and tokens.kind(at - 2) in ("job", "number", "mark")) or (
        after in _LISTING and tokens.kind(at + 2) in ("job", "number")
    )
    return not has_full_id or listed or not may_count


def _counts(tokens: Tokens, at: int) -> bool:
    """As in "5 files", "5 held jobs", "5 decay jobs" and "5 result.txt files"."""
    after, noun = tokens.word(at + 1), tokens.word(at + 2)
    if after in words.COUNTED or (noun in words.COUNTED and (after in words.STATES or tokens[at + 1].is_name)):
        return True
    is_a_verb = after.endswith("s") and tokens.word(at - 1) in words.QUESTION_WORDS  # "why 12 spawns jobs"
    return noun in ("jobs", "ones") and is_unknown(tokens, at + 1) and not is_a_verb


def _answers_a_count(tokens: Tokens, at: int) -> bool:
    """As the 1 of "it says 2 nodes failed, you say 1" does."""
    is_told = tokens.word(at - 1) in ("say", "says", "said", "see", "show", "shows") and tokens.kind(at + 1) != "word"
    return is_told and any(tokens.kind(each) == "number" and _counts(tokens, each) for each in range(at))


def count_places(tokens: Tokens) -> Iterator[int]:
    """How many jobs are pointed at: "those 3", "the two running ones"."""
    for at, token in enumerate(tokens):
        number = token.amount if token.kind == "number" else words.NUMBERS.get(token.word, 0)
        if (
            1 < number < 1000
            and tokens.word(at - 1) in ("the", "those", "these")
            and tokens.word(at + 1) not in _NO_COUNT_OF_JOBS
        ):
            yield at


def _is_in_a_tally(tokens: Tokens, at: int) -> bool:
    """As in "12 running, 500 idle" and "I have 40 held"."""

    def counts(place: int) -> bool:
        return tokens.kind(place) == "number" and tokens.word(place + 1) in {*words.STATES, "done", "failed"}

    is_had = tokens.word(at - 1) in ("have", "got", "shows", "showing", "see", "with")
    return counts(at) and (is_had or any(counts(at + step) for step in (-3, -2, 2, 3)))
