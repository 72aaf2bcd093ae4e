"""Reads how a change names its jobs. A question may skim, but here "all except 12.3" must not mean 12.3."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from handlers.core.invocation import JobSelector
from handlers.core.reply import Refusal
from handlers.language import words
from handlers.language.ids import id_places
from handlers.language.job_words import slots_in
from handlers.language.pointers import among
from handlers.language.tokens import LONGEST_RANGE, Token, Tokens
from rules.model.job import JobId, Status
from rules.text.units import clip

EVERYONE = "everyone"  # as a selector's user
_EVERYONES = ("everyones", "everybodys", "of everyone", "of everybody", "for everyone", "all users", "every users")
_IN_A_LIST = {*",;&+()", *words.listed("and job jobs cluster clusters on at in from the schedd -name")}
_NARROWS = {"that", "thats", "which", "with", "where", "whose", "older", "only", "from", "of", "jobs", "ones", "procs"}
_PICKS = {"jobs", "ones", "procs", "those", "rest", "part", "nodes", *words.EVERYTHING, *words.TRAITS["failed"]}
_SPARES = {"not", "except", "keep", "leave", "dont", "apart", "spare", "excluding", "without"}
_KEEPS = {*_SPARES, *words.APPROVALS, "stay", "stays", "remain", "alone"}
_OF_THE_TOPIC = [f"{of} {it}" for of in ("of", "in", "from") for it in ("it", "that", "this")]
_OF_THE_TOPIC += ["there", "here", "job whatever", "it whatever", "all this"]
_OF_A_CAUSE = [f"{why} it" for why in ("failed on", "died of", "died on", "held for", "waiting for", "because of")]
_AFTER_LIKE = words.listed("the before last in it you we i yesterday usual")
_THIS = ("this", "these")
_SPARES_NONE = ["dont need", *(f"{it} {held}" for it in ("it", "them") for held in ("held", "on hold"))]
_QUEUED = {word: state for word, state in words.STATES.items() if state is not Status.REMOVED}


def targets_in(
    request: Tokens, remarks: Sequence[Tokens] = (), *, lead: Tokens | None = None, ended: bool = False
) -> JobSelector:
    """`request` is without its verb and values. With `ended`, jobs that have left the queue may be meant.

    `lead` is the remark directly before the order. Raises Refusal.
    """
    if _tells_of_a_successor(request):
        raise unclear(request.typed())
    described = [each for each in remarks if _only_describes(each)]
    if described and request.words & words.PLURAL_PRONOUNS and not _telling(request):
        if described != [lead] or any(each.words & _KEEPS for each in remarks):  # they may be the ones to keep
            raise unclear(request.typed())
        request, remarks = described[0], [each for each in remarks if each not in described]
    if request.word(len(request) - 1) == "first" and "the" not in request.part(-2).words:  # "raise the memory first"
        request = request.part(0, -1)
    everyones, likeness = request.find(*_EVERYONES), request.find("like", "as before", "as in")
    is_a_likeness = likeness and request.part(0, likeness.start).words.isdisjoint({*_PICKS, "job"})
    like = request.part(likeness.start)  # "8GB, like the good run"
    if is_a_likeness and like.word(1) in _AFTER_LIKE and not slots_in(like).jobs.refs:
        request = request.part(0, likeness.start)
    request = _without_remark(request.without(everyones))
    _refuse_exceptions(request, remarks)
    _check_ids(request)
    slots, said = slots_in(request), request.words
    rest = _telling(slots.rest)
    is_one = request.find("it", "this one", "this job") and not (said & _PICKS or request.find("of it", "in it"))
    points_back, perhaps = said & {"it", "them", "they", *_THIS} or request.find("the job"), tuple[str, ...]()
    if is_one or ((slots.jobs.refs or points_back) and not _narrows(request)):
        # The "guy" of "this guy" counts only if a campaign is called so.
        perhaps = tuple(each.word for lead, each in pairwise(request) if each in rest and lead.word in _THIS)
        telling = {*_QUEUED, *words.CAUSES, "me", *({*perhaps} & (words.TRAITS["slow"] | words.TRAITS["failed"]))}
        rest = Tokens(each for each in rest if each.kind != "word" or each.word in telling)
    if (
        (said & words.SHARES and _narrows(request))
        or request.find(*(f"{each} of" for each in words.SHARES))
        or any(token.kind != "word" for token in rest)
    ):
        raise unclear(request.typed())
    states = words.STATES if ended else _QUEUED
    traits = set(slots.jobs.traits) & ({"failed", "slow", "dag", "latest"} if ended else {"dag", "latest"})
    told = {*states, *(word for trait in traits for word in words.TRAITS.get(trait, words.LATEST | {"submitted"}))}
    unknown = [token for token in rest if token.word not in told or token.word in words.CAUSES]
    pronouns, all_of = said & words.PLURAL_PRONOUNS, said & words.EVERYTHING
    jobs = replace(
        slots.jobs,
        user=EVERYONE if everyones else slots.jobs.user,
        mine=bool(all_of or "my" in said) and not (pronouns or is_one or request.find(*_OF_THE_TOPIC)),
        states=tuple(dict.fromkeys(states[token.word] for token in rest if token.word in states)),
        cause=tuple(dict.fromkeys(words.CAUSES.get(token.word, token.word) for token in unknown)),
        names=perhaps,
        traits=tuple(sorted(traits)),
        number="many"
        if pronouns or all_of or slots.jobs.count or said & {"jobs", "clusters", "ones", "lot", "each"}
        else "job"
        if "job" in said
        else "unsaid",
        maybe=tuple(_procs_perhaps(request)),
    )
    is_a_name = unknown and (
        unknown[0] is request[0] or unknown[0].word in slots.jobs.names or request.word(0) in ("for", "of")
    )
    if is_a_name and not (jobs.refs or jobs.name or unknown[2:] or {each.word for each in unknown} & words.EVERYDAY):
        jobs = replace(jobs, name=" ".join(token.text for token in unknown), cause=())  # "hold the toys"
    elif not (jobs.refs or jobs.name) and (name := _name_beside_a_cause(request, unknown)):
        jobs = replace(jobs, name=name.typed(), cause=tuple(word for word in jobs.cause if word not in name.words))
    return _with_remarks(_with_told_cause(jobs, request, remarks), request, remarks)


def _only_describes(remark: Tokens) -> bool:
    """As the first half of "the jobs that ran out of memory, give them 4GB" does."""
    noun = remark.find("jobs", "ones")
    if remark.word(0) not in words.DETERMINERS or not noun or noun.start > 3:
        return False
    return remark.word(noun.stop) in ("", "that", "which", "with", "held") and not any(each.refs for each in remark)


def _with_told_cause(jobs: JobSelector, request: Tokens, remarks: Sequence[Tokens]) -> JobSelector:
    """The "it" of "xrootd is back, rerun the jobs that failed on it" is a cause."""
    if jobs.cause or not (found := request.find(*_OF_A_CAUSE)):
        return jobs
    told = [words.CAUSES[token.word] for remark in remarks for token in remark if token.word in words.CAUSES]
    cause = told or [request.part(found.start, found.stop).typed()]  # which fits no job
    return replace(jobs, cause=tuple(dict.fromkeys(cause)), states=tuple({*jobs.states} - {Status.IDLE}), number="many")


def _name_beside_a_cause(request: Tokens, unknown: Sequence[Token]) -> Tokens:
    """The skim of "the memory ones in the skim"."""
    name = Tokens(token for token in unknown if token.word not in words.CAUSES)
    if not 0 < len(name) < min(3, len(unknown)) or name.words & words.EVERYDAY:
        return Tokens()
    at = request.index(name[0])
    lead = request.word(at - 2) if request.word(at - 1) in words.DETERMINERS else request.word(at - 1)
    is_of_it = lead in ("in", "of", "from") and not request.part(0, at).part(-3).find("out of", "because of")
    return name if is_of_it or request.word(at + len(name)) in words.JOB_NOUNS else Tokens()


def unclear(said: str, hint: str = "") -> Refusal:
    return Refusal(
        f'I do not know which jobs you mean by "{clip(" ".join(said.split()), 80)}", so I changed nothing. '
        + (hint or "Name them as in 1234.0, 1234.0-9, 1234 or my held jobs.")
    )


def _telling(rest: Tokens) -> Tokens:
    """Without the words that pick no jobs out."""
    idle = {at for phrase in words.IDLE_PHRASES for at in rest.find(phrase)}
    for at, token in enumerate(rest):
        is_aim = token.word in _QUEUED and (rest.word(at + 1) == "again" or rest.word(at - 1) in ("to", "it", "them"))
        is_a_while = token.kind == "span" and rest.word(at - 1) in ("for", "in")
        is_filler = token.word in words.FILLER | words.PARTICLES and token.word != "me"
        is_aim |= rest.word(at - 1) == "be" and not {token.word[:-1], token.word[:-2]}.isdisjoint(words.VERBS)
        if is_aim or is_a_while or token.kind in ("mark", "clock") or (is_filler and token.word not in ("dag",)):
            idle.add(at)
    return rest.without(idle)


def _narrows(request: Tokens) -> bool:
    """Whether it may pick some jobs out of those that it names."""
    last = max(id_places(request), default=-1)
    return bool(request.words & _PICKS or request.part(last + 1).words & _NARROWS - {"of"})


def _without_remark(request: Tokens) -> Tokens:
    """The "wrong config" of "kill 8847 wrong config"."""
    last = max(id_places(request), default=None)
    if last is None:
        return request
    tail = request.part(last + 1)
    narrowing = {*_NARROWS, *_QUEUED, *words.CAUSES, *words.EXCEPTIONS, *words.SHARES, "on", "at"}
    is_remark = tail.kind(0) == "word" and not tail.words & narrowing and not tail.of_kind("number", "job", "span")
    return request.part(0, last + 1) if is_remark else request


def _refuse_exceptions(request: Tokens, remarks: Sequence[Tokens]) -> None:
    exceptions = [token for token in request if token.word in words.EXCEPTIONS]
    named = slots_in(request).jobs.refs
    if named and all(ref.proc is not None for ref in named):  # "leave that one, but release 12.0"
        remarks = [remark for remark in remarks if slots_in(remark).jobs.refs]
    for remark in (each for each in remarks if each.word(0) in _SPARES and not each.find(*_SPARES_NONE)):
        spared = slots_in(remark).jobs
        overlaps = (among(ref, named) or among(own, spared.refs) for ref in spared.refs for own in named)
        is_apart = named and spared.refs and not any(overlaps)  # "12, not 13"
        if not is_apart and (spared.refs or spared.name or spared.names or remark.words & {*_QUEUED, "ones", "one"}):
            exceptions.append(remark[0])
    for remark in remarks if request.words & words.PLURAL_PRONOUNS else ():  # "them, but only the ones that failed"
        if remark.word(0) in ("only", "some", "half") or 0 in remark.find("the ones", "the first"):
            raise unclear(remark.typed())
    if exceptions:
        raise Refusal(
            f'I do not follow "{exceptions[0].text}" here. Exceptions go by id, as in: except 1234.0-4. '
            "Or name the jobs that you do mean."
        )


def _check_ids(request: Tokens) -> None:
    places = list(id_places(request))
    for token in (request[at] for at in places if not request[at].refs):
        raise unclear(token.text, f"A range runs upwards within one cluster, over {LONGEST_RANGE:,} jobs at most.")
    for one, other in pairwise(places):
        if slots_in(request.part(one, other)).rest.words - _IN_A_LIST - {"--name"}:
            raise unclear(request.typed())


def _procs_perhaps(request: Tokens) -> list[JobId]:
    """Of "7.0, 1", which may be meant as 7.0 and 7.1."""
    listed = [token for token in request if token.word not in (",", "and", "&")]
    pairs = (pair for pair in pairwise(listed) if (pair[0].kind, pair[1].kind) == ("job", "number"))
    return [JobId(job.refs[0].cluster, int(number.amount)) for job, number in pairs if number.amount < 10**7]


def _with_remarks(jobs: JobSelector, request: Tokens, remarks: Sequence[Tokens]) -> JobSelector:
    """ "It" may be named in a remark: "8847 is garbage, delete it". Otherwise a remark's jobs are not meant."""
    is_named = jobs.refs or jobs.name or jobs.user or jobs.mine or "my" in request.words
    told = [slots_in(remark) for remark in remarks if is_named or not _tells_of_a_successor(remark)]
    with_ids = [each for each in told if each.jobs.refs]
    whole = " ".join(clause.typed() for clause in (request, *remarks))
    if jobs.refs or jobs.name or jobs.user or "my" in request.words:
        clusters = {ref.cluster for ref in jobs.refs if ref.proc is None}
        for each in with_ids:
            is_among = any(ref.cluster in clusters and ref.proc is not None for ref in each.jobs.refs)
            if is_among or not jobs.refs or not _telling(each.rest):  # it may be one to spare, or one more to change
                raise unclear(whole)
        return jobs
    is_of_the_topic = any(clause.find("this one", "this is", "this job") for clause in (request, *remarks))
    is_of_the_topic |= not request.words.isdisjoint(("old", "original", "previous", "earlier"))
    is_of_the_topic |= any(map(_tells_of_a_successor, remarks))
    if len({each.jobs.refs for each in with_ids}) > 1 or (with_ids and is_of_the_topic):
        raise unclear(whole)
    for each in with_ids or [each for each in told if each.jobs.name]:
        return replace(jobs, refs=each.jobs.refs, name=each.jobs.name, schedd=jobs.schedd, mine=False)
    held = (
        each for each in told if each.jobs.mine and each.jobs.states == (Status.HELD,) and "jobs" in each.rest.words
    )
    return replace(jobs, mine=True, states=(Status.HELD,)) if any(held) else jobs


def _tells_of_a_successor(remark: Tokens) -> bool:
    """As "I resubmitted it as 13" does, whose id is the one to keep."""
    found = remark.find("it as", "them as")
    return bool(found) and any(token.refs for token in remark.part(found.stop, found.stop + 2))
