"""What the readers of changes share: the request in a message, and an edit with its release."""

from dataclasses import replace

from handlers.core.invocation import Invocation
from handlers.language import words
from handlers.language.changes.targets import targets_in
from handlers.language.clauses import Sentence, sentence_of
from handlers.language.job_words import slots_in, tidy
from handlers.language.tokens import Tokens, tokenise
from rules.model.edits import BadEdit
from rules.model.finding import Act, Change


def sentence_in(asked: Invocation, text: str | None = None) -> Sentence:
    verb = asked.name and f"{asked.name if asked.name in words.VERBS else asked.command} "
    return sentence_of(tokenise(verb + (asked.arguments if text is None else text)), asked.command)


def is_a_question(message: str) -> bool:
    """It has a question mark, and is no polite request."""
    text = tidy(message)
    tokens = tokenise(text.replace("=?=", "==").partition("(")[0] + text.rpartition(")")[2] * ("(" in text))
    polite = ("please", *(each for each in words.PLEASANTRIES if each.endswith((" you", " u"))))
    return "?" in tokens.words and not (tokens.find(*polite) and tokens.word(len(tokens) - 1) == "?")


def objects_of(request: Tokens, *dropped: str) -> Tokens:
    """What follows the verb."""
    rest = request.part(1) if request.word(0) in words.VERBS else request
    return rest.without({at for at, token in enumerate(rest) if token.word in dropped})


def edit_of(asked: Invocation, sentence: Sentence, request: Tokens, change: Change) -> Invocation:
    """An edit may be followed by a release."""
    releases = [clause for clause in sentence.after if clause.word(0) in words.RELEASES and clause.word(1) != "me"]
    remarks = [clause for clause in sentence.remarks if clause not in releases or not names_ids(request)]
    jobs = targets_in(request, remarks, lead=sentence.lead)
    if any({str(ref) for ref in slots_in(each).jobs.refs} - set(map(str, jobs.refs)) for each in releases):
        raise BadEdit("I release only the jobs that I edit. Ask for one thing after the other.")
    then: Act | None = (
        "release" if releases or sentence.request.word(0) in words.CHANGE_VERBS["release"] | {"retry"} else None
    )
    return replace(asked, jobs=jobs, change=replace(change, then=then))


def names_ids(request: Tokens) -> bool:
    return bool(slots_in(request).jobs.refs)
