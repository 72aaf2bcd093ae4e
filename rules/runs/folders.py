"""The folders that a job's script makes, which HTCondor does not bring back unless it is told to."""

import re

_MADE = re.compile(
    r"""(?:\bmkdir(?: +-\w+)* +["']?|\b(?:makedirs|mkdir|dir\.create)\(["'])(?:\./)?(\w[\w.-]{0,80})(?=[/\s"';]|$)"""
)
_PUTS_AWAY = re.compile(r"\b(?:rm|rmdir|rmtree|tar|zip|make_archive|xrdcp|gfal-copy|rsync|cp -[a-zA-Z]*[rRa])\b")


def folders_left(script: str) -> list[str]:
    """Those with a plain name in the job's own folder, which the script does not pack, copy or delete."""
    lines = [line for line in script.splitlines() if not line.lstrip().startswith("#")]
    put_away = {word for line in lines if _PUTS_AWAY.search(line) for word in re.findall(r"\w[\w.-]*", line)}
    made = (name for line in lines for name in _MADE.findall(line))
    return [name for name in dict.fromkeys(made) if name not in put_away and not name.isdigit()]
