"""Messages that amend the last one: "no, I meant 5002", "same for 5002", "for all of them", "make it 6GB instead"."""

from collections.abc import Sequence
from dataclasses import replace

from handlers.core.change_request import ChangeRequest
from handlers.core.invocation import Invocation, JobRef
from handlers.core.reply import Refusal
from handlers.core.turn import Turn
from handlers.language import words
from handlers.language.changes.places import avoided, place_in
from handlers.language.changes.spared import spared_in, sparing
from handlers.language.clauses import clauses_of, is_order
from handlers.language.job_words import slots_in
from handlers.language.meaning import Meaning
from handlers.language.new_values import new_values, releases_in
from handlers.language.other_jobs import WIDENS, covers, other_jobs
from handlers.language.pointers import ORDINALS, among
from handlers.language.tokens import Tokens, tokenise
from handlers.language.values import FACTORS, Values, attributes_in
from rules.model.finding import Change

LONGEST = 200  # characters
# The commands that only look at jobs, and with them those that need no preview.
QUESTIONS = words.listed("why details status progress usage log tail show debug ssh compare limits")
OF_JOBS = QUESTIONS | {"watch", "unwatch", "mute", "unmute", "proxy", "I need a person"}
_OF_THE_POOL = ("known problems", "pool", "sites")
OF_A_SPAN = ("snooze", "recent", "stats", "report")
CORRECTS = words.listed(
    """no nope not meant mean sorry sry oops whoops wrong actually instead rather typo typod ment wait supposed mistake
    er erm correction correct mistaken pardon"""
)
_OWNS_UP = ("should be", "should have been", "my bad", "my fault", "fat finger", "fat fingers", "mixed up", "them up")
ADDS = frozenset(["too", "also", "well", "aswell", "plus", "+", "include", "add"])
TOGETHER = (
    "together",
    "along with",
    "same go",
    "same time",
    "one go",
    "two of them",
    "with it",
    "with them",
    "oh and",
)
_SECOND_THOUGHTS = ("my mind", "second thought", "second thoughts", "after all", "never mind", "nvm", "undo", "scratch")
PICKS = frozenset(["only", "just", "all", "other", "others", "rest", "make", "change"])
REPEATS = words.listed("same ditto idem likewise do apply repeat again and n now then next")
_OF_THE_PAST = ("was", "were", "been", "ran", "went", "got", "did")  # "13 got held too" only tells
AMENDING = {
    *(*CORRECTS, *ADDS, *REPEATS, *ORDINALS, *words.FILLER, *words.STATES, "other", "others", "rest", "i", "what"),
    *("about", "how", "as", "thing", "ok", "okay", "make", "say", "lets", "go", "try", "use", "hmm", "but", "oh", "ah"),
    *("needs", "need", "though", "hm", "um", "siblings", "em", "treatment", "submission"),
    *("abt", "bout", "wat", "wht", "hw", "wbu", "hbu"),
    *("change", "better", "want", "wanted", "maybe", "question", "yes", "yeah", "should", "could", "can", "you"),
} - {"is", "are", "does", "has", "have", "still", "removed", "killed", "hold", *_OF_THE_PAST}


def corrects(tokens: Tokens) -> bool:
    other_sense = tokens.find("whats wrong", "is wrong with", "went wrong", "anything wrong", "can wait")
    return bool(tokens.without(other_sense).words & CORRECTS or tokens.find(*_OWNS_UP))


def takes_back(tokens: Tokens) -> bool:
    return corrects(tokens) or bool(tokens.find(*_SECOND_THOUGHTS))


def joins(tokens: Tokens) -> bool:
    """Whether its jobs are to be changed along with those of the open preview."""
    return bool(tokens.words & ADDS or tokens.find(*TOGETHER))


def is_amendment(tokens: Tokens) -> bool:
    """Whether it says nothing but which other jobs or values are meant. That takes no model."""
    if where := spared_in(tokens)[1]:
        return {token.word for token in tokens.without(where).of_kind("word")} <= AMENDING
    if (elsewhere := avoided(tokens))[0] == "*":
        return {token.word for token in elsewhere[1] if token.kind != "mark"} <= AMENDING
    if tokens.find("can wait", "is not"):
        return False
    slots = slots_in(tokens)
    rest = slots.rest.without(set(attributes_in(slots.rest)))
    said = {token.word for token in rest if token.kind == "word"}
    holding = {"keep", "leave", "stay", "hold", *(() if slots.jobs.refs else ("dont", "release", "yet"))}
    if releases_in(tokens) is False and said <= AMENDING | holding:  # "keep it held", "don't release it"
        return True
    if said & CORRECTS and not tokens.words & {"?", *words.STATES, *words.QUESTION_WORDS - {"is", "was"}}:
        said -= {"is", "was"}  # "my mistake, the job is 12"
    factors = set() if slots.jobs.refs or slots.jobs.name else said & {"double", "twice", "triple"}
    is_new = (
        slots.jobs.refs or slots.jobs.name or slots.jobs.user or tokens.of_kind("size", "cpus", "number") or factors
    )
    points = said & {"other", "others", "rest", "whole", "entire", "siblings", *ORDINALS} or tokens.find(
        "all of them", "all of em", "for all", "them all"
    )
    names_a_schedd = slots.jobs.schedd and not slots.jobs.may_be_a_machine  # "the one on schedd1"
    points = points or (said & {"only", "just"} and said & words.STATES.keys())
    has_value = not attributes_in(tokens) or tokens.of_kind("size", "cpus", "number") or factors
    return bool(said - factors <= AMENDING and (is_new or points or names_a_schedd) and has_value)


