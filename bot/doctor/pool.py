"""Checks of the collectors, the schedds and the bot's HTCondor credentials."""

import os
import shutil
import time
from collections.abc import Iterator
from contextlib import closing

from bot.doctor.limits import account_checks, limit_checks
from bot.front_end import Check
from bot.pool.credentials import Token, WriteAccess
from bot.pool.remote import checking, reading
from bot.pool.schedds import Schedds
from bot.pool.workers import Lane, Workers
from handlers.core.ports.pool import PoolError, Selection
from handlers.core.settings import PoolSettings, Settings
from rules.expr.shell import condor
from rules.model.job import JobId, Schedd
from rules.text.units import DAY, count, duration, listing

_TOKEN_WARNING = 14 * DAY
_NEW_TOKEN = (
    "On the schedd's host, as root: condor_token_create -identity condorbot@UID_DOMAIN -authz READ -authz WRITE. "
    "Put its output in a file that only the bot can read, in the bot's SEC_TOKEN_DIRECTORY."
)


def pool_checks(settings: Settings) -> Iterator[Check]:
    with closing(Workers(settings.workers, os.environ)) as workers:
        schedds = Schedds(settings, workers)
        directory = schedds.directory()
        for pool in settings.pools:
            own = [schedd for schedd in directory.schedds if schedd.pool == pool.name]
            reason = next((gap.reason for gap in directory.gaps if gap.pool == pool.name), "")
            yield from _collector_checks(pool, own, reason)
            for schedd in own:
                yield from _schedd_checks(schedds, schedd)
            yield from limit_checks(schedds, pool, own)
            yield from account_checks(schedds, pool, own)
        yield from map(_token_check, workers.run(Lane("files", settings.deadlines.listing), checking.tokens))
    if path := shutil.which("condor_tail"):
        yield Check("condor_tail", "ok", path)
    else:
        yield Check(
            "condor_tail",
            "warning",
            "not on PATH, so tail cannot show a running job",
            "Install HTCondor's own package.",
        )


def _collector_checks(pool: PoolSettings, schedds: list[Schedd], reason: str) -> Iterator[Check]:
    subject, names = f"pool {pool.name}", [schedd.name for schedd in schedds]
    if reason:
        yield Check(
            subject,
            "failed",
            f"its collector {reason}",
            "Check the collector's address, and that condor_status works from here.",
        )
        return
    if not schedds:
        yield Check(
            subject,
            "failed",
            "its collector lists no schedd",
            "Wait a few minutes if it has just restarted; check this pool's schedds key.",
        )
        return
    yield Check(subject, "ok", f"{count(len(names), 'schedd')}: {listing(names)}")
    for key, named in (
        ("schedds", pool.schedds),
        ("trusted_schedds", pool.trusted_schedds),
        ("readable_paths", pool.readable_paths),
    ):
        for name in sorted(set(named) - {*names, "all"}):
            yield Check(
                subject,
                "warning",
                f"{key} names {name}, which the collector does not list",
                f"Use a full name: {listing(names, last='or')}.",
            )
    if not pool.trusted_schedds and not pool.ce:
        yield Check(
            subject,
            "warning",
            "no schedd is trusted, so nobody can link an account",
            "Set trusted_schedds to those that only your staff run, or to all.",
        )
    if not pool.readable_paths and not pool.ce:
        yield Check(subject, "ok", "readable_paths is not set, so a failed job gets only its exit code")
    for folder in {folder for folders in pool.readable_paths.values() for folder in folders}:
        if not os.access(folder, os.X_OK):
            yield Check(
                subject, "warning", f"I cannot enter {folder}", "Mount it here, or take it out of readable_paths."
            )


def _schedd_checks(schedds: Schedds, schedd: Schedd) -> Iterator[Check]:
    deadline = schedds.deadlines.listing
    try:
        schedds.read(schedd, deadline, reading.queue, Selection(ids=[JobId(1, 0)]), (), 1)
        access = schedds.read(schedd, deadline, checking.write_access)
    except PoolError as error:
        yield Check(schedd.name, "failed", f"it {error}", f"Check that this works from here: {condor('q', schedd)}")
        return
    yield _write_check(schedd, access, read_only=schedds.settings.actions.read_only)
    try:
        policies = schedds.read(schedd, deadline, checking.policies)
        yield Check(
            schedd.name,
            "ok",
            f"its policy can be read: {listing([policy.name for policy in policies]) or 'it has none'}",
        )
        for rule in schedds.read(schedd, deadline, checking.beyond_judgement):
            mend = "Bar a person by user@domain, or revoke their link. Cap an edit under actions."
            yield Check(schedd.name, "warning", f"I cannot judge a rule. {rule}", mend)
    except PoolError as error:
        yield Check(
            schedd.name,
            "warning",
            f"it {error}, so alerts use the site profile's limits, and only staff can change jobs there",
            "Allow the bot's host in the schedd's ALLOW_READ.",
        )


def _write_check(schedd: Schedd, access: WriteAccess, *, read_only: bool) -> Check:
    if read_only:
        return Check(schedd.name, "ok", "its queue can be read; changes are turned off")
    if access.problem:
        return Check(schedd.name, "failed", f"reads work, but a change would be refused: {access.problem}", _NEW_TOKEN)
    if not access.super_user:
        mend = f"Add {access.identity} to the schedd's QUEUE_SUPER_USERS, and run condor_reconfig."
        return Check(schedd.name, "failed", f"{access.identity} is no queue super user there", mend)
    if not access.has_record:
        submit = condor("submit", schedd, "/dev/null", "executable=/bin/true", "hold=true", "-queue", "1")
        mend = f"As that user, submit one job there and remove it: {submit}"
        return Check(
            schedd.name, "failed", f"{access.identity} has no user record, so it does not count as a super user", mend
        )
    return Check(schedd.name, "ok", f"reads work, and changes are allowed as {access.identity}")


def _token_check(token: Token) -> Check:
    if token.is_missing:
        return Check("HTCondor token", "warning", f"there is no token in {token.file}", _NEW_TOKEN)
    if token.problem:  # no failure by itself: the schedds' own checks say whether another credential serves
        mend = "Make the bot's Unix user the owner of the token folder, with mode 700, and of its files, with mode 600."
        return Check("HTCondor token", "warning", f"{token.file} {token.problem}", mend)
    if token.expires is None:
        return Check("HTCondor token", "ok", f"{token.file} does not expire")
    left = token.expires - time.time()
    if left <= 0:
        return Check("HTCondor token", "failed", f"{token.file} expired {duration(-left)} ago", _NEW_TOKEN)
    finding = f"{token.file} expires in {duration(left)}"
    return (
        Check("HTCondor token", "ok", finding)
        if left > _TOKEN_WARNING
        else Check("HTCondor token", "warning", finding, _NEW_TOKEN)
    )
