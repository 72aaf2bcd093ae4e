"""Pasted condor_qedit, condor_release, condor_hold and condor_rm lines, as typed values. None of it is ever run."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from rules.expr.expressions import branches, clauses
from rules.model.edits import DERIVED, REQUIREMENTS, BadEdit, attribute_called, editable, read_value
from rules.text.units import clip

_ACTS: dict[str, Literal["release", "hold", "remove"]] = {"release": "release", "hold": "hold", "rm": "remove"}
COMMAND = re.compile(r"^(?:[^\n\"']{0,80}[$%>] +)?\s*condor_(ce_)?(qedit|release|hold|rm)\b(?!:)", re.MULTILINE)
_ID = re.compile(r"\d{1,10}(\.\d{1,7})?", re.ASCII)
_EQUALITY = re.compile(
    r"(?:my\.)?(?:(clusterid|procid|jobstatus)\s*(?:==|=\?=|\sis\s)\s*(\d{1,10})|owner\s*(?:==|=\?=|\sis\s)\s*\"([\w.@-]{1,64})\")",
    re.IGNORECASE | re.ASCII,
)
_RUN = re.compile(
    r"ClusterId == (\d{1,10}) && (?:ProcId == (\d{1,7})|ProcId >= (\d{1,7}) && ProcId <= (\d{1,7}))", re.ASCII
)
_LONGEST_CONSTRAINT = 4000
_MOST_LINES = 20


@dataclass
class CommandLine:
    ids: list[str] = field(default_factory=list)  # clusters and jobs
    numbers: dict[str, int] = field(default_factory=dict)  # clusterid, procid and jobstatus of a constraint
    runs: list[tuple[int, int, int]] = field(default_factory=list)  # cluster, first and last process
    owner: str = ""
    everything: bool = False  # of the asker's
    schedd: str = ""
    collector: str = ""
    for_a_ce: bool = False  # it is one of the condor_ce_ tools
    values: dict[str, bool | int] = field(default_factory=dict)
    requirements: str = ""
    why: str = ""  # of a hold
    then: Literal["release", "hold", "remove"] | None = None


def lines_of(text: str) -> list[str]:
    """With continuations joined, and without blank lines and comments."""
    lines = re.sub(r"\\[ \t]*\n", " ", text).splitlines()
    return [line.strip() for line in lines if line.strip() and not line.lstrip().startswith("#")]


def read_commands(text: str) -> list[CommandLine]:
    """Raises BadEdit. Lines that are none of these commands are passed over."""
    commands = [
        _command(words)
        for line in lines_of(text)
        if (match := COMMAND.match(line))
        for words in _split(line[line.rindex("condor_", 0, match.end()) :])
    ]
    if len(commands) > _MOST_LINES:
        raise BadEdit(f"That is more than {_MOST_LINES} commands.")
    return commands


def _split(line: str) -> Iterator[list[str]]:
    if re.search(r"\$[\w({]", line):
        keeping = "To keep a job's Requirements and add to them, say: set JOBS requirements add CLAUSE."
        advice = keeping if "requirements" in line.lower() else "Write the value out."
        raise BadEdit(f"That line uses a shell variable, whose value I cannot know. {advice}")
    lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    words: list[str] = []
    try:
        for word in [*lexer, ";"]:
            if word not in (";", "&&"):
                words.append(word)
            elif words:
                yield words
                words = []
    except ValueError:
        raise BadEdit("A quote in that line is not closed.") from None


def _command(words: list[str]) -> CommandLine:
    if not (tool := COMMAND.fullmatch(words[0])):
        raise BadEdit(f"I do not run {clip(words[0], 40)}.")
    command = CommandLine(for_a_ce=bool(tool[1]), then=_ACTS.get(tool[2]))
    plain = _take_options(command, words[1:])
    while plain and _ID.fullmatch(plain[0]):
        command.ids.append(plain.pop(0))
    chosen = command.ids or command.numbers or command.runs or command.owner or command.everything
    names_owner = len(plain) == 1 if command.then else len(plain) > 1 and not editable(plain[0].partition("=")[0])
    if not chosen and names_owner and re.fullmatch(r"[a-z_][\w.@-]*", plain[0]):
        command.owner = plain.pop(0)
    elif not chosen:
        raise BadEdit(f"That {words[0]} names no job.")
    if command.then and plain:
        raise BadEdit(f"I do not understand {clip(plain[0], 40)} in that {words[0]}.")
    if not command.then:
        _take_edits(command, plain)
    return command


def _take_options(command: CommandLine, words: list[str]) -> list[str]:
    plain = []
    rest = iter(words)
    for word in rest:
        option = word.lstrip("-")
        if not re.match(r"--?[a-z]", word):
            plain.append(word)
        elif option == "all":
            command.everything = True
        elif "name".startswith(option):
            command.schedd = next(rest, "")
        elif "reason".startswith(option) and command.then == "hold":
            command.why = next(rest, "")
        elif "pool".startswith(option):
            command.collector = next(rest, "")
        elif "owner".startswith(option):
            command.owner = next(rest, "")
        elif "constraint".startswith(option):
            _take_constraint(command, next(rest, ""))
        else:
            raise BadEdit(f"I do not take the option {clip(word, 40)}.")
    return plain


def _take_constraint(command: CommandLine, constraint: str) -> None:
    if len(constraint) > _LONGEST_CONSTRAINT:
        raise BadEdit(f"That constraint is longer than {_LONGEST_CONSTRAINT:,} characters.")
    runs = [_RUN.fullmatch(branch) for branch in branches(constraint)]
    if all(runs) and not command.runs:  # a list of jobs, as the bot's own commands write it
        command.runs = [(int(run[1]), int(run[2] or run[3]), int(run[2] or run[4])) for run in runs if run]
        return
    for clause in clauses(constraint):
        if not (match := _EQUALITY.fullmatch(clause)):
            raise BadEdit(
                f"I cannot use {clip(clause, 80) or 'an empty constraint'}: a constraint may hold only equalities on "
                "ClusterId, ProcId, JobStatus and Owner, joined by &&."
            )
        if match[3] and command.owner in ("", match[3]):
            command.owner = match[3]
        elif match[3] or command.numbers.setdefault(match[1].lower(), int(match[2])) != int(match[2]):
            raise BadEdit("That constraint contradicts itself, so it matches no job.")


def _take_edits(command: CommandLine, words: list[str]) -> None:
    if not words:
        raise BadEdit("That condor_qedit names no attribute.")
    while words:
        word, equals, value = words.pop(0).partition("=")
        name = word if word in DERIVED else attribute_called(word.strip())
        if not equals and words[:1] == ["="]:
            words.pop(0)
        value = value if equals else words.pop(0) if words else ""
        if name in DERIVED:  # in the bot's own commands; the preview works them out again
            continue
        if name != REQUIREMENTS:
            command.values[name] = read_value(name, value)
        elif not value.strip() or (words and not editable(words[0].partition("=")[0])):
            raise BadEdit("Requirements needs its expression in quotes, as one argument.")
        else:
            command.requirements = value
