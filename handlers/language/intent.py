"""The first step, which needs no model: a leading command name counts if the rest parses as its arguments."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache

from rapidfuzz.distance import DamerauLevenshtein

from handlers.core.command import Command
from handlers.core.invocation import Invocation
from handlers.language import words
from handlers.language.changes.spared import spared_in
from handlers.language.clauses import after_lead, is_of_alerts, is_order, weighs
from handlers.language.job_words import parse, slots_in, tidy, tokens_of
from handlers.language.tokens import Token, Tokens, tokenise
from handlers.language.tool_lines import as_invocation, from_tool_name
from handlers.language.values import attributes_in
from rules.model.edits import REQUIREMENTS

LONGEST_QUESTION = 8000  # anything longer is a paste
_AGAIN = "failed failures removed crashed hung stuck stragglers off somewhere else elsewhere with double"
_KINDS = "alerts alert off on holds hold held deadlines removals runtime memory disk proxy failing dying dag hung"
# The words that a command takes beside jobs. With "#", it also takes figures and times.
_OWN_WORDS = {
    command: frozenset(own.split())
    for command, own in {
        "why": " ".join([*words.NEGATIONS, *words.STARTING, *words.TRAITS["failed"], "stuck wrong keep keeps last"]),
        "tail": "# stdout stderr out err error output lines last -f -n",
        "set": "# and release then only request",
        "stream": "output stdout stderr release then",
        "undo": "last latest previous change edit fix",
        "rerun": f"# {_AGAIN}",
        "restart": f"# {_AGAIN}",
        "snooze": "# off alerts until till tomorrow",
        "mute": _KINDS,
        "unmute": _KINDS,
        "close incident": "#",
        "trace": "# slurm pbs lsf sge",
        **dict.fromkeys(("stats", "report", "recent", "users", "usage"), "# last today yesterday week month"),
    }.items()
}
_MENDED = {"fixed", "mended", "repaired", "back"}
_TAKE_ANY_TEXT = ("I need a person", "announce", "teach", "digest", "quiet hours", "open incident", "update incident")
_TAKE_A_FEW_WORDS = ("unlink", "revoke", "links", "audit")
_FIRST_WORDS = {  # after one of which the command reads the rest itself
    "alerts": ("on", "off", "quiet", "digest", "snooze", "mute", "unmute", "settings"),
    "sites": ("with",),
    "link": ("then",),
    "exclude": tuple(words.PLACES),
}


def intent_of(message: str, commands: Sequence[Command]) -> Invocation | None:
    text = tidy(message[:LONGEST_QUESTION])
    names = {name: command for command in commands for name in command.names}
    if line := from_tool_name(text):
        if asked := as_invocation(line):
            return replace(asked, message=message) if asked.command in names else None
        text = line
    for asked in (led_by_name(text, commands), _led_by_slip(text, names), _led_by_verb(text, names)):
        if asked and (_parses(asked, names) or text.lower().startswith("explain:")):
            return replace(_with_lone_name(asked), message=message)
    return None


def led_by_name(text: str, commands: Sequence[Command]) -> Invocation | None:
    """By the longest name that the text starts with, whatever follows. `text` is tidy."""
    tokens = tokenise(text)
    start = after_lead(tokens, words.PLEASANTRIES)
    if start == len(tokens):  # "hello"
        start = 0 if len(tokens.of_kind("word")) == 1 else start
    if tokens.word(start) == "?" and start:
        return None
    ahead = [token.word for token in tokens[start : start + 4]]
    named = ((name, command) for command in commands for name in command.names)
    leading = [(name, command) for name, command in named if ahead[: len(own := _words_of(name))] == own]
    if not leading:
        return None
    name, command = max(leading, key=lambda each: len(each[0]))
    return _invocation(command, name, text[tokens[start + len(_words_of(name)) - 1].end :])


@cache
def _words_of(name: str) -> list[str]:
    return name.lower().replace("'", "").split()


def _invocation(command: Command, name: str, rest: str) -> Invocation:
    rest = rest.lstrip('*_:,?!."').strip() if not rest[:1].isspace() else rest.strip()
    return replace(parse(rest), command=command.name, name=name)


def _first_word(text: str) -> tuple[str, str]:
    tokens = tokenise(text)
    start = after_lead(tokens, words.PLEASANTRIES)
    return (tokens.word(start), text[tokens[start].end :]) if start < len(tokens) else ("", "")


def _led_by_slip(text: str, names: Mapping[str, Command]) -> Invocation | None:
    word, rest = _first_word(text)
    if word in words.EVERYDAY | words.VERBS or word in names:
        return None
    near = {command for name, command in names.items() if _is_slip(word, name, careful=command.changes)}
    near = {command for command in near if command.common} or near
    if len(near) != 1 or ((command := near.pop()).changes and not command.previews):
        return None
    return _invocation(command, command.name, rest)


def _is_slip(word: str, name: str, *, careful: bool) -> bool:
    distance = DamerauLevenshtein.distance(word, name)
    if len(name) <= 4:  # short words are all near each other, so only swapped or doubled letters count
        return (set(word) == set(name) or (word == f"{name}s" and not careful)) and distance == 1
    if word.endswith("ed"):  # "removed 12.0?" is a question
        return False
    if careful or len(name) == 5:  # "remote" and "track" are other words
        return distance == 1 and set(word) <= set(name) and not (careful and word.startswith(name))
    return distance <= 1 + (len(name) > 7)


def _led_by_verb(text: str, names: Mapping[str, Command]) -> Invocation | None:
    """Some verbs mean a change only when jobs follow: "pause 12.0", but not "pause 2 days" or "cancel"."""
    word, rest = _first_word(text)
    for name in ("release", "hold", "remove", "rerun", "restart"):
        if word in words.CHANGE_VERBS[name] and name in names and word not in names:
            asked = _invocation(names[name], word, rest)
            return asked if asked.jobs.refs or "jobs" in tokenise(rest).words else None
    return None


def _parses(asked: Invocation, names: Mapping[str, Command]) -> bool:
    command, tokens = asked.command, tokens_of(asked.arguments)
    said = tokens.of_kind("word")
    starts_with_id = tokens.kind(int(tokens.word(0) in words.CALLS_IT_A_JOB)) in ("job", "number") and asked.jobs.refs
    if command == "condor_qedit":  # and not "condor_rm doesn't work"
        return len(said) < len(tokens.of_kind("word", "job", "number")) or "-" in asked.arguments or not _is_talk(said)
    if command in _TAKE_ANY_TEXT or tokens.word(0) in _FIRST_WORDS.get(command, ()):
        return True
    if command in _TAKE_A_FEW_WORDS or (command == "link" and {"@", ":"} & {*asked.arguments}):
        return len(said) <= 3
    if (
        command == "close incident"
        and tokens.words & _MENDED
        and not tokens.words & {"?", *words.NEGATIONS, *words.CONDITIONS}
    ):
        return True
    if command == "thanks" and asked.jobs.refs:  # "thanks, 13 too"
        return False
    if command == "help":
        return asked.name in ("help", "?") and (tokens.word(0) in names or len(said) < 2) if said else True
    if command == "explain":
        return (
            bool({"\n", ":", "="} & tokens.words)
            or len(said) > 12
            or not (_prose(asked, tokens, ()) or asked.jobs.name)
        )
    if command == "show":
        return bool(starts_with_id) or not (
            _prose(asked, tokens, attributes_named(tokens)) or "jobs" in tokens.words or asked.jobs.user
        )
    if command == "set" and REQUIREMENTS in attributes_in(tokens).values():
        return True
    if names[command].previews:
        whole = tokenise(f"{command} {asked.arguments}")
        if not is_order(whole) or weighs(whole) or is_of_alerts(whole) or _is_of_a_daemon(tokens):
            return False
        if asked.name in names and starts_with_id:  # what follows the id is a remark
            return True
    if command == "set" and tokens and not attributes_in(tokens):
        return False
    if command == "limits" and tokens.part(0, 2).find("it to", "them to", "that to"):  # a verb
        return False
    if command == "restart" and tokens.words & words.TRAITS["failed"]:  # that is a rerun
        return False
    if tokens.find("the hold", "in to") or (command != "show" and tokens.word(0) == "me"):
        return False
    if command == "release" and (found := tokens.find("held for")) and _may_be_a_title(tokens.part(found.stop)):
        tokens = tokens.part(0, found.start + 1)
    own = {tokens.word(at) for at in attributes_in(tokens)} if command in ("set", "rerun") else set()
    prose = _prose(asked, tokens, own)
    is_a_name = len(prose) == 1 and prose.kind(0) == "word" and prose.word(0) not in words.EVERYDAY
    return not prose or (is_a_name and bool(_stands_alone(tokens) or (command == "why" and asked.jobs.states)))


def _may_be_a_title(tokens: Tokens) -> bool:
    """Of a cause, as "transfer plug-in failed" is."""
    return len(tokens) == len(tokens.of_kind("word")) <= 5 and not tokens.words.isdisjoint(words.CAUSES)


def is_only_a_command(asked: Invocation) -> bool:
    """Whether a change that was led by its name has no remark. A tool's options and a hold's reason are none."""
    tokens = tokens_of(asked.arguments)
    tokens = tokens.without(spared_in(tokens)[1])
    attributes = attributes_in(tokens)
    has_reason = asked.command == "hold" and tokens.words & {"because", "reason", "-reason", "--reason", ":"}
    if has_reason or from_tool_name(tidy(asked.message)) or REQUIREMENTS in attributes.values():
        return True
    if asked.command == "set" and not attributes and len(tokens.of_kind("job", "number", "size", "cpus")) == 1:
        return True  # it has nothing to edit, and is refused
    known = (*map(tokens.word, attributes), *words.PLACES, tokens.word(1) * (asked.command == "exclude"))
    winks = any(token.word == "/" or not token.word.isascii() for token in tokens.of_kind("mark"))  # "/s", an emoji
    return not (winks or (asked.jobs.refs and _prose(asked, tokens, known).of_kind("word")))


def _is_of_a_daemon(tokens: Tokens) -> bool:
    """As "restart the schedd" is, and "restart 12 on schedd ap1" is not."""
    return "schedd" in (tokens.word(0), tokens.word(1)) and not tokens.words & {"on", "at", "jobs"}


def _is_talk(said: Sequence[Token]) -> bool:
    return len(said) > 1 or any(token.word in {*words.EVERYDAY, "syntax"} for token in said)


def attributes_named(tokens: Tokens) -> list[str]:
    """By their shape, as RequestMemory, Iwd and Request* are."""
    shaped = (token for token in tokens[:30] if token.kind == "word" and token.word not in words.FILLER | {"i"})
    return [token.text for token in shaped if token.text[0].isupper() or "*" in token.text or token.text[0] == "-"]


def _prose(asked: Invocation, tokens: Tokens, also: Iterable[str]) -> Tokens:
    """What is neither jobs nor another of the command's arguments."""
    own = _OWN_WORDS.get(asked.command, frozenset())
    known = {
        *words.FILLER,
        *words.STATES,
        *own,
        *map(str.lower, also),
        *(("out", *words.CAUSES) if asked.jobs.cause else ()),
    }
    rest = slots_in(tokens).rest
    return Tokens(
        token
        for token in rest
        if token.kind != "mark" and (token.word not in known if token.kind == "word" else "#" not in own)
    )


def _stands_alone(tokens: Tokens) -> str:
    said = [token.text for token in tokens if token.kind != "mark" and token.word not in ("of", "for", "on", "please")]
    return said[0] if len(said) == 1 else ""


def _with_lone_name(asked: Invocation) -> Invocation:
    """The skim of "why skim". After status and priority, it may also be a person's."""
    name = lone_name(asked)
    if not name or asked.jobs.name or name.lower() in _OWN_WORDS.get(asked.command, ()) or asked.command == "show":
        return asked
    is_open = asked.command in ("status", "priority")
    return asked.of(replace(asked.jobs, names=(name.lower(),), name="" if is_open else name))


def lone_name(asked: Invocation) -> str:
    """The bob of "status bob"."""
    word = _stands_alone(tokenise(asked.arguments)) if asked.name else ""
    return word if word[:1].isalpha() and word.lower() not in words.EVERYDAY and not asked.jobs.refs else ""


def pasted_part(message: str) -> str:
    """Without the "please explain:" before it."""
    tokens = tokenise(message[:80])
    at = after_lead(tokens, words.PLEASANTRIES)
    return message[tokens[at].end :].lstrip(":,").removeprefix(" ") if tokens.word(at) == "explain" else message
