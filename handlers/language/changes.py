"""Reads what a change is to do, and to which jobs. Each reader raises Refusal or BadEdit rather than guess."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from handlers.core.invocation import Growth, Invocation, JobSelector
from handlers.core.reply import Refusal, code
from handlers.language import words
from handlers.language.change_targets import targets_in
from handlers.language.clauses import Sentence, after_lead, is_order, sentence_of
from handlers.language.job_words import slots_in, tidy
from handlers.language.tokens import Tokens, tokenise
from handlers.language.values import Values, attributes_in, values_in
from rules.model.edits import EDITABLE, MEMORY, PRIORITY, REQUIREMENTS, STREAMS, BadEdit
from rules.model.finding import Act, Change
from rules.model.holders import LONGEST_REASON
from rules.model.job import Status
from rules.text.units import clip, listing

_EXAMPLES = ("set 1234.0 memory 4GB", 'set 1234 requirements add TARGET.Arch == "X86_64" held only')
_HELD_ONLY = ("held jobs only", "held only", "only held")
_ELSEWHERE = (
    "somewhere else",
    "elsewhere",
    "another machine",
    "another node",
    "a different",
    "that machine",
    "that node",
    "this machine",
    "this node",
    "another host",
    "another worker",
)
_PLACING = {"not", "dont", "never", "no", "anywhere", "but", "except", "away", "clear", "land", "landing", "sending"}
_ORDERING = ("first", "ahead", "before", "over", "top", "front", "last", "back", "jump", "skip")
_STREAMING = {"output", "stdout", "stderr", "err", "file", "live", "next", "time", "attempt", "come", "appear"}
_PRIORITY_STEP = 10


def read_change(asked: Invocation) -> Invocation:
    """`asked.arguments` follow the command's name, or are the whole message."""
    reader = _READERS.get(asked.command)
    if not reader or asked.change:
        return asked
    is_a_button = not (asked.message or asked.arguments) and bool(asked.jobs.refs or asked.jobs.name)
    return reader(asked).of(asked.jobs) if is_a_button else reader(asked)


def sentence_in(asked: Invocation, text: str | None = None) -> Sentence:
    verb = asked.name and f"{asked.name if asked.name in words.VERBS else asked.command} "
    return sentence_of(tokenise(verb + (asked.arguments if text is None else text)), asked.command)


def is_a_question(message: str) -> bool:
    """It has a question mark, and is no polite request."""
    text = tidy(message)
    tokens = tokenise(text.replace("=?=", "==").partition("(")[0] + text.rpartition(")")[2] * ("(" in text))
    polite = ("please", *(each for each in words.PLEASANTRIES if each.endswith((" you", " u"))))
    return "?" in tokens.words and not (tokens.find(*polite) and tokens.word(len(tokens) - 1) == "?")


def _objects(request: Tokens, *dropped: str) -> Tokens:
    """What follows the verb."""
    rest = request.part(1) if request.word(0) in words.VERBS else request
    return rest.without({at for at, token in enumerate(rest) if token.word in dropped})


def _read_act(action: Act, asked: Invocation) -> Invocation:
    text, reason = _split_reason(asked.arguments) if action == "hold" else (asked.arguments, "")
    sentence = sentence_in(asked, text)
    if action == "release" and sentence.request.of_kind("size", "cpus"):  # "release them with 6GB"
        return _read_set(replace(asked, command="set", name="", arguments=f"release {text}" if asked.name else text))
    request = _objects(
        sentence.request, *words.CHANGE_VERBS[action] - {"hold"} | ({"hold"} if action == "hold" else set())
    )
    return replace(
        asked, jobs=targets_in(request, sentence.remarks), change=Change(then=action), reason=reason, arguments=""
    )


