"""Reads what set and stream are to change."""

from dataclasses import replace

from handlers.core.invocation import Growth, Invocation
from handlers.core.reply import Refusal, code
from handlers.language import words
from handlers.language.changes.requests import edit_of, objects_of, sentence_in
from handlers.language.clauses import Sentence, after_lead, is_order
from handlers.language.tokens import Tokens, tokenise
from handlers.language.values import Values, attributes_in, values_in
from rules.model.edits import EDITABLE, MEMORY, PRIORITY, REQUIREMENTS, STREAMS, BadEdit
from rules.model.finding import Change
from rules.model.job import Status
from rules.text.units import listing

_EXAMPLES = ("set 1234.0 memory 4GB", 'set 1234 requirements add TARGET.Arch == "X86_64" held only')
_HELD_ONLY = ("held jobs only", "held only", "only held")
_ORDERING = ("first", "ahead", "before", "over", "top", "front", "last", "back", "jump", "skip")
_STREAMING = {"output", "stdout", "stderr", "err", "file", "live", "next", "time", "attempt", "come", "appear"}
_PRIORITY_STEP = 10


def read_stream(asked: Invocation) -> Invocation:
    sentence = sentence_in(asked)
    said = sentence.request
    is_of_stream = (token.word.startswith("stream") or token.word in _STREAMING for token in said)
    request = objects_of(said.without({at for at, is_own in enumerate(is_of_stream) if is_own and at}))
    return edit_of(replace(asked, arguments=""), sentence, request, Change(dict.fromkeys(STREAMS, True)))


def read_set(asked: Invocation) -> Invocation:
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
    growth = _reordering(asked, sentence.request, values) or growth
    if PRIORITY in (*growth, *values.absolute) and (ordering := request.find(*_ORDERING)):  # "ahead of my others"
        request = request.part(0, ordering[0])
    if not (values or growth or change != Change()):
        if attributes_in(sentence.request):
            raise BadEdit(f"Give the jobs, the attribute and then its new value, as in: {_EXAMPLES[0]}.")
        raise Refusal(
            f"I edit only {listing(EDITABLE, len(EDITABLE))}, and found none of them in that. I changed nothing.",
            code(*_EXAMPLES),
        )
    read = edit_of(asked, sentence, objects_of(request), replace(change, values=values.absolute))
    shown = " ".join(f"{name} {value}" for name, value in values.absolute.items()) or "memory 4GB"
    jobs = replace(read.jobs, states=(Status.HELD,)) if held_only else read.jobs
    return replace(
        read, jobs=jobs, growth=growth, arguments=shown + " and release" * bool(read.change and read.change.then)
    )


def _values(asked: Invocation, sentence: Sentence) -> Values:
    """Those of the request, or else of a remark: "12.0 needs more disk, say 20GB"."""
    named = [name for clause in sentence.remarks for name in attributes_in(clause).values() if name != REQUIREMENTS]
    values = values_in(sentence.request, named[-1] if named else MEMORY, exact=asked.name == "set")
    needs = [clause for clause in sentence.before if _aims_at_a_value(clause)]
    points_back = "that" in sentence.request.words or sentence.request.find("do it", "change it")
    orders = [clause for clause in sentence.before if is_order(clause) or points_back]
    for clause in [] if values else [*sentence.after, *needs[-1:], *orders[-1:]]:
        if told := values_in(clause, values.vague or MEMORY):
            return replace(told, rest=values.rest)
    return values


def _aims_at_a_value(clause: Tokens) -> bool:
    """As "it needs 8GB", "memory to 7GB" and "4GB should do" do, and "it used 8GB" does not."""
    is_terse = (0 in attributes_in(clause) and clause.word(1) in ("to", "=")) or clause.words <= {"", "then"}
    return is_terse or bool(clause.words & {"need", "needs", "should"} and not clause.words & words.NEGATIONS)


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
