"""Lines of a submit file that HTCondor refuses, or reads otherwise than they were meant."""

import re
from collections.abc import Iterator

from rules.engine.rulebook import Values
from rules.model.submit_commands import COMMANDS
from rules.paste.submit_file import SubmitFile
from rules.text.spelling import near_spellings
from rules.text.units import clip

Found = Iterator[tuple[str, Values]]  # rules by their ids

MOST_NAMES = 200

_UNIVERSES = ("vanilla", "container", "docker", "scheduler", "local", "grid", "java", "vm", "parallel")
_NOT_FREE_TEXT = ("universe", "request_memory", "request_disk", "request_cpus", "request_gpus", "executable", "getenv")
_FREE_TEXT = ("arguments", "input", "output", "error", "log", "transfer_input_files", "transfer_output_files")
_SHORTENED = {"when_to_transfer.*": "when_to_transfer_output", "out": "output", "err": "error"}
_TRUTHS = ("true", "false")
# By command: the words to offer, and those that some version also takes. Without any, it takes a number.
_WORDS: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "should_transfer_files": (("yes", "no", "if_needed"), (*_TRUTHS, "always", "never")),
    "when_to_transfer_output": (("on_exit", "on_exit_or_evict", "on_success"), ("always", "never")),
    "notification": (("never", "error", "complete", "always"), ("start",)),
    **dict.fromkeys(("stream_output", "stream_error", "preserve_relative_paths", "use_x509userproxy"), (_TRUTHS, ())),
    **dict.fromkeys(("priority", "max_retries"), ((), ())),
}
_A_WORD = re.compile(r'"?[\w-]{0,40}[A-Za-z][\w-]{0,40}"?')
_A_TEMPLATES = re.compile(r"_*[A-Z][A-Z_]{5,80}")  # a word that a script is to replace
_A_COUNT_AND_MORE = re.compile(r"\d{1,9} ?[A-Za-z]{1,12}")
_NO_EXPRESSION = re.compile(
    r"(?<![=!<>?])=(?![=?!])|#|(?:&&|\|\||[=<>]) ?(?:\)|$|&&|\|\|)|(?:^|\() ?(?:&&|\|\|)|\) ?\(|\) ?(?i:and|or)\b"
)
_SEVERAL_FILES = re.compile(r"\S{1,300}\.\w{1,8}[*>]?(?:\s+\S{1,300}(?:\.\w{1,8}[*>]?|/))+")
_PATHS = ("executable", "initialdir", "input", "output", "error", "log")
_FOR_A_SHELL = re.compile(r"^~(?=/|$)|(?<![\\$])\$(?:\{\w{1,80}\}|[A-Za-z]\w{0,80}+(?!\())")
_A_CONFLICT = re.compile(r"^<{7} ", re.MULTILINE)


def mistakes(file: SubmitFile) -> Found:
    yield from _syntax(file)
    yield from _values(file)
    yield from _words(file)


def _syntax(file: SubmitFile) -> Found:
    for name in (*_NOT_FREE_TEXT, *_WORDS):
        if re.search(r"\s#", file.value(name)):
            yield "check-comment", {"command": name}
    for name in _FREE_TEXT:
        if re.search(r"\s#\s", file.value(name)):
            yield "check-comment", {"command": name}
    arguments = re.sub(r"\$\$?\w{0,20}\([^)]{0,200}\)", "x", file.value("arguments"))
    if _has_stray_quotes(arguments) and not re.search(r'"\s{1,80}#', arguments):
        yield "check-argument-quotes", {}
    if _A_CONFLICT.search(file.rest):
        yield "check-conflict", {}
    for name in sorted(COMMANDS.intersection(line.strip().lower() for line in file.rest.split("\n"))):
        if "_" in name:  # a plain word may be prose
            yield "check-no-value", {"command": name}
    universe = file.value("universe").lower()
    if re.fullmatch(r"[a-z]{1,30}", universe) and universe not in _UNIVERSES:
        near = near_spellings(universe, _UNIVERSES) or ["vanilla"]
        yield "check-universe", {"universe": universe, "near": near[0]}
    requirements = file.value("requirements")
    bare = " ".join(re.sub(r'"[^"]*"|\$\$?\w{0,20}\([^()]{0,200}\)', "x", requirements).split())
    if '"' in bare or bare.count("(") != bare.count(")") or _NO_EXPRESSION.search(bare):
        yield "check-requirements", {"requirements": requirements}
    elif quoted := re.search(r"[=!?]= *'([^']{1,80})'", bare):
        yield "check-single-quotes", {"value": quoted[1]}
    if re.search(r"(?:^|\s)< ?[\w./-]+$", arguments) and not file.value("input"):
        yield "check-redirection", {"name": clip(arguments.rpartition("<")[2].strip(), 200)}
    for name in list(file.settings)[:MOST_NAMES]:
        plain = name.replace("_", "")
        if name not in file.macros and not any(plain == known.replace("_", "") for known in COMMANDS):
            near = near_spellings(name, COMMANDS, 90) if name[0] != "+" else []
            near = near or [command for short, command in _SHORTENED.items() if re.fullmatch(short, name)]
            if near and near[0] not in file.settings:
                yield "check-spelling", {"command": file.spellings[name], "near": near[0]}


def _values(file: SubmitFile) -> Found:
    for resource in ("memory", "disk"):
        value = file.value(f"request_{resource}")
        if re.fullmatch(r"\d[\d.,]{0,14} ?(?:[a-z]{2,12})?", value, re.IGNORECASE) and file.request(resource) is None:
            yield f"check-{resource}-size", {"command": f"request_{resource}", "value": value}
    transfers = [name for name in ("transfer_input_files", "transfer_output_files") if file.value(name)]
    if transfers and file.value("should_transfer_files").lower() == "no":
        yield "check-transfers-off", {"command": transfers[0]}
    for command in transfers:
        entries = (entry.strip() for entry in file.value(command).split(",")[:MOST_NAMES])
        if several := next(filter(_SEVERAL_FILES.fullmatch, entries), ""):
            yield "check-no-commas", {"command": command, "name": clip(several, 120)}
    for command in _PATHS:
        if word := _FOR_A_SHELL.search(file.settings.get(command, "")):  # queue may set a macro anew
            yield "check-shell-word", {"command": command, "word": word[0]}
            break
    if file.curly_quotes:
        yield "check-curly-quotes", {}


def _words(file: SubmitFile) -> Found:
    for name, (offered, taken) in _WORDS.items():
        value = file.value(name)
        is_refused = _A_WORD.fullmatch(value) and value.lower() not in (*offered, *taken)
        if is_refused and (near_spellings(value.lower(), offered) or not _A_TEMPLATES.fullmatch(value)):
            yield "check-word", {"command": name, "value": value, "offered": offered}
    for name in ("request_cpus", "request_gpus"):
        if _A_COUNT_AND_MORE.fullmatch(value := file.value(name)):
            yield "check-word", {"command": name, "value": value, "offered": ()}
    when = file.value("when_to_transfer_output").lower()
    if when == "on_exit_or_evict" and file.value("should_transfer_files").lower() == "if_needed":
        yield "check-evict-if-needed", {}


def _has_stray_quotes(arguments: str) -> bool:
    """Inside double quotes, a quote of either kind is written twice."""
    if not arguments.startswith('"'):
        return bool(re.search(r'(?<!\\)"', arguments))
    inside = arguments[1:].replace('""', "")
    return not inside.endswith('"') or '"' in inside[:-1] or inside.count("'") % 2 == 1