def _split_reason(text: str) -> tuple[str, str]:
    tokens = tokenise(text)
    intro = tokens.find("because", "with the reason", "with reason", "reason", "-reason", "--reason")
    cuts = [(tokens[intro[0]].start, tokens[intro[-1]].end)] if intro else []
    cuts += [(at, at + len(mark)) for mark in (": ", " - ", ' "') if (at := text.find(mark)) > 0]
    start, end = min(cuts, default=(len(text), len(text)))
    if not any(token.refs or token.word in words.FILLER for token in tokens if token.start < start) and start > 0:
        return text, ""  # "one more thing: pause 12"
    return text[:start], clip(" ".join(text[end:].split()).strip("\"': "), LONGEST_REASON)


def _edit(asked: Invocation, sentence: Sentence, request: Tokens, change: Change) -> Invocation:
    """An edit may be followed by a release."""
    releases = [clause for clause in sentence.after if clause.word(0) in words.RELEASES and clause.word(1) != "me"]
    jobs = targets_in(request, [clause for clause in sentence.remarks if clause not in releases or not _names(request)])
    if any({str(ref) for ref in slots_in(each).jobs.refs} - set(map(str, jobs.refs)) for each in releases):
        raise BadEdit("I release only the jobs that I edit. Ask for one thing after the other.")
    then: Act | None = (
        "release" if releases or sentence.request.word(0) in words.CHANGE_VERBS["release"] | {"retry"} else None
    )
    return replace(asked, jobs=jobs, change=replace(change, then=then))


def _names(request: Tokens) -> bool:
    return bool(slots_in(request).jobs.refs)


def _read_stream(asked: Invocation) -> Invocation:
    sentence = sentence_in(asked)
    said = sentence.request
    is_of_stream = (token.word.startswith("stream") or token.word in _STREAMING for token in said)
    request = _objects(said.without({at for at, is_own in enumerate(is_of_stream) if is_own and at}))
    return _edit(replace(asked, arguments=""), sentence, request, Change(dict.fromkeys(STREAMS, True)))


def _place(tokens: Tokens) -> tuple[str, range]:
    """ "site NAME" or "machine NAME", and where it stands."""
    for at, token in enumerate(tokens):
        if token.word in words.PLACES and tokens.kind(at + 1) == "word" and tokens.word(at + 1) not in words.EVERYDAY:
            return f"{'site' if token.word == 'site' else 'machine'} {tokens[at + 1].text}", range(at, at + 2)
    for at, token in enumerate(tokens):
        is_known = token.word in words.EVERYDAY | words.VERBS | _PLACING
        if token.kind == "word" and at and token.text[0].isupper() and not is_known:
            return f"site {token.text}", range(at, at + 1)
        if token.is_name and "_" not in token.word and tokens.word(at - 1) != "schedd":
            return f"machine {token.text}", range(at, at + 1)
    return "", range(0)


def _read_exclude(asked: Invocation) -> Invocation:
    """The clause needs the pool's own spelling, so the arguments become "site NAME" or "machine NAME".

    A NAME of * is wherever the jobs last ran.
    """
    lead, *quoted = asked.arguments.split('"')  # a site's name may have spaces
    is_quoted = len(quoted) == 2 and lead.lower().split()[-1:] in ([kind] for kind in words.PLACES)
    sentence = sentence_in(asked, f"{lead}NAME {quoted[1]}" if is_quoted else None)
    clauses = [sentence.request, *sentence.remarks]
    places = [_place(clause) for clause in clauses]
    place = next((name for name, _ in places if name), "")
    pointed = [each.find(*(f"{this} {kind}" for this in ("that", "this") for kind in words.PLACES)) for each in clauses]
    for clause, found in zip(clauses, pointed, strict=True):
        place = place or (f"{'site' if clause.word(found[-1]) == 'site' else 'machine'} *" if found else "")
    if not place:
        raise Refusal(
            "Say which site or machine, and for which jobs:",
            code("exclude site NAME for 1234.0", "exclude machine NAME for 1234"),
        )
    request = sentence.request.without(places[0][1])
    if _place(request)[0]:
        raise BadEdit("I exclude one site or machine at a time.")
    request = _objects(
        request, *_PLACING, *words.PLACES, *words.VERBS, "there", "others", "stay", "must", "going", "sent"
    )
    sentence = replace(sentence, before=[each.without(_place(each)[1]) for each in sentence.before])
    place = f"{place.split()[0]} {quoted[0]}" if is_quoted else place
    return _edit(replace(asked, arguments=place), sentence, request, Change(add_clause="true"))


