"""Reads what a change is to do, and to which jobs. Each reader raises Refusal or BadEdit rather than guess."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from handlers.core.invocation import Invocation, JobSelector
from handlers.core.reply import Refusal
from handlers.language import words
from handlers.language.changes.edits import read_set, read_stream
from handlers.language.changes.places import avoided, read_exclude
from handlers.language.changes.requests import names_ids, objects_of, sentence_in
from handlers.language.changes.spared import spared_in, sparing
from handlers.language.changes.targets import targets_in
from handlers.language.clauses import clauses_of, is_order, verb_of
from handlers.language.tokens import Tokens, tokenise
from handlers.language.values import attributes_in, values_in
from rules.model.edits import BadEdit
from rules.model.finding import Act, Change
from rules.model.holders import LONGEST_REASON
from rules.text.units import clip


def read_change(asked: Invocation) -> Invocation:
    """`asked.arguments` follow the command's name, or are the whole message."""
    reader = _READERS.get(asked.command)
    if not reader or asked.change:
        return asked
    is_a_button = not (asked.message or asked.arguments) and bool(asked.jobs.refs or asked.jobs.name)
    return reader(asked).of(asked.jobs) if is_a_button else _read_sparing(reader, asked)


def _read_sparing(reader: Callable[[Invocation], Invocation], asked: Invocation) -> Invocation:
    text, tokens = asked.arguments, tokenise(asked.arguments)
    spared, where = spared_in(tokens)
    if not spared:
        return reader(asked)
    if asked.command == "undo":
        raise Refusal("I cannot leave jobs out when I undo. Name the jobs that you do mean.")
    rest = text[: tokens[where[0]].start].rstrip(" ,(") + text[tokens[where[-1]].end :].lstrip(")")
    read = reader(replace(asked, arguments=rest))
    jobs = sparing(read.jobs, spared, says_mine=bool(tokens.words & words.MINE))
    return read.of(jobs) if jobs else reader(asked)


def _read_act(action: Act, asked: Invocation) -> Invocation:
    text, reason = _split_reason(asked.arguments) if action == "hold" else (asked.arguments, "")
    sentence = sentence_in(asked, text)
    if action == "release" and sentence.request.of_kind("size", "cpus"):  # "release them with 6GB"
        return read_set(replace(asked, command="set", name="", arguments=f"release {text}" if asked.name else text))
    request = objects_of(
        sentence.request, *words.CHANGE_VERBS[action] - {"hold"} | ({"hold"} if action == "hold" else set())
    )
    # In "kill it and release 13", the id is the other order's.
    others = frozenset().union(*words.CHANGE_VERBS.values()) - words.CHANGE_VERBS[action]
    points_back = request.words & words.PRONOUNS and not names_ids(request)
    after = [each for each in sentence.after if not (points_back and is_order(each) and each.word(0) in others)]
    jobs = targets_in(request, [*sentence.before, *after], lead=sentence.lead)
    return replace(asked, jobs=jobs, change=Change(then=action), reason=reason, arguments="")


def without_a_reason(text: str) -> tuple[str, str]:
    """An order to hold, and all from its "because" on, whose ids and sizes ask for nothing."""
    tokens = tokenise(text)
    found = tokens.find("because")
    last = clauses_of(tokens.part(0, found.start))[-1:] if found else []
    if not any(is_order(each) and verb_of(each) in words.CHANGE_VERBS["hold"] for each in last):
        return text, ""
    return text[: tokens[found.start].start].rstrip(" ,"), text[tokens[found.start].start :]


def with_a_reason(asked: Invocation, because: str) -> Invocation:
    if not because or asked.command != "hold":
        return asked
    if asked.change:
        return replace(asked, reason=_split_reason(because)[1])
    return replace(asked, arguments=f"{asked.arguments} {because}".strip(), message=f"{asked.message} {because}")


def _split_reason(text: str) -> tuple[str, str]:
    tokens = tokenise(text)
    intro = tokens.find("because", "with the reason", "with reason", "reason", "-reason", "--reason")
    cuts = [(tokens[intro[0]].start, tokens[intro[-1]].end)] if intro else []
    cuts += [(at, at + len(mark)) for mark in (": ", " - ", ' "') if (at := text.find(mark)) > 0]
    start, end = min(cuts, default=(len(text), len(text)))
    if not any(token.refs or token.word in words.FILLER for token in tokens if token.start < start) and start > 0:
        return text, ""  # "one more thing: pause 12"
    return text[:start], clip(" ".join(text[end:].split()).strip("\"': "), LONGEST_REASON)


def _read_undo(asked: Invocation) -> Invocation:
    """With no jobs, the last change is meant."""
    sentence = sentence_in(asked)
    request = objects_of(sentence.request, "last", "latest", "previous", "change", "edit", "fix")
    names_jobs = names_ids(request) or request.words & {"jobs", "all", *words.EXCEPTIONS}
    return replace(asked, jobs=targets_in(request) if names_jobs else JobSelector(), change=Change(), arguments="")


def _read_again(asked: Invocation) -> Invocation:
    """rerun and restart."""
    sentence = sentence_in(asked)
    tail = [each for each in sentence.after if each.word(0) in ("with", "not", "off", "on") or is_order(each)]
    request = Tokens(token for clause in (sentence.request, *tail) for token in clause)
    avoid, request = avoided(request)
    values = values_in(
        request, exact=bool(asked.name) and not request.find("with")[1:] and bool(attributes_in(request))
    )
    remarks = [each for each in sentence.remarks if each not in tail]
    if limit := values.rest.find("time limit"):
        values.rest = Tokens((*values.rest.without(limit), *tokenise("runtime")))
    rest = objects_of(values.rest, *words.VERBS, "missing", "file", "where", "stopped", "stuck", "nodes", "node")
    jobs = targets_in(rest, remarks, lead=sentence.lead, ended=True)
    if "stuck" in request.words:
        jobs = replace(jobs, traits=(*jobs.traits, "slow"))
    if values and asked.command == "restart":
        raise BadEdit('A restart keeps the requests. Say "set" for those: its preview offers to restart the job too.')
    return replace(asked, jobs=jobs, change=Change(values.absolute), growth=values.relative, avoid=avoid, arguments="")


_READERS: dict[str, Callable[[Invocation], Invocation]] = {
    "release": partial(_read_act, "release"),
    "hold": partial(_read_act, "hold"),
    "remove": partial(_read_act, "remove"),
    "set": read_set,
    "exclude": read_exclude,
    "stream": read_stream,
    "undo": _read_undo,
    "rerun": _read_again,
    "restart": _read_again,
}
