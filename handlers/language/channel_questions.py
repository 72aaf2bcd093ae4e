"""Tells a question about jobs from the rest of a channel's talk, by the same classifier as any other message."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from handlers.core.invocation import Invocation, JobSelector
from handlers.core.ports.language import Classifier
from handlers.language import words
from handlers.language.arguments import in_own_words
from handlers.language.clauses import wonders
from handlers.language.ids import id_places
from handlers.language.intent import LONGEST_QUESTION
from handlers.language.job_words import parse, slots_in, tidy, tokens_of
from handlers.language.tokens import tokenise
from rules.paste.passages import is_talk
from rules.text.queue_rows import is_row

Missing = Literal["job", "error", "everything"]

_LONGEST = 2000
_LONGEST_WITHOUT_A_PASTE = 400
_ASKED = 0.3  # with a job that is looked up before anything is said
_CALLED = 0.6  # with nothing to check it by
_NEWS = 0.5
_ABOUT_JOBS = ("why", "compare", "progress", "status", "details", "log", "show", "tail", "usage", "explain")
_OWN_WORK = {"job", "jobs", "dag", "condor", "htcondor"}
_OF_JOBS = {*_OWN_WORK, *words.STATES, *words.STARTING, *words.TRAITS["failed"], *words.TRAITS["ended"], "cluster"}
_OF_JOBS |= {"condor_q", "stuck", "wrong", "queue", "evicted", "doing"}
_AROUND_AN_ID = words.FILLER | {"sure", "ok", "sorry", "e.g", "eg", "example"}
_OFFERS_AN_ID = words.CALLS_IT_A_JOB | {
    "its",
    "is",
    "was",
    "be",
    "think",
    "guess",
    "maybe",
    "probably",
    "says",
    "number",
}
_TIMES_OF_DAY = {"am", "pm", "oclock", "here", "already"}


@dataclass(frozen=True)
class Heard:
    asked: Invocation | None = None  # a question about the jobs that it names
    missing: Missing | None = None  # what a call for help lacks
    is_news: bool = False  # it tells the channel something, and asks nothing
    suspects_the_pool: bool = False  # "is schedd2 down?"


def hear(message: str, classifier: Classifier) -> Heard:
    lines = tidy(message[:_LONGEST]).splitlines()
    # A paste does not say whether anything is asked.
    text = "\n".join([*lines[:1], *(line for line in lines[1:] if is_talk(line) or line[:1].islower())])
    text = _without_versions(text)
    is_to_someone = text.startswith("@") and not text.startswith(("@here", "@channel", "@all"))
    labels, chances = classifier.probabilities(text.split(maxsplit=1)[-1] if is_to_someone else text), Counter[str]()
    for label, chance in labels.items():
        chances[label.partition("/")[0]] += chance  # type: ignore[assignment]
    heard, tokens = replace(parse(text), message=message), tokens_of(text)
    general = sum(
        chance for label, chance in labels.items() if label.startswith(("faq:", "help/"))
    )  # no reading, given a job
    # An id alone asks nothing, and a short one may be a price or a version.
    says_more = any(token.word not in words.FILLER for token in tokens.of_kind("word"))
    is_of_jobs = tokens.words & _OF_JOBS or any(ref.cluster > 999 or ref.schedd for ref in heard.jobs.refs)
    # "Why 12.0?" is of a job, and "why is 3.12 slower?" need not be.
    is_of_jobs = is_of_jobs or (
        "why" in tokens.words and {each.word for each in tokens.of_kind("word")} <= words.EVERYDAY
    )
    if (
        heard.jobs.refs
        and says_more
        and is_of_jobs
        and sum(chances[name] for name in _ABOUT_JOBS) >= _ASKED * (1 - general)
    ):
        kind = max((label for label in labels if label.startswith("why")), key=labels.__getitem__)
        return Heard(in_own_words("compare" if chances["compare"] > chances["why"] else kind, heard, tokens, ()))
    if heard.jobs.refs or is_to_someone or len(text) > _LONGEST_WITHOUT_A_PASTE or len(lines) > 4:
        return Heard(is_news=chances["none"] >= _NEWS)
    is_own, asks = heard.jobs.mine or tokens.words & {"me", "jobs"}, "?" in tokens.words or wonders(tokens)
    if chances["why"] + chances["compare"] >= _CALLED and tokens.words & _OWN_WORK and is_own:
        return Heard(missing="job")
    if labels["explain/tool fails"] >= _CALLED and ": " not in text and '"' not in text:
        return Heard(missing="error")
    if labels["help/call"] >= _CALLED and tokens.words & {*_OWN_WORK, "batch"}:
        return Heard(missing="everything")
    suspects = asks and chances["known problems"] + labels["pool/answers"] >= _CALLED
    return Heard(is_news=chances["none"] >= _NEWS, suspects_the_pool=suspects)


def _without_versions(text: str) -> str:
    """Talk of "Python 3.11" is seldom for the bot, unless a job is named beside it."""
    tokens = tokenise(text)
    ids = set(id_places(tokens))
    versions = [at for at, token in enumerate(tokens) if token.kind == "job" and at not in ids]
    return tokens.without({each for at in versions for each in (at - 1, at)}).typed() if ids and versions else text


def jobs_listed(message: str) -> Invocation | None:
    """The jobs in a pasted condor_q table."""
    text = tidy(message[:LONGEST_QUESTION])
    rows = "\n".join(line for line in text.splitlines() if "-- Schedd: " in line or is_row(line))
    return asked if (asked := parse(rows)).jobs.refs else None


def given_as_asked(message: str) -> Invocation | None:
    """The job in a short reply to the question which job is meant."""
    text = tidy(message[:_LONGEST])
    slots = slots_in(tokens_of(text))
    return (
        parse(text) if slots.jobs.refs and {each.word for each in slots.rest.of_kind("word")} <= _AROUND_AN_ID else None
    )


def ids_in_passing(message: str) -> Invocation | None:
    """What may be jobs in a longer reply to that question. They count only if they exist."""
    text = tidy(message[:_LONGEST])
    tokens = tokens_of(text)
    others = {at for at in range(len(tokens)) if tokens.word(at - 1) in ("the", *words.BEFORE_AN_HOUR)}
    offered = {
        token.amount
        for at, token in enumerate(tokens)
        if token.kind == "number" and tokens.word(at - 1) in _OFFERS_AN_ID and tokens.word(at + 1) not in _TIMES_OF_DAY
    }
    named = slots_in(tokens.without(others)).jobs.refs
    refs = tuple(ref for ref in named if ref.proc is not None or ref.cluster in offered)
    return Invocation("why", JobSelector(refs)) if refs and len(text) <= _LONGEST_WITHOUT_A_PASTE else None