def _read_undo(asked: Invocation) -> Invocation:
    """With no jobs, the last change is meant."""
    sentence = sentence_in(asked)
    request = _objects(sentence.request, "last", "latest", "previous", "change", "edit", "fix")
    names_jobs = _names(request) or request.words & {"jobs", "all", *words.EXCEPTIONS}
    return replace(asked, jobs=targets_in(request) if names_jobs else JobSelector(), change=Change(), arguments="")


def _values(asked: Invocation, sentence: Sentence) -> Values:
    """Those of the request, or else of the last remark that has any: "12.0 needs more disk, say 20GB"."""
    named = [name for clause in sentence.remarks for name in attributes_in(clause).values() if name != REQUIREMENTS]
    values = values_in(sentence.request, named[-1] if named else MEMORY, exact=asked.name == "set")
    for clause in [] if values else sentence.after:
        if told := values_in(clause, values.vague or MEMORY):
            return replace(told, rest=values.rest)
    return values


def _read_set(asked: Invocation) -> Invocation:
    text = asked.arguments
    tokens = tokenise(text)
    if held_only := tokens.find(*_HELD_ONLY):
        text = f"{text[: tokens[held_only[0]].start].rstrip(' (,')} {text[tokens[held_only[-1]].end :].lstrip(')')}"
    text, change = _split_requirements(text) if asked.name else (text, Change())
    sentence = sentence_in(asked, text)
    values = _values(asked, sentence)
    if not values and " to " in text:  # "raise 12.0 to 512" is no range of jobs
        sentence = sentence_in(asked, text.replace(" to ", " = "))
        values = _values(asked, sentence)
    request, growth = values.rest, values.relative | ({values.vague: Growth(2)} if values.vague and not values else {})
    if priority := _reordering(asked, sentence.request, values):
        ordering = request.find(*_ORDERING)
        request, growth = request.part(0, ordering[0]) if ordering else request, priority
    if not (values or growth or change != Change()):
        if attributes_in(sentence.request):
            raise BadEdit(f"Give the jobs, the attribute and then its new value, as in: {_EXAMPLES[0]}.")
        raise Refusal(
            f"I edit only {listing(EDITABLE, len(EDITABLE))}, and found none of them in that. I changed nothing.",
            code(*_EXAMPLES),
        )
    read = _edit(asked, sentence, _objects(request), replace(change, values=values.absolute))
    shown = " ".join(f"{name} {value}" for name, value in values.absolute.items()) or "memory 4GB"
    jobs = replace(read.jobs, states=(Status.HELD,)) if held_only else read.jobs
    return replace(
        read, jobs=jobs, growth=growth, arguments=shown + " and release" * bool(read.change and read.change.then)
    )


def _reordering(asked: Invocation, request: Tokens, values: Values) -> dict[str, Growth]:
    """As in "put the fits first" and "lower the priority of 12"."""
    is_meant = request.find(*_ORDERING) or any("priori" in word or word == "prio" for word in request.words)
    if values or not is_meant or values.vague not in ("", PRIORITY) or asked.name == "set":
        return {}
    lowers = request.words & {"lower", "last", "back", "down", "deprioritise", "deprioritize", "reduce", "decrease"}
    return {PRIORITY: Growth(extra=-_PRIORITY_STEP if lowers else _PRIORITY_STEP)}


