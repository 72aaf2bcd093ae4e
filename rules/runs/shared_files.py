"""Jobs that write their stdout or stderr to one file."""

import posixpath
from collections.abc import Mapping

from rules.engine.rulebook import Rulebook
from rules.model.job import Job
from rules.text.units import clip

_STREAMS = {"output": "Out", "error": "Err"}
_LONGEST_NAME = 80


def shared_streams(one: Job, other: Job) -> dict[str, str]:
    """Their names, by submit command."""

    def path(job: Job, attribute: str) -> str:
        return posixpath.join(job.ad.text("Iwd"), job.ad.text(attribute))

    names = {command: one.ad.text(each) for command, each in _STREAMS.items() if path(one, each) == path(other, each)}
    # A spooled job's files are renamed when they are fetched.
    return {command: name for command, name in names.items() if name and not name.startswith(("/dev/", "_condor_"))}


def overwriting(rulebook: Rulebook, files: Mapping[str, str]) -> str:
    """A remark on files, by submit command, that several jobs write."""
    apart = {command: ".$(Process)".join(posixpath.splitext(name)) for command, name in files.items()}
    short = {command: clip(posixpath.basename(name), _LONGEST_NAME) for command, name in files.items()}
    remark = rulebook.finding("check-shared-output", files=short, apart=apart)
    return " ".join([remark.summary, *remark.advice])
