"""Takes a follow-up's jobs and values from the clauses that ask, and not from the remarks around them."""

from dataclasses import replace

from handlers.core.invocation import JobSelector
from handlers.language import words
from handlers.language.chances import Reading, command_of
from handlers.language.clauses import clauses_of, is_order
from handlers.language.job_words import parse, slots_in
from handlers.language.tokens import Tokens
from handlers.language.values import attributes_in

# A remark with one of these may limit a change, or be the reason of a hold.
_LIMITS = [*words.CONDITIONS, *words.STATES, *words.EXCEPTIONS - {"not", "no", "but"}, "not the", "not my", "not those"]
_LIMITS += words.listed("until till only keep leave spare this because reason : some half") | {"the ones", "the first"}


def question_in(reading: Reading, label: str) -> tuple[Tokens, JobSelector]:
    """A remark's ids count unless the question is of "this one". Its names count only if a campaign has them."""
    asking = reading.request(label)
    request = Tokens(token for part in reading.parts if part in asking for token in part)
    jobs, told = parse(request.typed()).jobs, slots_in(Tokens(sum(reading.parts, ()))).jobs
    if jobs.refs or jobs.name or request.find("this one", "this job"):
        return request, replace(jobs, names=tuple(dict.fromkeys([*jobs.names, *told.names * bool(jobs.name)])))
    names = tuple(dict.fromkeys([*told.name.lower().split(), *jobs.names]))
    return request, replace(told, mine=jobs.mine, name="", names=names, states=jobs.states, traits=jobs.traits)


def change_in(reading: Reading, label: str, own_name: str) -> Tokens:
    """The request, with each remark that may bear on it. Of two values for one attribute, the likelier is meant."""
    request, valued = reading.request(label), set[str]()
    for part in [part for part in request if part.of_kind("size", "cpus")]:
        kinds = {token.kind for token in part.of_kind("size", "cpus")}
        if ({*attributes_in(part).values()} or kinds) <= valued:
            request.remove(part)
        valued |= {*kinds, *attributes_in(part).values()}

    def kept(part: Tokens) -> Tokens:
        lacks_a_value = not valued and command_of(label) in ("set", "amend")
        if part in request or (lacks_a_value and (part.of_kind("size", "cpus") or attributes_in(part))):
            return part
        bears = _bears_on_a_change(part) or (own_name and own_name in part.words)
        return Tokens(token for token in part if bears and token.kind not in ("size", "cpus"))

    return Tokens(token for part in reading.parts for token in kept(part))


def _is_only_so_much(remark: Tokens, at: int) -> bool:
    return remark.word(at) == "only" and remark.kind(at + 1) in ("size", "cpus", "percent")


def _bears_on_a_change(remark: Tokens) -> bool:
    remark = remark.without({at for at in range(len(remark)) if _is_only_so_much(remark, at)})
    jobs = slots_in(remark).jobs
    is_a_subject = jobs.name and remark.find(*(f"{jobs.name.lower()} {verb}" for verb in words.SAYS_OF_A_SUBJECT))
    return bool(jobs.refs or jobs.cause or is_a_subject or remark.find(*_LIMITS)) or any(
        map(is_order, clauses_of(remark))
    )
