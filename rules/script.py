"""What the start of an executable shows about why it could not be started."""

from typing import NamedTuple

from rules.units import clip

# The rules whose cause the file can settle.
OPEN_RULES = ("exec-format", "exec-line-endings", "exec-interpreter-missing", "exec-transferred-not-found")


class ScriptFault(NamedTuple):
    rule: str
    finding: str  # completes "run.sh …"


def read_script(rule: str, start: str) -> ScriptFault | None:
    """None where the file explains nothing: it is compiled, or has been mended since."""
    if "\0" in start:
        return None
    first = start.partition("\n")[0]
    if rule == "exec-format":
        if first.startswith("#!"):
            return None
        if first.startswith("\ufeff#!"):
            return ScriptFault(rule, "has an invisible byte order mark before its #! line")
        return ScriptFault(rule, "has something before its #! line" if "#!" in start[:200] else "has no #! line")
    if not first.startswith("#!") or not (words := first[2:].split()):
        return None
    if first.endswith("\r") and len(words) == 1:  # after an option, the carriage return is no part of the name
        return ScriptFault("exec-line-endings", "has Windows line endings: its first line ends in a carriage return")
    if rule == "exec-line-endings":
        return None  # every worker has this shell, so the script has been converted
    return ScriptFault(
        "exec-interpreter-missing", f"starts with #!{clip(words[0], 100)}, which the worker does not have"
    )
