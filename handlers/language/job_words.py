"""Picks the jobs, schedds and people out of what a person typed or pasted."""

import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator
from dataclasses import dataclass, replace

from handlers.core.invocation import Invocation, JobRef, JobSelector, Trait
from handlers.language import words
from handlers.language.ids import count_places, id_places, word_before
from handlers.language.names import machine_places, name_places, possible_names, user_places
from handlers.language.tokens import Tokens, tokenise
from rules.model.job import Status
from rules.text.plain_text import normalise
from rules.text.queue_rows import BATCH_ROW, JOB_ROW

_AS_TYPED = str.maketrans({"—": "--", "–": "-", "`": "", "\r": ""})
_QUEUE_FRAME = re.compile(
    r"^\W*(?:Total for .*|\d+ jobs; .*|(?:ID|OWNER)\s+(?:OWNER|BATCH_NAME)\s.*)$|(?<=\s):\s<.*$", re.MULTILINE
)
_NO_SCHEDDS = words.EVERYDAY | words.SAYS_OF_A_SUBJECT | {"says"}
_OF_ANY_JOBS = ("which users", "whose jobs", "who else", "left to fix", "still need to fix")
_FILES = (".dag", ".sub", ".out", ".err", ".log", ".txt", ".py", ".sh")  # and no hosts
_LONGER = ("more than", "longer than", "over", "at least", ">")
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
    machine, user = machine_places(tokens), user_places(tokens)
    counts = [] if ids else [*count_places(tokens)][:1]
    used = {*ids, *schedds, *machine, *user, *counts}
    name = [at for at in name_places(tokens) if names and at not in used]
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
        names=tuple(possible_names(tokens)),
        traits=tuple(_traits(tokens)),
        machine="".join(tokens[at].text for at in machine),
        longer_than=next((tokens[at].amount for at in longer), None),
        count=sum(int(tokens[at].amount) or words.NUMBERS[tokens.word(at)] for at in counts),
    )
    return Slots(jobs, tokens.without({*used, *(() if ids else name), *longer}))


def _schedds(tokens: Tokens) -> Iterator[tuple[int, bool]]:
    """Where each is named, and whether it is called a schedd."""
    for at, token in enumerate(tokens):
        before = word_before(tokens, at)
        if token.kind not in ("word", "number") or token.word in _NO_SCHEDDS:
            continue
        if before in ("schedd", "-name", "--name") and token.kind == "word":
            yield at, True
        elif (tokens.word(at - 2) if before == "the" else before) in ("on", "at", "from", "in"):
            is_host = (token.is_name and "_" not in token.word and not token.word.endswith(_FILES)) or "@" in token.word
            if "schedd" in token.word or (is_host and not token.word.startswith((*words.NO_NAMES, "@"))):
                yield at, "schedd" in token.word


def _hint_for(position: int, hints: list[tuple[int, str]], hints_lead: bool) -> str:
    nearest = bisect(hints, (position, "")) - hints_lead
    return hints[min(max(nearest, 0), len(hints) - 1)][1] if hints else ""


def picks_failures(tokens: Tokens) -> bool:
    """As "the ones that crashed" and "the failed one" do, and "why did it fail" does not."""
    failed = (at for at, token in enumerate(tokens) if token.word in words.TRAITS["failed"])
    return any(_follows_a_pick(tokens, at) or tokens.word(at + 1) in ("one", "ones", "jobs") for at in failed)


def _follows_a_pick(tokens: Tokens, at: int) -> bool:
    return tokens.word(at - 1) in ("that", "which") and tokens.word(at - 2) in ("one", "ones", "job", "jobs", "those")


def looks_around(tokens: Tokens, *, after_a_campaign: bool) -> bool:
    """Whether a question is of any jobs that fit it, whichever were talked of: "did anything fail?"."""
    if tokens.words & words.PRONOUNS - {"that"}:
        return False
    is_of_trouble = tokens.words & {*words.TRAITS["failed"], "held", "hold", "broken"}
    is_of_any = tokens.find("anything", "any jobs") and (not after_a_campaign or "else" in tokens.words)
    return bool((is_of_trouble and (is_of_any or tokens.find("all jobs", "every job"))) or tokens.find(*_OF_ANY_JOBS))


def cause_places(tokens: Tokens) -> Iterator[int]:
    """As in "the memory ones" and "those that ran out of memory", and not in "did it run out of memory"."""
    picks = tokens.find("ones", "those", "that", "which", "jobs held", "held jobs")
    for at, token in enumerate(tokens):
        if token.word in words.CAUSES and (
            tokens.word(at + 1) in ("ones", "jobs", "failures", "holds", "errors")
            or (token.word.endswith("ed") and (_follows_a_pick(tokens, at) or tokens.word(at + 1) == "one"))
            or (tokens.word(0) == "which" and {"input", "missing"} <= tokens.words)
            or (picks and picks[0] < at and _FOR_A_CAUSE & {tokens.word(at - 1), tokens.word(at - 2)})
        ):
            yield at


def _is_a_least(tokens: Tokens, at: int) -> bool:
    lead = tokens.part(max(0, at - 5), at)
    return bool(lead.find(*_LONGER) and lead.words & {"running", "run", "ran", "going", "taking"})


def _states(tokens: Tokens) -> tuple[Status, ...]:
    named = {words.STATES[word] for word in tokens.words & words.STATES.keys()}
    if (without := tokens.find("without")) and tokens.part(without.stop, without.stop + 3).find("held", "on hold"):
        if tokens.words & words.TRAITS["failed"]:
            return (Status.COMPLETED,)  # "did any fail without going on hold?"
        named.discard(Status.HELD)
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
