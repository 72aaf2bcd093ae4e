"""The address or chat name of each account, from the directory's file and pattern."""

import logging
import re
import threading
from collections.abc import Iterable
from pathlib import Path

from bot.owners.table import Entry, Table, read_table
from handlers.core.sections.directory import USER
from handlers.core.settings import Settings
from rules.model.job import Account, Job
from rules.model.sorting import grouped
from rules.text.addresses import plain_address
from rules.text.documents import BadDocument
from rules.text.plain_text import is_binary
from rules.text.units import count

log = logging.getLogger(__name__)

_LARGEST_FILE = 32 * 1024**2
_MOST_LOGGED = 100


class _Index:
    def __init__(self, table: Table) -> None:
        self.entries, self.faults = table.entries, table.faults
        self.names = {_bare(account) for account in table.entries}
        pairs = ((key, account) for account, each in table.entries.items() for key in (each.address, each.chat) if key)
        self.by_key = grouped(pairs, lambda pair: pair[0])


class AddressBook:
    """Raises BadDocument if the file cannot be read at first."""

    def __init__(self, settings: Settings) -> None:
        self._settings, self._file, self._pattern = settings, settings.directory.file, settings.directory.email
        self._stamp, self._lock = _stamp(self._file), threading.Lock()
        self._index = _Index(self._read(self._file) if self._file else Table())

    @property
    def faults(self) -> list[str]:
        return self._index.faults

    @property
    def has_addresses(self) -> bool:
        return bool(self._pattern) or any(entry.address for entry in self._index.entries.values())

    def __len__(self) -> int:
        return sum(entry != Entry() for entry in self._index.entries.values())

    def refresh(self) -> None:
        with self._lock:
            if self._file and (stamp := _stamp(self._file)) != self._stamp:
                self._stamp = stamp
                try:
                    self._index = _Index(self._read(self._file))
                except BadDocument as error:
                    log.error("keeping the old directory: %s", error)

    def _read(self, path: Path) -> Table:
        try:
            with path.open("rb") as file:
                content = file.read(_LARGEST_FILE + 1)
        except OSError as error:
            raise BadDocument(f"directory.file: cannot read {path}: {error.strerror}") from error
        if not content:  # as it is for a moment while it is written anew
            raise BadDocument(f"directory.file: {path} is empty: give it at least the line account,email")
        if len(content) > _LARGEST_FILE:
            raise BadDocument(f"directory.file: {path} is over 32 MB: export only the accounts and their addresses")
        if is_binary(content):
            raise BadDocument(f"directory.file: {path} is not text: save it as CSV")
        table = read_table(content, self._settings)
        log.info("read %s from %s", count(len(table.entries), "account"), path)
        for fault in table.faults[:_MOST_LOGGED]:
            log.warning("%s: %s", path, fault)
        return table

    def entry(self, account: Account) -> Entry | None:
        """The pattern is for the pool's own accounts that the file does not name."""
        index = self._index
        if _bare(account) in index.names or "@" in account.user or account.pool not in self._settings.directory_pools:
            return index.entries.get(account)
        address = plain_address(self._pattern.replace(USER, account.user))
        return Entry(address) if address else None

    def entry_for(self, job: Job) -> Entry | None:
        """alice of another domain is someone else."""
        bare = _bare(job.account)
        return self.entry(job.account) or (self.entry(bare) if bare.owns(job) else None)

    def candidates(self, keys: Iterable[str]) -> list[Account]:
        """The accounts whose entry may hold one of these addresses, ids or names."""
        accounts, pattern = [], re.escape(self._pattern).replace(re.escape(USER), r"([\w.+-]+)")
        for key in sorted(keys):
            accounts += [account for _, account in self._index.by_key.get(key, ())]
            if self._pattern and (user := re.fullmatch(pattern, key, re.ASCII)):
                accounts += [Account(pool, user[1]) for pool in self._settings.directory_pools]
        return list(dict.fromkeys(accounts))


def _bare(account: Account) -> Account:
    return Account(account.pool, account.user.partition("@")[0])


def _stamp(path: Path | None) -> tuple[int, ...]:
    """A file that is moved into place, or made readable, keeps its time of modification."""
    try:
        return ((status := path.stat()).st_ino, status.st_size, status.st_ctime_ns) if path else ()
    except OSError:
        return ()
