"""Tasks for `doctor`. They change nothing."""

import base64
import json
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import htcondor2

from bot.pool.credentials import Token, WriteAccess
from bot.pool.daemons import Daemons
from bot.pool.live import client
from bot.pool.tasks import reading, trying
from rules.model.edits import EDITABLE
from rules.model.job import Schedd, literal
from rules.policy.clauses import CONFIG_PREFIX, Policy, site_policies


def write_access(daemons: Daemons, schedd: Schedd) -> WriteAccess:
    """Reads need no authentication, so only a ping at WRITE level shows whether the credentials work."""
    try:
        identity = htcondor2.ping(schedd.address, "WRITE").get("MyRemoteUserName", "")
    except htcondor2.HTCondorException as error:
        return WriteAccess(problem=" ".join(str(error).split()))
    if identity.endswith("@unmapped") or not identity:
        return WriteAccess(problem="it does not know who I am")
    config = daemons.config(schedd.address, "QUEUE_SUPER_USERS|UID_DOMAIN")
    names = config.get("QUEUE_SUPER_USERS", "").replace(",", " ").split()
    super_users = {name if "@" in name else f"{name}@{config.get('UID_DOMAIN')}" for name in [*names, "condor"]}
    try:
        has_record = bool(client(schedd).queryUserAds(f"User == {literal(identity)}", ["User"]))
    except htcondor2.HTCondorException:
        has_record = True  # too old a schedd to have or need user records
    return WriteAccess(identity, "", identity in super_users, has_record)


def users(daemons: Daemons, schedd: Schedd) -> set[str]:
    """Everyone who has submitted a job there, in each spelling that `accounts` may use."""
    try:
        records = client(schedd).queryUserAds("true", ["User"])
    except htcondor2.HTCondorException:  # too old a schedd to have user records
        records = daemons.queue(schedd, "true", ["User"]) + daemons.history(schedd, "true", ["User"], 10_000, "")
    names, domain = {str(each.get("User")) for each in records}, reading.with_domain(daemons, schedd).domain
    return names | {name.removesuffix(f"@{domain}") for name in names}


def policies(daemons: Daemons, schedd: Schedd) -> list[Policy]:
    return site_policies(daemons.config(schedd.address, f"{CONFIG_PREFIX}.*"))


def beyond_judgement(daemons: Daemons, schedd: Schedd) -> list[str]:
    return list(trying.site_rules(daemons, schedd).beyond_judgement(EDITABLE))


def tokens(daemons: Daemons) -> list[Token]:
    """The bot's own IDTOKENS. Nothing but their expiry leaves this function."""
    folder = Path(htcondor2.param.get("SEC_TOKEN_DIRECTORY") or Path.home() / ".condor/tokens.d")
    try:
        paths = sorted(path for path in folder.iterdir() if not path.name.startswith("."))
    except FileNotFoundError:
        paths = []
    except OSError as error:
        return [Token(str(folder), problem=f"cannot be read: {error.strerror}")]
    return [token for path in paths for token in _tokens_in(path)] or [Token(str(folder), is_missing=True)]


def _tokens_in(path: Path) -> Iterator[Token]:
    try:
        lines, status = path.read_text(errors="replace").splitlines(), path.stat()
    except IsADirectoryError:
        return
    except OSError as error:
        yield Token(str(path), problem=f"cannot be read: {error.strerror}")
        return
    if status.st_mode & 0o077 or status.st_uid != os.getuid():
        yield Token(str(path), problem="is ignored by HTCondor, as it is not this user's alone")
        return
    for line in lines:
        with suppress(ValueError, IndexError, AttributeError):
            claims = json.loads(base64.urlsafe_b64decode(line.split(".")[1] + "=="))
            yield Token(str(path), claims.get("exp"))