def _split_requirements(text: str) -> tuple[str, Change]:
    """All that follows "requirements" is its expression, up to the jobs or an "and release"."""
    tokens = tokenise(text)
    at = next((at for at, name in attributes_in(tokens).items() if name == REQUIREMENTS), None)
    if at is None:
        return text, Change()
    start, jobs = at + 1, ""
    if tokens.word(start) in ("of", "for", "on") and (to := tokens.part(start).find("to")):
        jobs, start = tokens.part(start, start + to[0]).typed(), start + to[0]
    start += tokens.word(start) in ("=", ":", "to")
    verb = tokens.word(start) if tokens.word(start) in ("add", "append", "drop", "remove") else ""
    start += bool(verb) + (len(found) if 0 in (found := tokens.part(start + 1).find("the clause", "clause")) else 0)
    ends = (tokens[each].start for each in range(start, len(tokens)) if _ends_expression(tokens, each, text))
    end = next(ends, len(text))
    expression = _unquoted(text[tokens[start - 1].end : end].strip(" ,;"))
    if not expression:
        raise BadEdit(f"Requirements needs an expression, as in: {_EXAMPLES[1]}.")
    key = "add_clause" if verb in ("add", "append") else "drop_clause" if verb else "requirements"
    return f"{text[: tokens[at].start]} {jobs} {text[end:]}", Change(**{key: expression})  # type: ignore[arg-type]


def _ends_expression(tokens: Tokens, at: int, text: str) -> bool:
    word = tokens.word(at)
    releases = word in ("and", "then") and tokens.word(after_lead(tokens, at=at)) == "release"
    names_jobs = word in ("for", "on", "of") and (
        tokens.kind(at + 1) in ("job", "number") or tokens.word(at + 1) in words.FILLER
    )
    return (releases or names_jobs) and not {*text[tokens[at].start :]} & {*'"()'}


def _unquoted(expression: str) -> str:
    """As it would be typed for a shell."""
    expression = " ".join(line.rstrip().removesuffix("\\") for line in expression.split("\n")).strip()
    quote, inner = expression[:1], expression[1:-1]
    if len(expression) > 1 and quote in "'\"" and expression[-1] == quote and quote not in inner.replace('\\"', ""):
        return (inner.replace('\\"', '"') if quote == '"' else inner).strip()
    return expression


def _read_again(asked: Invocation) -> Invocation:
    """rerun and restart."""
    sentence = sentence_in(asked)
    tail = [each for each in sentence.after if each.word(0) in ("with", "not", "off", "on") or is_order(each)]
    request = Tokens(token for clause in (sentence.request, *tail) for token in clause)
    avoid, request = _avoided(request)
    values = values_in(
        request, exact=bool(asked.name) and not request.find("with")[1:] and bool(attributes_in(request))
    )
    remarks = [each for each in sentence.remarks if each not in tail]
    if limit := values.rest.find("time limit"):
        values.rest = Tokens((*values.rest.without(limit), *tokenise("runtime")))
    rest = _objects(values.rest, *words.VERBS, "missing", "file", "where", "stopped", "stuck", "nodes", "node")
    jobs = targets_in(rest, remarks, ended=True)
    if "stuck" in request.words:
        jobs = replace(jobs, traits=(*jobs.traits, "slow"))
    if values and asked.command == "restart":
        raise BadEdit('A restart keeps the requests. Say "set" for those: its preview offers to restart the job too.')
    return replace(asked, jobs=jobs, change=Change(values.absolute), growth=values.relative, avoid=avoid, arguments="")


def _avoided(request: Tokens) -> tuple[str, Tokens]:
    """The machine to keep off, or "*" for whichever the job ran on."""
    if found := request.find(*_ELSEWHERE):
        places = {at for at in range(found[0] - 1, found[-1] + 2) if request.word(at) in {*words.PLACES, "off", "not"}}
        return "*", request.without({*found, *places})
    if found := request.find("not on", "off", "away from", "avoiding", "excluding", "without"):
        place, where = _place(request.part(found[-1]))
        if place:
            return place.split()[1], request.without(range(found[0], found[-1] + where[-1] + 1))
    return "", request


_READERS: dict[str, Callable[[Invocation], Invocation]] = {
    "release": partial(_read_act, "release"),
    "hold": partial(_read_act, "hold"),
    "remove": partial(_read_act, "remove"),
    "set": _read_set,
    "exclude": _read_exclude,
    "stream": _read_stream,
    "undo": _read_undo,
    "rerun": _read_again,
    "restart": _read_again,
}
