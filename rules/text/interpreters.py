"""The programs that run scripts, by their own names and by the names of their scripts."""

import re

_BY_SUFFIX = {"py": "python3", "r": "Rscript", "pl": "perl", "jl": "julia", "rb": "ruby", "sh": "bash"}
_INTERPRETER = re.compile(r"python[\d.]{0,6}|Rscript|perl|julia|ruby|bash|sh")
_SHELLS = ("bash", "sh")


def interpreter_of(script: str) -> str:
    """Or "", if its name does not tell."""
    stem, _, suffix = script.rpartition(".")
    return _BY_SUFFIX.get(suffix.lower(), "") if stem else ""


def first_line(script: str) -> str:
    """The #! line that suits its name, or ""."""
    name = interpreter_of(script)
    return name and (f"#!/bin/{name}" if name in _SHELLS else f"#!/usr/bin/env {name}")


def usual_path(name: str) -> str:
    """Where Linux keeps an interpreter, or "" if this is not the bare name of one. Many systems have no `python`."""
    if not _INTERPRETER.fullmatch(name):
        return ""
    return f"/bin/{name}" if name in _SHELLS else f"/usr/bin/{'python3' if name == 'python' else name}"


def sample_script(interpreter: str) -> str:
    suffix = next((suffix for suffix, name in _BY_SUFFIX.items() if name[:4] == interpreter[:4]), "sh")
    return f"script.{'R' if suffix == 'r' else suffix}"
