"""condorbot setup. It can be run again, and never overwrites what the operator may have edited."""

import os
import pwd
import re
import shutil
import sys
import sysconfig
from contextlib import suppress
from pathlib import Path

import click

from bot.model.command import make_ready
from bot.setup import files
from bot.setup.host import FOLDER, STATE, UNIT, USER, StepFailed, run
from bot.setup.schema import configuration_schema
from handlers.core.sections.language import LanguageSettings

_PROGRAM = Path(sysconfig.get_path("scripts")) / "condorbot"
_RIGHTS = "60-condorbot.conf"
_THROW_AWAY = ("condor_submit", "-terse", "/dev/null", "executable=/bin/true", "hold=true", "-queue", "1")
_LOCK = """\
The bot will be a queue super user, who can edit any job. HTCondor can lock each job's arguments, environment and
input, so that a stolen token cannot change what a job runs. The lock binds owners too: they would have to resubmit.
Lock them?"""


@click.command()
@click.option("--read-only", is_flag=True, help="Give the bot no right to change jobs.")
@click.option(
    "--lock-arguments/--no-lock-arguments",
    "lock",
    default=None,
    help="Whether nobody, not even its owner, may edit a job's arguments, environment and input. Asked if left out.",
)
@click.option("--collector", metavar="HOST", default="", help="By default that of this host's HTCondor.")
@click.option("--container", is_flag=True, help=f"Write {FOLDER} alone, for a bot that runs in a container.")
def setup(read_only: bool, lock: bool | None, collector: str, container: bool) -> None:
    """Make this host ready for the service: its user, files, systemd unit and HTCondor rights."""
    if os.geteuid() != 0:
        raise click.ClickException(f"setup needs root. The files that it starts from are in {files.DEPLOY}")
    if container and not collector:
        raise click.UsageError("a container has no HTCondor configuration, so --container needs --collector")
    try:
        left = _set_up(read_only, lock, collector, container)
    except (StepFailed, OSError) as error:
        raise click.ClickException(f"{error}. Mend that, and run setup again.") from error
    steps = [
        *left,
        f"Put the chat's tokens in {FOLDER}/environment, and name your staff and channels in {FOLDER}/condorbot.yaml.",
        *([] if container else [f"Check: {_PROGRAM} --as-service doctor", "Start: systemctl enable --now condorbot"]),
    ]
    click.echo("\n".join(["", "What is left:", *(f"{number}. {step}" for number, step in enumerate(steps, 1))]))


def _set_up(read_only: bool, lock: bool | None, collector: str, container: bool) -> list[str]:
    """Returns the steps that cannot be done on this host."""
    schedd = "" if container else _local_schedd()
    rights = (_configuration_folder() if schedd else FOLDER) / _RIGHTS
    if not read_only and lock is None and not rights.exists():
        if not sys.stdin.isatty():
            raise click.UsageError(f"{_LOCK} Answer with --lock-arguments or --no-lock-arguments.")
        lock = click.confirm(_LOCK, default=None)

    _add_user()
    _make_folder(FOLDER, 0o750, "root")
    _make_folder(FOLDER / "tokens.d", 0o700, USER)
    _write(
        FOLDER / "condorbot.yaml", files.configuration(schedd=schedd, collector=collector, read_only=read_only), 0o640
    )
    _write(FOLDER / "environment", files.environment(os.environ.get("CONDOR_CONFIG", "")), 0o640)
    (FOLDER / "condorbot.schema.json").unlink(missing_ok=True)  # it follows the installed version
    _write(FOLDER / "condorbot.schema.json", configuration_schema())
    if not container:
        _make_folder(STATE, 0o700, USER)
        _write(UNIT, files.unit(_PROGRAM))

    left = []
    if not read_only:
        _write(rights, files.htcondor_rights(lock_arguments=bool(lock)))
        left += _make_super_user(schedd) if schedd else []
        left.append(f"Give the bot its rights on any {'other ' * bool(schedd)}access point, with a copy of {rights}.")
    if not any((FOLDER / "tokens.d").iterdir()):
        left += _make_token(read_only, container)
    return left if container else [*left, *_fetch_model()]


def _fetch_model() -> list[str]:
    try:
        click.echo(make_ready(LanguageSettings()))
    except click.ClickException as error:
        return [f"For better understanding, run {_PROGRAM} model fetch once this is mended: {error.message}"]
    return []


def _local_schedd() -> str:
    """The name of the one that runs here. Empty if this host is no access point."""
    with suppress(StepFailed, OSError):
        ad = Path(run("condor_config_val", "SCHEDD_DAEMON_AD_FILE")).read_text(errors="replace")
        if name := re.search(r'^Name = "(.+)"$', ad, re.MULTILINE):
            return name[1]
    return ""


def _configuration_folder() -> Path:
    """The last of them, since what is read last counts."""
    return Path(run("condor_config_val", "LOCAL_CONFIG_DIR").replace(",", " ").split()[-1])


def _add_user() -> None:
    try:
        pwd.getpwnam(USER)
    except KeyError:
        run("useradd", "--system", "--user-group", "--home-dir", str(STATE), USER)
        click.echo(f"Added the user {USER}")


def _make_folder(folder: Path, mode: int, owner: str) -> None:
    if not folder.is_dir() or not any(folder.iterdir()):  # a container's mount is there already, and empty
        folder.mkdir(exist_ok=True)
        folder.chmod(mode)
        shutil.chown(folder, owner, pwd.getpwnam(USER).pw_gid)


def _write(path: Path, text: str, mode: int = 0o644, owner: str = "root") -> None:
    if path.exists():
        click.echo(f"Kept {path}" + " as you have it" * (path.read_bytes() != text.encode()))
        return
    path.touch(0o600, exist_ok=False)
    path.write_text(text, encoding="utf-8")
    shutil.chown(path, owner, pwd.getpwnam(USER).pw_gid if mode == 0o640 else None)
    path.chmod(mode)
    click.echo(f"Wrote {path}")


def _make_super_user(schedd: str) -> list[str]:
    """A super user counts as one only once it has a user record, and only a job makes that."""
    try:
        run("condor_reconfig", "-schedd")
        run("condor_rm", run(*_THROW_AWAY, user=USER).split()[0], user=USER)
    except StepFailed as error:
        click.echo(f"Could not make {USER} a queue super user. {error}")
        return [f"Run condor_reconfig. Then, as {USER}, submit any job that {schedd} accepts, and remove it."]
    click.echo(f"Made {USER} a queue super user of {schedd}")
    return []


def _make_token(read_only: bool, container: bool) -> list[str]:
    rights, path = ("-authz", "READ", *(() if read_only else ("-authz", "WRITE"))), FOLDER / "tokens.d/pool"
    if not container:
        try:
            identity = f"{USER}@{run('condor_config_val', 'UID_DOMAIN')}"
            _write(path, run("condor_token_create", "-identity", identity, *rights) + "\n", 0o600, USER)
        except StepFailed as error:
            click.echo(f"Could not make the bot's token here. {error}")
        else:
            return []
    return [
        "On a host that has the pool's signing key, make the bot's token:\n"
        f'     condor_token_create -identity "{USER}@$(condor_config_val UID_DOMAIN)" {" ".join(rights)} > token\n'
        f"   Bring it here, and put it in place:\n     install -m 600 -o {pwd.getpwnam(USER).pw_uid} token {path}"
    ]