def amended(tokens: Tokens, turn: Turn, topic: Sequence[JobRef]) -> Meaning | None:
    """None if there is nothing to amend, or nothing new in it. Raises Refusal and BadEdit."""
    last = turn.asked
    if spared_in(tokens)[0]:
        return _with_fewer(tokens, turn, topic)
    placed = turn.pending or (last if last and last.command == "exclude" else None)  # its place may have been unknown
    if placed and (moved := _with_place(tokens, placed)):
        return Meaning(moved, replaces=bool(turn.pending) and not _adds(tokens))
    edit = turn.pending or (last if last and last.change and (topic or not turn.answered) else None)
    values = new_values(tokens, edit) if edit else Values(tokens)
    last = edit if values else last
    if last is None or (tokens.of_kind("size", "cpus") and not edit):  # "12 needs 8GB" repeats no question
        return None
    if last.command == "show" and not any(each.refs for each in tokens) and (shown := _attributes_spelled(tokens)):
        return Meaning(replace(last, arguments=shown))
    stays_held = edit and releases_in(tokens) is False and not slots_in(values.rest).jobs.refs
    jobs = None if stays_held else other_jobs(values.rest, last, turn, topic, adds=_adds(tokens))
    if jobs and not last.change and last.command not in ("show", "usage") and attributes_in(tokens):
        return None  # "memory use of 13?" is a question of its own
    if jobs and jobs.refs and last.command in _OF_THE_POOL:  # "could that be what hit 13?"
        return Meaning(Invocation("why", jobs))
    if jobs is None and last.command in ("show", "usage") and (named := attributes_in(tokens)):  # "what about disk"
        return None if tokens.words & FACTORS.keys() else Meaning(replace(last, arguments=" ".join(named.values())))
    if jobs is None:
        then = releases_in(tokens)
        return with_values(edit, values, turn, then) if edit and (values or then is not None) else None
    said, is_open = tokens.words | ({"meant"} if corrects(tokens) else set()), bool(last.change and turn.pending)
    only_names = not (said & {*CORRECTS, *REPEATS, *WIDENS, *PICKS} or joins(tokens))
    has_remarks = any(token.word not in words.CALLS_IT_A_JOB for token in tokens.of_kind("word"))
    if (has_remarks and not last.change) or last.command in QUESTIONS:
        only_names = False
    if only_names and not values and turn.answered and not (said & {"about", "for"} and is_open):
        return Meaning(Invocation("why", jobs))  # an id by itself asks for no change
    adds = _adds(tokens)
    if adds and is_open and jobs.refs and last.jobs.refs and not values:
        spared = tuple(ref for ref in last.jobs.spared if not among(ref, jobs.refs))
        jobs = replace(jobs, refs=tuple(dict.fromkeys([*last.jobs.refs, *jobs.refs])), spared=spared)
    stays = not adds and not said & CORRECTS and said & {*REPEATS, "about"} and not covers(jobs, last.jobs)
    asked = _revalued(last, values, None).of(jobs)
    return Meaning(asked, replaces=is_open and not stays)


def _attributes_spelled(tokens: Tokens) -> str:
    """As HoldReason is, with a capital inside."""
    said = (token.text for token in tokens.of_kind("word"))
    return " ".join(text for text in said if text[1:] not in (text[1:].lower(), text[1:].upper()))


def for_another_span(tokens: Tokens, last: Invocation | None, *, in_any_words: bool = False) -> Invocation | None:
    """ "Make it 2 days" after a snooze, and "go back a week" after a list of what has ended."""
    first = next((each for each in clauses_of(tokens)[:1] if is_order(each) and each.of_kind("span")), tokens)
    spans, said = tokens.of_kind("span"), {token.word for token in first.of_kind("word")}
    is_plain = in_any_words or said <= AMENDING | {"back", "further", "past"}
    if not (last and last.command in OF_A_SPAN and len(spans) == 1 and is_plain) or any(each.refs for each in tokens):
        return None
    return replace(last, arguments=spans[0].text)


