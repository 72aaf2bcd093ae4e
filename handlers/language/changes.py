"""Reads the arguments of the commands that change jobs. Each raises Refusal or BadEdit rather than guess."""

import re
from dataclasses import replace

from handlers.core.invocation import Invocation, JobSelector
from handlers.core.reply import Refusal, code
from handlers.language.change_targets import targets_in
from handlers.language.job_words import parse, tidy
from rules.model.edits import EDITABLE, REQUIREMENTS, STREAMS, BadEdit, editable, read_value
from rules.model.finding import Act, Change
from rules.model.holders import LONGEST_REASON
from rules.text.units import clip, listing

_AND_RELEASE = re.compile(
    r"[\s,;]+(?:and then|and|then)\s+release(?:\s+(?:it|them|the jobs?|(?P<job>\d+(?:\.\d+)?)))?"
    r"(?:,? please)?[\s.!?]*$",
    re.IGNORECASE,
)
_BECAUSE = re.compile(
    r"""[\s,]*(?:\bbecause\b|(?:\bwith (?:the )?|-+|\b)reason\b:?|:\s|\s-\s(?=\D)|(?<=\s)(?="))""", re.IGNORECASE
)
_WAIT = re.compile(r"(?:on|up)(?:\s+an? \w+)?\s*(?:$|[,.!:]+\s*)(?P<rest>.*)", re.IGNORECASE | re.DOTALL)
_WORD = re.compile(r"(?<![\w.@/-])(?:request )?[a-z_]+(?![\w.@/-])", re.IGNORECASE)
_A_CAUSE_FOLLOWS = re.compile(r"\b(?:(?:held|hold) (?:for|over|because of|due to)|out of) \Z", re.IGNORECASE)
_HELD_ONLY = re.compile(r"[\s,]+\(?(?:held only|only held|held jobs only)\)?\s*$", re.IGNORECASE)
_TRAILING_JOBS = re.compile(
    r"\s+(?:for|on|of)\s+(?=\d|(?:my|all|job|jobs|cluster|it|them|the)\b)[^\"()]*$", re.IGNORECASE
)
_JOBS_THEN_VALUE = re.compile(r"\s*(?:of|for|on)\s+(.+?)\s+(?:to\s+|(?=by\s))(.+)", re.IGNORECASE | re.DOTALL)
_VERB = re.compile(r"(add|append|drop|remove)\s+(?:(?:the\s+)?clause\s+)?", re.IGNORECASE)
_EXAMPLES = ("set 1234.0 memory 4GB", 'set 1234 requirements add TARGET.Arch == "X86_64" held only')
_FORM = re.compile(
    r"(?:the\s+)?(?P<kind>site|machine|host|node)\s+(?:\"(?P<quoted>[^\"]+)\"|'?(?P<name>[^\s']+)'?)(?P<jobs>.*)",
    re.IGNORECASE | re.DOTALL,
)
_THE_CHANGE = re.compile(r"\b(?:(?:my|the|that|this) )?(?:(?:last|latest|previous) )?(?:change|edit|fix)\b", re.I)
_NO_JOBS = re.compile(r"(?:\W|\b(?:it|that|this|last|please|pls)\b)*", re.IGNORECASE)
_QUESTION = re.compile(r"\?(?!=)")  # =?= is an operator
_POLITE_REQUEST = re.compile(r"[^?\n]{0,20}\b(?:please|(?:can|could|would|will) (?:you|u))\b[^?]*\?\s*", re.IGNORECASE)


def _naming(asked: Invocation, jobs: str, change: Change, arguments: str = "") -> Invocation:
    return replace(asked, jobs=targets_in(jobs), change=change, arguments=f"{arguments}{_ending(change)}".strip())


def _ending(change: Change) -> str:
    return " and release" if change.then == "release" and change != Change(then="release") else ""


def after_hold_on(asked: Invocation) -> Invocation | None:
    """What follows "hold on", which is no hold."""
    wait = _WAIT.fullmatch(asked.arguments)
    return parse(wait["rest"]) if wait else None


def read_act(action: Act, asked: Invocation) -> Invocation:
    jobs = asked.arguments if asked.name else asked.arguments.partition(" ")[2]  # a cue leaves its verb in the text
    jobs, *reason = _BECAUSE.split(jobs, maxsplit=1) if action == "hold" else [jobs]
    given = clip(" ".join("".join(reason).split()).strip("\"'"), LONGEST_REASON)
    return replace(_naming(asked, jobs, Change(then=action)), reason=given)


def before_jobs(verbs: str) -> str:
    """A cue for verbs that mean a change only when jobs follow: "pause 12.0", but not "pause 2 days" or "cancel"."""
    return rf"^(?:{verbs}) (?:(?:jobs? |clusters? )?\d[\d., -]*|(?:all )?(?:my )?(?:\w+ )?jobs)[.!]?$"


def read_stream(asked: Invocation) -> Invocation:
    words, then = _and_release(asked.arguments)
    words = re.sub(r"\b(?:output|stdout|stderr)\b", " ", words, flags=re.IGNORECASE)
    return _naming(asked, words, Change(dict.fromkeys(STREAMS, True), then=then))


