"""Mistakes in how a submit file names its program, its script and their input."""

import posixpath
import re
from collections.abc import Mapping

from rules.engine.wording import Command
from rules.paste.submit_file import SubmitFile
from rules.paste.submit_syntax import Found
from rules.text.interpreters import interpreter_of, sample_script, usual_path
from rules.text.units import clip

_ON_A_DRIVE = re.compile(r"(?<!\w)[A-Za-z]:\\[^,]{0,200}")
_FOR_WINDOWS = re.compile(r"(?i)windows|winnt|\.(?:exe|bat|cmd|ps1)\b")


def program_mistakes(file: SubmitFile) -> Found:
    if line := list(_executable_line(file)):
        yield from line
    elif (script := unsent_script(file)) and file.value("should_transfer_files").lower() == "yes":
        yield "check-script-not-sent", {"script": script}
    is_for_windows = _ON_A_DRIVE.match(file.value("executable")) or any(
        map(_FOR_WINDOWS.search, file.settings.values())
    )
    if (path := _ON_A_DRIVE.search(file.value("transfer_input_files"))) and not is_for_windows:
        yield "check-windows-path", {"path": path[0].strip()}


def unsent_script(file: SubmitFile) -> str:
    """The script that its interpreter is to run in the job's own folder, if no input can be it or hold it."""
    script, inputs = next(iter(_arguments(file)), ""), file.value("transfer_input_files")
    is_run = usual_path(posixpath.basename(file.value("executable"))) and interpreter_of(script)
    may_be_sent = script in inputs or re.search(r"\$|/\s*(?:,|$)", inputs) or "include" in file.not_checked
    stays_here = file.value("should_transfer_files").lower() == "no" or _universe(file) in ("local", "scheduler")
    is_plain = re.fullmatch(r"\w[\w.+-]{0,100}", script) and not _is_wrapped(file)
    return script if is_run and is_plain and file.queues and not (may_be_sent or stays_here) else ""


def _executable_line(file: SubmitFile) -> Found:
    """A path may have spaces, so only what follows an interpreter or a script is taken for arguments."""
    name, *words = file.value("executable").partition(" #")[0].split() or [""]
    given = [*words, *_arguments(file)]
    if usual_path(name) and not _is_wrapped(file):
        placeholder = "" if given else sample_script(name)
        lines = _for_an_interpreter(file, usual_path(name), given or [placeholder], restates=bool(words or placeholder))
        yield "check-bare-interpreter", {"name": name, "placeholder": placeholder, "settings": _settings(lines)}
    elif words and name.startswith("/") and usual_path(posixpath.basename(name)):
        yield "check-executable-arguments", {"settings": _settings(_for_an_interpreter(file, name, given))}
    elif words and interpreter_of(name):
        yield "check-executable-arguments", {"settings": _settings({"executable": name, "arguments": " ".join(given)})}


def _for_an_interpreter(file: SubmitFile, path: str, words: list[str], *, restates: bool = True) -> dict[str, str]:
    lines = {"executable": path, "transfer_executable": "false", **({"arguments": " ".join(words)} if restates else {})}
    script = next(filter(interpreter_of, words), "")
    is_settled = file.value("transfer_input_files") or file.value("should_transfer_files").lower() == "no"
    if script and "/" not in script and not is_settled:  # a file in another folder would arrive without its path
        lines["transfer_input_files"] = script
    return lines


def _is_wrapped(file: SubmitFile) -> bool:
    """A container's runtime does search a PATH, and a site's wrapper may start one for an attribute of its own."""
    has_an_image = any("image" in setting or "container" in setting for setting in file.settings)
    return has_an_image or _universe(file) in ("docker", "container", "grid")


def _universe(file: SubmitFile) -> str:
    return file.value("universe").lower()


def _arguments(file: SubmitFile) -> list[str]:
    return file.value("arguments").strip('"').split()


def _settings(lines: Mapping[str, str]) -> list[Command]:
    return [Command(clip(f"{command} = {value}", 200)) for command, value in lines.items()]
