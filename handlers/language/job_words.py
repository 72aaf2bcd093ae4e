"""Picks the jobs, schedds and people out of what a person typed or pasted."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from handlers.core.invocation import Invocation, JobRef, JobSelector, Trait
from handlers.language import words
from handlers.language.tokens import Tokens, tokenise
from rules.model.edits import editable
from rules.model.job import Status
from rules.text.plain_text import normalise
from rules.text.queue_rows import BATCH_ROW, JOB_ROW

_AS_TYPED = str.maketrans({"—": "--", "–": "-", "`": "", "\r": ""})
_QUEUE_FRAME = re.compile(
    r"^\W*(?:Total for .*|\d+ jobs; .*|(?:ID|OWNER)\s+(?:OWNER|BATCH_NAME)\s.*)$|(?<=\s):\s<.*$", re.MULTILINE
)
_LISTING = {",", "and", "&", "or", "vs", "+"}
_NO_SCHEDDS = words.EVERYDAY | words.SAYS_OF_A_SUBJECT | {"says"}
_LONGER = ("more than", "longer than", "over", "at least", ">")
_BEFORE_A_NAME = {
    *("my", "the", "batch", "node", "is", "are", "did", "does", "has", "will", "hows", "when", "once"),
    *("with", "from", "of", "for", "about", "to"),
    *("hasnt", "havent", "isnt", "arent", "wont", "didnt", "doesnt"),
}
_AFTER_A_NAME = {
    *(*words.SAYS_OF_A_SUBJECT, *words.STATES, *words.TRAITS["failed"], *words.TRAITS["ended"]),
    *("still", "got", "hasnt", "wont", "stuck", "status", "progress", "job", "jobs"),
}
_FOR_A_CAUSE = {"for", "of", "over", "from", "on", "to", "with", "hit", "exceeded"}


@dataclass(frozen=True)
class Slots:
    jobs: JobSelector
    rest: Tokens  # what is no id, name, person or place


def tidy(text: str) -> str:
    """Undoes what keyboards and chat clients do to text. Line breaks stay."""
    return normalise(unicodedata.normalize("NFKC", text.replace("```", "\n"))).translate(_AS_TYPED).strip()


def parse(text: str) -> Invocation:
    """As a question of why, until a command is chosen. `text` is tidy, and short enough to be a question."""
    jobs = slots_in(tokens := tokens_of(text)).jobs
    return Invocation("why", replace(jobs, number="many") if "jobs" in tokens.words else jobs, text, message=text)


def tokens_of(text: str) -> Tokens:
    """Of a row of condor_q, only the ids are left."""
    prose = JOB_ROW.sub(r"\g<cluster>.\g<proc>", _QUEUE_FRAME.sub("", text))
    return tokenise(
        BATCH_ROW.sub(lambda row: " ".join(f"cluster {id}" for id in row.group("cluster", "to") if id), prose)
    )


def slots_in(tokens: Tokens, *, names: bool = True) -> Slots:
    ids, schedds = list(id_places(tokens)), dict(_schedds(tokens))
    machine, user = _machine(tokens), _user(tokens)
    used = {*ids, *schedds, *machine, *user}
    name = [at for at in _name(tokens) if names and at not in used]
    longer = [at for at, token in enumerate(tokens) if token.kind == "span" and _is_a_least(tokens, at)][:1]
    hints = [(at, tokens[at].text) for at in schedds]
    # "A and B on X, C on Y" names schedds after their jobs, and a pasted table names them before.
    hints_lead = bool(hints and ids and hints[0][0] < ids[0])
    refs = (
        replace(ref, schedd=ref.schedd or _hint_for(at, hints, hints_lead))
        for at in ids
        for ref in tokens[at].refs or [JobRef(int(tokens[at].text.partition(".")[0]))]
    )
    jobs = JobSelector(
        refs=tuple(dict.fromkeys(refs)),
        schedd=hints[0][1] if hints else "",
        may_be_a_machine=bool(hints) and not any(schedds.values()),
        user="".join(tokens[at].text.removesuffix("'s") for at in user),
        mine=bool(tokens.words & words.MINE or tokens.find("i have", "i submitted", "i sent", "i just")),
        states=_states(tokens),
        cause=tuple(dict.fromkeys(words.CAUSES[tokens.word(at)] for at in cause_places(tokens))),
        name="" if ids else " ".join(tokens[at].text.removesuffix("'s") for at in name),
        names=tuple(_possible_names(tokens)),
        traits=tuple(_traits(tokens)),
        machine="".join(tokens[at].text for at in machine),
        longer_than=next((tokens[at].amount for at in longer), None),
    )
    return Slots(jobs, tokens.without({*used, *(() if ids else name), *longer}))


def id_places(tokens: Tokens) -> Iterator[int]:
    has_full_id = any(
        token.kind == "job" and not _numbers_something_else(tokens, at) for at, token in enumerate(tokens)
    )
    for at, token in enumerate(tokens):
        is_id = token.kind == "job" or (token.kind == "number" and _is_cluster(tokens, at, has_full_id))
        if is_id and not _numbers_something_else(tokens, at):
            yield at


def _before(tokens: Tokens, at: int) -> str:
    return tokens.word(at - 2) if tokens.word(at - 1) in (":", "#", "=", "(") else tokens.word(at - 1)


def _numbers_something_else(tokens: Tokens, at: int) -> bool:
    before, earlier = _before(tokens, at), tokens.word(at - 2)
    if before == "with" or before == "status":
        return earlier in ("exit", "exits", "exited") or (earlier, before) == ("with", "status")
    if before in ("is", "was") and tokens.kind(at) == "number" and editable(earlier):
        return earlier.startswith("request") or tokens[at].amount < 100  # but "the one short of memory is 8847"
    is_verb = before in ("priority", "prio", "error", "step") and (tokens.kind(at) == "job" or tokens[at].amount > 999)
    return before in words.NUMBERS_SOMETHING_ELSE and not is_verb


def _is_cluster(tokens: Tokens, at: int, has_full_id: bool) -> bool:
    """A number is an id only if it is used as one."""
    before, after, number = _before(tokens, at), tokens.word(at + 1), tokens[at].amount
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
    counts = after in words.COUNTED or (after in words.STATES and tokens.word(at + 2) in words.COUNTED)
    if after == "of" or (after, tokens.kind(at + 3)) == ("out", "number") or (counts and (may_count or before == "my")):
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


def _is_in_a_tally(tokens: Tokens, at: int) -> bool:
    """As in "12 running, 500 idle" and "I have 40 held"."""

    def counts(place: int) -> bool:
        return tokens.kind(place) == "number" and tokens.word(place + 1) in {*words.STATES, "done", "failed"}

    is_had = tokens.word(at - 1) in ("have", "got", "shows", "showing", "see", "with")
    return counts(at) and (is_had or any(counts(at + step) for step in (-3, -2, 2, 3)))


def _schedds(tokens: Tokens) -> Iterator[tuple[int, bool]]:
    """Where each is named, and whether it is called a schedd."""
    for at, token in enumerate(tokens):
        before = _before(tokens, at)
        if token.kind not in ("word", "number") or token.word in _NO_SCHEDDS:
            continue
        if before in ("schedd", "-name", "--name") and token.kind == "word":
            yield at, True
        elif (tokens.word(at - 2) if before == "the" else before) in ("on", "at", "from", "in"):
            is_host = (token.is_name and "_" not in token.word and not token.word.endswith(".dag")) or "@" in token.word
            if "schedd" in token.word or (is_host and not token.word.startswith((*words.NO_NAMES, "@"))):
                yield at, "schedd" in token.word


def _hint_for(position: int, hints: list[tuple[int, str]], hints_lead: bool) -> str:
    nearest = bisect(hints, (position, "")) - hints_lead
    return hints[min(max(nearest, 0), len(hints) - 1)][1] if hints else ""


def _is_unknown(tokens: Tokens, at: int) -> bool:
    word = tokens.word(at)
    is_known = word in words.EVERYDAY or word in words.VERBS or word.startswith(words.NO_NAMES)
    return tokens.kind(at) == "word" and word[0].isalpha() and not is_known


def unknown_words(tokens: Tokens) -> list[str]:
    return [token.word for at, token in enumerate(tokens) if _is_unknown(tokens, at)]


def _machine(tokens: Tokens) -> list[int]:
    """The x of "on machine x"."""
    called = (at for at in range(len(tokens)) if tokens.word(at - 1) in words.PLACES and _is_unknown(tokens, at))
    return [at for at in called if {tokens.word(at - 2), tokens.word(at - 3)} & {"on", "at"}][:1]


def _user(tokens: Tokens) -> list[int]:
    for at, token in enumerate(tokens):
        word, before, after = token.word.removesuffix("s"), tokens.word(at - 1), tokens.word(at + 1)
        if not _is_unknown(tokens, at):
            continue
        owns = token.text.endswith("'s") and word not in words.EVERYDAY and word != "let"
        ends = tokens.kind(at + 1) in ("", "mark") or after in ("held", "idle", "on", "not")
        if (
            before == "user"
            or (owns and ({after, tokens.word(at + 2)} & {"job", "jobs", "priority", "queue"} or ends))
            or (before in ("of", "for") and tokens.word(at - 2) in ("jobs", "priority") and ends and not token.is_name)
            or ((before, after) in (("does", "have"), ("did", "run")) and not token.is_name)
            or (before in ("is", "whats") and after == "running" and tokens.word(0) in ("what", "whats", "how"))
        ):
            return [at]
    return []


def _name(tokens: Tokens) -> list[int]:
    """What is surely meant as the name of a campaign or a node: ttbar_v3, or "the signal jobs"."""
    for at, token in enumerate(tokens):
        is_other = "/" in token.word or token.text.isupper() or _is_of_a_requirement(tokens, at)
        if token.is_name and not is_other:
            return [at]
    for at, token in enumerate(tokens):
        if token.word in words.JOB_NOUNS or token.word == "dag":
            start = at
            while at - start < 2 and _is_unknown(tokens, start - 1):
                start -= 1
            before = tokens.word(start - 1)
            if start < at and (before in words.DETERMINERS or before in words.STATES):
                return list(range(start, at))
    return []


def _is_of_a_requirement(tokens: Tokens, at: int) -> bool:
    """As the name in "the CentOS7 requirement" is, unlike that in "skim_v3's requirements"."""
    is_owner = "_" in tokens.word(at) or tokens[at].text.endswith("'s")
    return tokens.word(at + 1) in words.REQUIREMENT and not is_owner


def with_years_joined(text: str, own_name: Callable[[Sequence[str]], str]) -> str:
    """With wjets_2017 for "the 2017 wjets", if a campaign has both in its name. Otherwise 2017 is a cluster."""
    tokens = tokenise(text)
    years = (at for at, token in enumerate(tokens) if token.kind == "number" and 2000 < token.amount < 2040)
    pairs = {
        f"{tokens.word(word)}_{tokens[at].text}": sorted((at, word))
        for at in years
        for word in (at - 1, at + 1)
        if _is_unknown(tokens, word)
    }
    if not (name := pairs and own_name([*pairs])):
        return text
    first, last = pairs[name]
    return f"{text[: tokens[first].start]}{name}{text[tokens[last].end :]}"


def picks_failures(tokens: Tokens) -> bool:
    """As "the ones that crashed" and "the failed one" do, and "why did it fail" does not."""
    failed = (at for at, token in enumerate(tokens) if token.word in words.TRAITS["failed"])
    return any(_follows_a_pick(tokens, at) or tokens.word(at + 1) in ("one", "ones", "jobs") for at in failed)


def _follows_a_pick(tokens: Tokens, at: int) -> bool:
    return tokens.word(at - 1) in ("that", "which") and tokens.word(at - 2) in ("one", "ones", "job", "jobs", "those")


def _possible_names(tokens: Tokens) -> Iterator[str]:
    """As in "why is skim held" and "how are my toys doing"."""
    for at, token in enumerate(tokens):
        is_subject = not at and tokens.word(1) in _AFTER_A_NAME
        if _is_unknown(tokens, at) and (tokens.word(at - 1) in _BEFORE_A_NAME or is_subject):
            yield token.word
            if _is_unknown(tokens, at + 1):
                yield tokens.word(at + 1)
        elif _is_unknown(tokens, at) and tokens.word(at - 2) in ("my", "the") and tokens.word(at - 1) in words.EVERYDAY:
            yield token.word


def cause_places(tokens: Tokens) -> Iterator[int]:
    """As in "the memory ones" and "those that ran out of memory", and not in "did it run out of memory"."""
    picks = tokens.find("ones", "those", "that", "which", "jobs held", "held jobs")
    for at, token in enumerate(tokens):
        if token.word in words.CAUSES and (
            tokens.word(at + 1) in ("ones", "jobs", "failures", "holds", "errors")
            or (token.word.endswith("ed") and (_follows_a_pick(tokens, at) or tokens.word(at + 1) == "one"))
            or (picks and picks[0] < at and _FOR_A_CAUSE & {tokens.word(at - 1), tokens.word(at - 2)})
        ):
            yield at


def _is_a_least(tokens: Tokens, at: int) -> bool:
    lead = tokens.part(max(0, at - 5), at)
    return bool(lead.find(*_LONGER) and lead.words & {"running", "run", "ran", "going", "taking"})


def _states(tokens: Tokens) -> tuple[Status, ...]:
    named = {words.STATES[word] for word in tokens.words & words.STATES.keys()}
    if Status.HELD in named or "idle" in tokens.words:
        return (Status.HELD if Status.HELD in named else Status.IDLE,)
    starting = [at for at, token in enumerate(tokens) if token.word in words.STARTING]
    doubts = any(words.NEGATIONS & tokens.part(max(0, at - 7), at).words for at in starting)
    if doubts or Status.IDLE in named or (starting and tokens.find("when will", "when do", "when does")):
        return (Status.IDLE, Status.HELD)  # "why don't they run?"
    return tuple(state for state in (Status.REMOVED, Status.RUNNING) if state in named)[:1]


def _traits(tokens: Tokens) -> Iterator[Trait]:
    for trait, own in words.TRAITS.items():
        if own & tokens.words and not (trait == "slow" and tokens.words & {"start", "starting"}):
            yield trait
    nouns = ("job", "jobs", "cluster", "submission", "batch", "dag")
    latest = (f"{word} {noun}" for word in words.LATEST for noun in nouns)
    if tokens.find(*latest, "just submitted", "just sent", "submitted a job", "submitted a dag"):
        yield "latest"
    if tokens.find("gpu job", "gpu jobs"):
        yield "gpu"
