"""Reads a file that a job ad names. The path is the user's choice, so it is checked once the file is open."""

import os
import pwd
import stat
from collections.abc import Sequence
from pathlib import Path

from handlers.core.ports.pool import CUT, FileProblem, JobFile
from rules.text.plain_text import decode


def read_job_file(path: str, owner: str, folders: Sequence[Path] | None, limit: int) -> JobFile:
    def allowed(where: Path) -> bool:
        return folders is None or any(where.is_relative_to(folder.resolve()) for folder in folders)

    try:
        if not allowed(Path(path).resolve()):
            return JobFile(path, problem=FileProblem.OUT_OF_REACH)
        # O_PATH opens nothing, so a device or a FIFO is neither woken nor waited for.
        handle = os.open(path, os.O_PATH)
        try:
            opened, status = Path(f"/proc/self/fd/{handle}"), os.fstat(handle)
            if not allowed(opened.readlink()):
                return JobFile(path, problem=FileProblem.OUT_OF_REACH)
            if not stat.S_ISREG(status.st_mode):
                return JobFile(path, problem=FileProblem.NOT_REGULAR)
            if folders is not None and status.st_uid != pwd.getpwnam(owner).pw_uid:
                return JobFile(path, problem=FileProblem.NOT_THE_OWNERS)
            return JobFile(path, _both_ends(opened, status.st_size, limit), status.st_size, status.st_mtime)
        finally:
            os.close(handle)
    except FileNotFoundError:
        return JobFile(path, problem=FileProblem.MISSING)
    except KeyError:
        return JobFile(path, problem=FileProblem.UNKNOWN_OWNER)
    except (OSError, ValueError, RuntimeError) as error:
        denied = isinstance(error, PermissionError)
        return JobFile(path, problem=FileProblem.FORBIDDEN if denied else FileProblem.UNREADABLE)


def _both_ends(path: Path, size: int, limit: int) -> str:
    if limit == 0:  # only its size and time are wanted, as for a proxy, which is never opened
        return ""
    with path.open("rb") as file:
        if size <= limit:
            return decode(file.read(limit))
        start = file.read(limit // 16 * 4)  # a quarter, in whole characters of UTF-16
        file.seek(size - (limit - len(start)))
        return decode(start) + CUT + decode(file.read(limit - len(start)))
