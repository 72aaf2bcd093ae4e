"""Where the service lives on a host, and how a command is run as it."""

import os
import pwd
import subprocess
import sys
from pathlib import Path
from typing import NoReturn

import click

USER = "condorbot"
FOLDER = Path("/etc/condorbot")
STATE = Path("/var/lib/condorbot")
UNIT = Path("/etc/systemd/system/condorbot.service")
_PATH = "/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"  # as systemd sets it


class StepFailed(Exception):
    pass


def run(*command: str, user: str | None = None) -> str:
    """Its output. Raises StepFailed with the program's own words."""
    group, others = (pwd.getpwnam(user).pw_gid, list[int]()) if user else (None, None)
    try:
        done = subprocess.run(
            command, capture_output=True, text=True, cwd="/", timeout=120, user=user, group=group, extra_groups=others
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        raise StepFailed(f"{command[0]}: {getattr(error, 'strerror', 'it did not finish')}") from error
    if done.returncode:
        raise StepFailed(f"{command[0]}: {' '.join((done.stderr or done.stdout).split())}")
    return done.stdout.strip()


def variables_in(text: str) -> dict[str, str]:
    """NAME=VALUE lines. As for systemd, $ and & mean nothing in a value, and quotes around it are dropped."""
    lines = (line.strip().partition("=") for line in text.splitlines())
    pairs = ((name.strip(), value.strip()) for name, equals, value in lines if equals and name[:1] not in "#;")
    return {name: value[1:-1] if value[:1] + value[1:][-1:] in ('""', "''") else value for name, value in pairs}


def run_as_service(arguments: list[str]) -> NoReturn:
    """Starts condorbot again as the service's user, with the service's variables and no others."""
    try:
        user = pwd.getpwnam(USER)
        variables = variables_in((FOLDER / "environment").read_text(errors="replace"))
        if os.getuid() != user.pw_uid:
            os.initgroups(USER, user.pw_gid)
            os.setgid(user.pw_gid)
            os.setuid(user.pw_uid)
    except (KeyError, FileNotFoundError):
        raise click.ClickException("the service is not set up here: run condorbot setup first") from None
    except PermissionError:
        raise click.ClickException("--as-service needs root") from None
    os.chdir("/")
    os.umask(0o077)
    environment = {"PATH": _PATH, "HOME": user.pw_dir, "USER": USER, "LOGNAME": USER, **variables}
    try:
        os.execve(sys.executable, [sys.executable, "-P", "-m", "bot", *arguments], environment)
    except OSError as error:
        raise click.ClickException(
            f"the user {USER} cannot run {os.path.realpath(sys.executable)}: {error.strerror}. "
            "Install with a Python that every user can read, such as the system's."
        ) from error