def read_exclude(asked: Invocation) -> Invocation:
    """The clause needs the pool's own spelling, so the arguments become "site NAME" or "machine NAME"."""
    words, then = _and_release(asked.arguments)
    if not (form := _FORM.fullmatch(words)):
        raise Refusal(
            "Say which site or machine, and for which jobs:",
            code("exclude site NAME for 1234.0", "exclude machine NAME for 1234"),
        )
    kind = "site" if form["kind"].lower() == "site" else "machine"
    place = f"{kind} {form['quoted'] or form['name'].rstrip(',')}"
    return replace(asked, jobs=targets_in(form["jobs"]), change=Change(add_clause="true", then=then), arguments=place)


def read_undo(asked: Invocation) -> Invocation:
    """With no jobs, the last change is meant."""
    words = _THE_CHANGE.sub(" ", asked.arguments)
    return replace(asked, jobs=JobSelector()) if _NO_JOBS.fullmatch(words) else _naming(asked, words, Change())


def is_a_question(message: str) -> bool:
    message = tidy(message)
    return bool(_QUESTION.search(re.sub(r"\([^\n]*\)", "", message))) and not _POLITE_REQUEST.fullmatch(message)


def _and_release(words: str) -> tuple[str, Act | None]:
    """Takes "and release" off the end of an edit."""
    if not (found := _AND_RELEASE.search(f" {words}")):
        return words, None
    rest = words[: max(0, found.start() - 1)].strip()
    if found["job"] and found["job"] not in rest.split():
        raise BadEdit("I release only the jobs that I edit. Ask for one thing after the other.")
    return rest, "release"


def read_set(asked: Invocation) -> Invocation:
    words, held_only = _HELD_ONLY.subn("", asked.arguments)
    words, then = _and_release(words)
    words, held_too = _HELD_ONLY.subn("", words)
    named = _attributes_in(words)
    if not named:
        raise Refusal(
            f"I edit only {listing(EDITABLE, len(EDITABLE))}, and found none of them in that. I changed nothing.",
            code(*_EXAMPLES),
        )
    # All that follows "requirements" is its expression, which may well name memory.
    last = next((place for place, (_, name) in enumerate(named) if name == REQUIREMENTS), len(named) - 1)
    ends = [*(word.start() for word, _ in named[1 : last + 1]), len(words)]
    jobs = words[: named[0][0].start()]
    typed: dict[str, str] = {}
    for (word, name), end in zip(named, ends, strict=False):
        value = words[word.end() : end]
        if both := _JOBS_THEN_VALUE.fullmatch(value):
            jobs, value = f"{jobs} {both[1]}", both[2]
        elif trailing := _TRAILING_JOBS.search(value):
            jobs, value = f"{jobs} {trailing[0]}", value[: trailing.start()]
        if name in typed:
            raise BadEdit(f"That names {name} twice.")
        typed[name] = re.sub(r"^\s*(?:=|:|to\s)?\s*", "", value, flags=re.IGNORECASE).strip()
    arguments = " ".join(f"{name} {value}" for name, value in typed.items())
    edit = _requirements(typed.pop(REQUIREMENTS)) if REQUIREMENTS in typed else {}
    values = {name: _size(name, value) for name, value in typed.items()}
    change = Change(values, edit.get("whole", ""), edit.get("drop", ""), edit.get("add", ""), then)
    return _naming(asked, f"{jobs} held" if held_only or held_too else jobs, change, arguments)


def _attributes_in(words: str) -> list[tuple[re.Match[str], str]]:
    """In "my jobs held for memory" the word says which jobs, not what to edit."""
    return [
        (word, name)
        for word in _WORD.finditer(words)
        if (name := editable(word[0].replace(" ", ""))) and not _A_CAUSE_FOLLOWS.search(words, 0, word.start())
    ]


def _size(name: str, typed: str) -> bool | int:
    typed = _unquoted(re.sub(r"(?:[\s,.!?]|\band|\bplease)+$", "", typed))
    if not typed or typed.lower().startswith(("by ", "from ", "+")):
        raise BadEdit(f"Give the jobs, the attribute and then its whole new value, as in: {_EXAMPLES[0]}.")
    return read_value(name, typed)


def _requirements(typed: str) -> dict[str, str]:
    verb = _VERB.match(typed)
    expression = _unquoted(typed[verb.end() :] if verb else typed)
    if not expression or expression.lower() in ("add", "drop"):
        raise BadEdit(f"Requirements needs an expression, as in: {clip(_EXAMPLES[1], 80)}.")
    return {"whole" if not verb else "add" if verb[1].lower() in ("add", "append") else "drop": expression}


def _unquoted(expression: str) -> str:
    """As it would be typed for a shell."""
    expression = re.sub(r"\\\s*\n", " ", expression).strip()
    if re.fullmatch(r"'[^']*'", expression):
        return expression[1:-1].strip()
    if re.fullmatch(r'"(?:\\.|[^"\\])*"', expression):
        return expression[1:-1].replace('\\"', '"').strip()
    return expression
