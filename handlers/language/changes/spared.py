"""The jobs that a change is to leave out: "remove 12 except 12.3"."""

from dataclasses import replace

from handlers.core.invocation import JobRef, JobSelector
from handlers.language import words
from handlers.language.tokens import Tokens

_LEADS = (
    *("except for", "except", "apart from", "other than", "excluding", "leave out", "skip", "spare", "keep", "minus"),
    *("but not", "but keep", "but leave out", "but leave", "but skip", "but spare"),
)
_WHOLES = {*words.EVERYTHING, "jobs", "them"}  # after which a bare "but" leaves jobs out
_IN_A_LIST = {",", "and", "&", "job", "jobs", "cluster"}
_MAY_FOLLOW = {".", "!", "?", ",", ")", "please", "pls", "thanks", "though", "alone", "running"}


def spared_in(tokens: Tokens) -> tuple[tuple[JobRef, ...], range]:
    """The ids, and where they stand with their lead. Nothing if more than ids is said of them."""
    buts = (at for at, token in enumerate(tokens) if token.word == "but" and _follows_a_whole(tokens, at))
    lead = tokens.find(*_LEADS) or next((range(at, at + 1) for at in buts), range(0))
    if not lead or "because" in tokens.part(0, lead[0]).words:
        return (), range(0)
    end = lead.stop
    while end < len(tokens) and (tokens[end].refs or tokens.word(end) in _IN_A_LIST):
        end += 1
    while end > lead.stop and not tokens[end - 1].refs:
        end -= 1
    end += 3 * (0 in tokens.part(end).find("on schedd"))
    after = tokens.word(end)
    ends = end == len(tokens) or after in _MAY_FOLLOW or (after == "and" and tokens.word(end + 1) == "release")
    refs = tuple(ref for token in tokens[lead.stop : end] for ref in token.refs)
    return (refs, range(lead[0], end + (after in ("alone", "running")))) if refs and ends else ((), range(0))


def _follows_a_whole(tokens: Tokens, at: int) -> bool:
    """As in "all but" and "everything in there but"."""
    lead = tokens.part(max(0, at - 5), at)
    is_near = lead.words & {*words.EVERYTHING, "whole"} and not lead.of_kind("mark")
    return tokens.word(at - 1) in _WHOLES or bool(is_near)


def sparing(jobs: JobSelector, spared: tuple[JobRef, ...], *, says_mine: bool = False) -> JobSelector | None:
    """None if they are not among those jobs. "All but 12.3" is the rest of cluster 12, and not all that one has."""
    if jobs.refs and not {ref.cluster for ref in spared} <= {ref.cluster for ref in jobs.refs}:
        return None
    if not (jobs.refs or jobs.name or jobs.user or says_mine) and all(ref.proc is not None for ref in spared):
        jobs = replace(jobs, refs=tuple(dict.fromkeys(replace(ref, proc=None) for ref in spared)), mine=False)
    return replace(jobs, spared=(*jobs.spared, *spared))