def are_alike(one: Invocation, other: Invocation) -> bool:
    """Whether they would do the same, however they were worded."""

    def gist(asked: Invocation) -> Invocation:
        return replace(asked, jobs=replace(asked.jobs, refs=(), number="unsaid"), message="", name="")

    own, others = one.jobs.refs, other.jobs.refs
    are_the_same_jobs = all(among(ref, others) for ref in own) and all(among(ref, own) for ref in others)
    return are_the_same_jobs and gist(one) == gist(other)


def joined(pending: Invocation, asked: Invocation) -> Invocation | None:
    """One request for both, if they do the same to jobs that are named alike."""
    old, new = pending.jobs, asked.jobs
    is_alike = (pending.command, pending.change, pending.growth) == (asked.command, asked.change, asked.growth)
    is_plain = all(
        jobs.refs and not (jobs.states or jobs.cause or jobs.spared or jobs.machine or jobs.longer_than)
        for jobs in (old, new)
    )
    refs = tuple(dict.fromkeys([*old.refs, *new.refs]))
    return asked.of(replace(new, refs=refs)) if is_alike and is_plain and asked.command != "exclude" else None


def _with_fewer(tokens: Tokens, turn: Turn, topic: Sequence[JobRef]) -> Meaning | None:
    """ "All but 12.3" must never be read as "12.3"."""
    if not (edit := turn.pending):
        return None
    spared, where = spared_in(tokens)
    if edit.jobs.refs and all(among(ref, spared) for ref in edit.jobs.refs):
        return Meaning(Invocation("never mind"))
    rest = tokens.without(where)
    values = new_values(rest, edit)
    is_one_job = len(edit.jobs.refs) == 1 and edit.jobs.refs[0].proc is not None
    other = (
        other_jobs(values.rest, edit, turn, topic, adds=_adds(tokens))
        if is_one_job or slots_in(values.rest).jobs.refs
        else None
    )
    if not other and len(kept := [ref for ref in edit.jobs.refs if not among(ref, spared)]) < len(edit.jobs.refs):
        other = replace(edit.jobs, refs=tuple(kept))
        spared = tuple(ref for ref in spared if among(ref, kept))
    jobs = sparing(other or edit.jobs, spared, says_mine=(other or edit.jobs).mine)
    if not jobs:
        raise Refusal("I cannot leave that out of the preview. Name the jobs that you do mean.")
    return Meaning(_revalued(edit, values, None).of(jobs), replaces=True)


def _with_place(tokens: Tokens, pending: Invocation) -> Invocation | None:
    """ "Sorry, node18" after an exclude, and "on another machine" after a restart."""
    if any(token.refs for token in tokens) or tokens.of_kind("size", "cpus"):
        return None
    if pending.command in ("restart", "rerun"):
        return replace(pending, avoid=machine) if (machine := avoided(tokens)[0]) else None
    if pending.command != "exclude" or "for" in tokens.words:
        return None
    tokens = tokens.without({at for at in range(len(tokens)) if tokens.word(at - 1) == "not"})
    kind, _, name = place_in(Tokens((*tokenise("avoid"), *tokens)))[0].partition(" ")
    kind = kind if tokens.words & words.PLACES else pending.arguments.partition(" ")[0]
    return replace(pending, arguments=f"{kind} {name}") if name else None


def _adds(tokens: Tokens) -> bool:
    is_listed = tokens.word(0) in ("and", "n") and not tokens.words & {"same", "about"}
    return (joins(tokens) or is_listed) and not tokens.words & CORRECTS


def with_values(edit: Invocation, values: Values, turn: Turn, releases: bool | None = None) -> Meaning:
    """The last change with other values. All else stays: its jobs, its other values and its release."""
    asked = _revalued(edit, values, releases)
    if asked.wants_the_suggestion:  # nothing is left of it
        return Meaning(Invocation("never mind"))
    if turn.pending and turn.wanted and not asked.growth and asked.command == "set":  # it knows the exact jobs
        changes = (_revalued(replace(edit, change=each.change), values, releases).change for each in turn.wanted.orders)
        orders = [replace(each, change=new) for each, new in zip(turn.wanted.orders, changes, strict=True) if new]
        return Meaning(asked, wanted=ChangeRequest(orders, restart=turn.wanted.restart), replaces=True)
    return Meaning(asked, replaces=bool(turn.pending))


def _revalued(edit: Invocation, values: Values, releases: bool | None) -> Invocation:
    if not edit.change or not (values or values.dropped or releases is not None):
        return edit
    old = edit.change if edit.change.then in (None, "release") else Change()
    kept = {name: value for name, value in old.values.items() if name not in {*values.relative, values.dropped}}
    growth = {name: each for name, each in edit.growth.items() if name not in {*values.absolute, values.dropped}}
    then = old.then if releases is None else "release" if releases else None
    change = replace(old, values=kept | values.absolute, then=then)
    command = edit.command if edit.command in ("rerun", "exclude") else "set"
    command = "release" if change == Change(then="release") and not (growth or values) else command
    return replace(edit, command=command, change=change, growth=growth | values.relative)
