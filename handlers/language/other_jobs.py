"""The jobs that an amendment means in place of the last request's, or beside them."""

from collections.abc import Sequence
from dataclasses import replace

from handlers.core.invocation import Invocation, JobRef, JobSelector
from handlers.core.reply import Refusal
from handlers.core.turn import Turn
from handlers.language import words
from handlers.language.ids import id_places
from handlers.language.job_words import slots_in
from handlers.language.pointers import ORDINALS, among
from handlers.language.tokens import Tokens

WIDENS = frozenset(["whole", "entire", "full", "every", "everything", "both", "sibling", "siblings"])
THE_REST = [f"other {each}" for each in ("ones", "jobs", "procs", *words.NUMBERS) if each != "one"]


def other_jobs(
    tokens: Tokens, last: Invocation, turn: Turn, topic: Sequence[JobRef], *, adds: bool
) -> JobSelector | None:
    """They are narrowed as the last ones were, unless they are single jobs."""
    denied = denied_places(tokens)
    named, said = slots_in(tokens.without(denied)).jobs, tokens.words
    current = last.jobs.refs or tuple(topic)
    old = last.jobs if last.change else JobSelector(traits=last.jobs.traits)
    narrowed = JobSelector(states=named.states or old.states, cause=named.cause or old.cause, traits=old.traits)
    if not (named.refs or named.name) and named.names and not (last.change or said & {"all", *WIDENS}):
        named = replace(named, name=named.names[0])
    if len(current) > 1 and len(named.refs) == 1 and (wrong := _mistaken(tokens, denied, current)):
        return replace(old, refs=tuple(named.refs[0] if among(ref, [wrong]) else ref for ref in current))
    if named.refs or named.name or named.user:
        whole = replace(narrowed, name=named.name, user=named.user, schedd=named.schedd, number="many")
        return replace(
            JobSelector() if all(ref.proc is not None for ref in named.refs) and named.refs else whole,
            refs=tuple(_placed(ref, current) for ref in named.refs),
        )
    others = tuple(ref for ref in turn.earlier if not among(ref, current))
    if named.schedd and last.jobs.refs and not any(ref.schedd for ref in last.jobs.refs):
        placed = tuple(replace(ref, schedd=named.schedd) for ref in current)
        if not (named.states or named.cause or _means_more(said, current)):  # the bot asked which
            return replace(last.jobs, refs=placed, schedd=named.schedd, may_be_a_machine=named.may_be_a_machine)
        current = current if named.may_be_a_machine else placed
    if said & {"sibling", "siblings"}:
        return _widened(narrowed, {"cluster"}, current, ())
    is_the_rest = said & {"others", "rest"} or tokens.find(*THE_REST)
    if is_the_rest and ("cluster" in said or not others) and (not last.change or adds or said & {"same", "and"}):
        return _widened(narrowed, {"cluster"}, current, ())
    if said & {"other", "others", "rest"}:
        if not others or (len({ref.cluster for ref in others}) > 1 and not said & {"others", "rest", "ones"}):
            raise Refusal("Which one do you mean? Give me its id.")
        return replace(narrowed, refs=others)
    if said & {"all", *WIDENS}:
        return _widened(narrowed, said, current, turn.earlier)
    if named.states or named.cause:
        return replace(last.jobs, refs=current, states=named.states or old.states, cause=named.cause or old.cause)
    return None


def _means_more(said: set[str], current: Sequence[JobRef]) -> bool:
    """As "all of them on schedd1" does, and "the ones on schedd1" after a single job."""
    is_one = len(current) == 1 and current[0].proc is not None
    plural = {"jobs", "ones", "cluster", *words.PLURAL_PRONOUNS} if is_one else set()
    return bool(said & {"other", "others", "rest", *WIDENS, *words.EVERYTHING, *words.MINE, *plural})


def denied_places(tokens: Tokens) -> set[int]:
    return {at for at in id_places(tokens) if _is_denied(tokens, at)}


def _is_denied(tokens: Tokens, at: int) -> bool:
    """As the id is in "not job 12", "instead of 12" and "12 should be 13"."""
    is_put_right = 0 in tokens.part(at + 1, at + 3).find("should be", "should have") and any(
        each.refs for each in tokens[at + 1 :]
    )
    while tokens.word(at - 1) in ("job", "cluster", "on", "for", "the"):
        at -= 1
    lead = tokens.part(max(0, at - 2), at)
    return tokens.word(at - 1) == "not" or is_put_right or bool(lead.find("instead of", "place of", "rather than"))


def _mistaken(tokens: Tokens, denied: set[int], current: Sequence[JobRef]) -> JobRef | None:
    """The one of several that "13, not 12" or "the second should be 13" puts right."""
    wrong = [ref for at in denied for ref in tokens[at].refs if any(among(each, [ref]) for each in current)]
    wrong += [ref for word, at in ORDINALS.items() if word in tokens.words for ref in current[at:][:1]]
    return wrong[0] if len(wrong) == 1 and not tokens.words & {"only", "just"} else None


def _widened(jobs: JobSelector, said: set[str], current: Sequence[JobRef], earlier: Sequence[JobRef]) -> JobSelector:
    """ "All of them" are those that were talked of before, or else the rest of the cluster. Never all that one has."""
    if said & words.MINE:
        return replace(jobs, mine=True, number="many")
    is_wider = not all(among(ref, current) for ref in earlier)
    if (
        is_wider
        and "cluster" not in said
        and ("both" in said or {ref.cluster for ref in current} <= {ref.cluster for ref in earlier})
    ):
        return replace(
            jobs, refs=tuple(dict.fromkeys([*earlier, *(ref for ref in current if not among(ref, earlier))]))
        )
    if not current:
        raise Refusal("Which jobs do you mean? Give me their ids or their name.")
    return replace(jobs, refs=tuple(dict.fromkeys(replace(ref, proc=None) for ref in current)))


def _placed(ref: JobRef, current: Sequence[JobRef]) -> JobRef:
    """Another job of the same cluster is on the same schedd."""
    known = (each.schedd for each in current if each.cluster == ref.cluster)
    return replace(ref, schedd=ref.schedd or next(known, ""))


def covers(new: JobSelector, old: JobSelector) -> bool:
    return new.mine or any(among(ref, new.refs) for ref in old.refs)
