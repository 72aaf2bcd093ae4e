"""Which words of a message name a campaign, a person or a machine."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise

from handlers.language import words
from handlers.language.tokens import Tokens, tokenise
from rules.model.edits import editable

_BEFORE_A_NAME = {
    *("my", "the", "batch", "node", "is", "are", "did", "does", "has", "will", "hows", "when", "once"),
    *("with", "from", "of", "for", "about", "to"),
    *("hasnt", "havent", "isnt", "arent", "wont", "didnt", "doesnt"),
}
_BEFORE_AN_OWNER = _BEFORE_A_NAME - {"my", "the"}
_PEOPLE = words.listed("i we you they who else user users people anyone anybody someone somebody")
_ERROR_OR_FILE = re.compile(r"[a-z]{2}[A-Z][a-z]|\w{2}\.[A-Za-z]\w{1,4}$")
_AFTER_A_NAME = {
    *(*words.SAYS_OF_A_SUBJECT, *words.STATES, *words.TRAITS["failed"], *words.TRAITS["ended"]),
    *("still", "got", "hasnt", "wont", "stuck", "status", "progress", "job", "jobs"),
}


def is_unknown(tokens: Tokens, at: int) -> bool:
    word = tokens.word(at)
    is_known = word in words.EVERYDAY or word in words.VERBS or word.startswith(words.NO_NAMES)
    return tokens.kind(at) == "word" and word[0].isalpha() and not is_known


def unknown_words(tokens: Tokens) -> list[str]:
    return [token.word for at, token in enumerate(tokens) if is_unknown(tokens, at)]


def machine_places(tokens: Tokens) -> list[int]:
    """The x of "on machine x"."""
    called = (at for at in range(len(tokens)) if tokens.word(at - 1) in words.PLACES and is_unknown(tokens, at))
    return [at for at in called if {tokens.word(at - 2), tokens.word(at - 3)} & {"on", "at"}][:1]


def user_places(tokens: Tokens) -> list[int]:
    for at, token in enumerate(tokens):
        word, before, after = token.word.removesuffix("s"), tokens.word(at - 1), tokens.word(at + 1)
        if not is_unknown(tokens, at):
            continue
        owns = token.text.endswith("'s") and word not in words.EVERYDAY and word != "let"
        ends = tokens.kind(at + 1) in ("", "mark") or after in ("held", "idle", "on", "not")
        if (
            before == "user"
            or (owns and ({after, tokens.word(at + 2)} & {"job", "jobs", "priority", "queue"} or ends))
            or (before in ("of", "for") and tokens.word(at - 2) in ("jobs", "priority") and ends and not token.is_name)
            or ((before, after) in (("does", "have"), ("did", "run")) and not token.is_name)
            or (before in ("is", "whats") and after == "running" and tokens.word(0) in ("what", "whats", "how"))
        ):
            return [at]
    return []


def name_places(tokens: Tokens) -> list[int]:
    """What is surely meant as the name of a campaign or a node: ttbar_v3, or "the signal jobs"."""
    for at, token in enumerate(tokens):
        is_other = "/" in token.word or token.text.isupper() or _is_of_a_requirement(tokens, at)
        if token.is_name and not is_other:
            return [at]
    for at, token in enumerate(tokens):
        if token.word in words.JOB_NOUNS or token.word == "dag":
            start = at
            while at - start < 2 and is_unknown(tokens, start - 1) and not _owns(tokens, start - 1):
                start -= 1
            before = tokens.word(start - 1)
            if start < at and (before in words.DETERMINERS or before in words.STATES or _owns(tokens, start - 1)):
                return list(range(start, at))
    return []


def _owns(tokens: Tokens, at: int) -> bool:
    """As the first word of "bob's sweep jobs" does."""
    return at in user_places(tokens) and tokens[at].text.endswith("'s")


def _is_of_a_requirement(tokens: Tokens, at: int) -> bool:
    """As the name in "the CentOS7 requirement" is, unlike that in "skim_v3's requirements"."""
    is_owner = "_" in tokens.word(at) or tokens[at].text.endswith("'s")
    return tokens.word(at + 1) in words.REQUIREMENT and not is_owner


def possible_names(tokens: Tokens) -> Iterator[str]:
    """As in "why is skim held" and "how are my toys doing"."""
    for at, token in enumerate(tokens):
        is_of_jobs = tokens.word(at + 1) == "jobs" and tokens.word(at - 1) not in _PEOPLE  # not "who had jobs fail"
        is_subject = (not at and tokens.word(1) in _AFTER_A_NAME) or is_of_jobs
        is_listed = tokens.word(at - 1) == "and" and is_unknown(tokens, at - 2)
        if is_unknown(tokens, at) and (tokens.word(at - 1) in _BEFORE_A_NAME or is_subject or is_listed):
            yield token.word
            if is_unknown(tokens, at + 1):
                yield tokens.word(at + 1)
        elif is_unknown(tokens, at) and tokens.word(at - 2) in ("my", "the") and tokens.word(at - 1) in words.EVERYDAY:
            yield token.word


def errors_and_files(tokens: Tokens) -> list[str]:
    """By their shape, as KeyError, libRooFit and calib_v2.db are. In small letters."""
    said = (token for token in tokens.of_kind("word") if not (editable(token.word) or "@" in token.word))
    return [token.word for token in said if _ERROR_OR_FILE.search(token.text)]


def with_owner_spelled(text: str, has: Callable[[str, str], bool]) -> str:
    """With "bob's sweep jobs" for "bobs sweep", if bob has a campaign of that name."""
    tokens = tokenise(text)
    if user_places(tokens) or any(token.refs for token in tokens):
        return text
    for at, (owner, name) in enumerate(pairwise(tokens)):
        may_own = owner.text.endswith("'s") or (owner.word.endswith("s") and tokens.word(at - 1) in _BEFORE_AN_OWNER)
        if may_own and is_unknown(tokens, at) and is_unknown(tokens, at + 1) and has(owner.word[:-1], name.word):
            noun = "" if tokens.word(at + 2) == "jobs" else " jobs"
            return f"{text[: owner.start]}{owner.word[:-1]}'s {name.text}{noun}{text[name.end :]}"
    return text


def with_years_joined(text: str, own_name: Callable[[Sequence[str]], str]) -> str:
    """With wjets_2017 for "the 2017 wjets", if a campaign has both in its name. Otherwise 2017 is a cluster."""
    tokens = tokenise(text)
    years = (at for at, token in enumerate(tokens) if token.kind == "number" and 2000 < token.amount < 2040)
    pairs = {
        f"{tokens.word(word)}_{tokens[at].text}": sorted((at, word))
        for at in years
        for word in (at - 1, at + 1)
        if is_unknown(tokens, word)
    }
    if not (name := pairs and own_name([*pairs])):
        return text
    first, last = pairs[name]
    return f"{text[: tokens[first].start]}{name}{text[tokens[last].end :]}"
