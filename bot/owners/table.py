"""Reads the directory's CSV file, as a directory exports it or a spreadsheet saves it."""

import csv
import io
import itertools
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from bot.chat.roster import name_key
from handlers.core.settings import Settings
from rules.model.job import Account
from rules.text.addresses import plain_address
from rules.text.plain_text import decode, normalise
from rules.text.units import clip

# The likeliest first, since "username" beside "account" is not the account.
_ACCOUNT_HEADS = ("account", "unix", "login", "owner", "samaccount", "user", "uid")
_ADDRESS_HEADS = ("email", "mail", "address")
_CHAT_HEAD = re.compile(r"(?:chat|slack|mattermost)(?:user|member|display)?(?:id|handle)?|handle")
_HEAD_FILLER = re.compile(r"[\W_]|name|address(?<=.{8})|htcondor|condor|primary", re.IGNORECASE)
_ACCOUNT = re.compile(r"([\w.-]+/)?[\w.+-]+(@[\w.-]+)?", re.ASCII)
_CHAT_ID = re.compile(r"(slack|mattermost): ?(\w+)", re.IGNORECASE)
_NAME = re.compile(r"@?(\w[\w .'()-]*)")
_WRAPPED_ADDRESS = re.compile(r"(?i:mailto:|smtp:)(.*)|[^<>@]*<(.*)>")
_EMPTY = ("", "-", "n/a", "#n/a", "na", "null")
_LEAVE_ALONE = "none"
_MOST_TITLE_ROWS = 10


@dataclass(frozen=True)
class Entry:
    """With neither, its account reaches nobody, not by the pattern either."""

    address: str = ""
    chat: str = ""  # an id, or a name after an @


@dataclass
class Table:
    entries: dict[Account, Entry] = field(default_factory=dict)
    faults: list[str] = field(default_factory=list)


class _BadRow(Exception):
    pass


def read_table(content: bytes, settings: Settings) -> Table:
    table, first_line = Table(), dict[Account, int]()
    rows = list(_rows(content, table.faults))
    header = _header(rows)
    for line, cells in rows[header[0] + 1 :] if header else rows:
        if header and cells == rows[header[0]][1]:  # exports that were joined
            continue
        if header:
            name, *contacts = (cells[column] if column < len(cells) else "" for column in header[1])
        else:  # a third column may be a person's real name, which must not be taken for a chat name
            name, *contacts = (cell for n, cell in enumerate(cells) if n == 0 or len(cells) == 2 or _is_contact(cell))
        accounts, entry = [], Entry()
        try:
            accounts = _accounts(name, settings)
            if not header and "@" in name and contacts and not any(map(_is_contact, contacts)):
                accounts = []
                raise _BadRow("which is the account? Begin the file with a line such as email,account")
            if not (given := [cell for cell in contacts if cell.lower() not in _EMPTY]):
                table.faults.append(f"line {line}: {name} has no address or chat name")
                continue
            entry = _entry(given, contacts[0] if header and header[2] else "")
        except _BadRow as error:
            table.faults.append(f"line {line}: {error}")
        for account in accounts:
            if (known := table.entries.setdefault(account, entry)) != entry:
                table.entries[account] = merged = _merged(known, entry)
                if merged == Entry():
                    fault = f"line {line}: {name} is also on line {first_line[account]}, so it reaches nobody"
                    table.faults += [fault] * (account == accounts[0])
            first_line.setdefault(account, line)
    return table


def _rows(content: bytes, faults: list[str]) -> Iterator[tuple[int, list[str]]]:
    """With their line numbers, less blank rows and comments. A stray quote costs only its own line."""
    lines = list(io.StringIO(decode(content).removeprefix("\ufeff"), newline=None))
    delimiter = max(",;\t|", key=lambda each: sum(each in line for line in lines))
    start = 0
    while start < len(lines):
        reader = csv.reader(
            map(lines.__getitem__, range(start, len(lines))), delimiter=delimiter, skipinitialspace=True
        )
        try:
            cells = next(reader)
            if reader.line_num > 1:  # a cell with line breaks, or a quote that is never closed
                next(csv.reader(lines[start : start + reader.line_num], reader.dialect, strict=True))
        except csv.Error:
            faults.append(f"line {start + 1}: a quote is not closed")
            start += 1
            continue
        # A spreadsheet needs a ' or ="…" around what would be a formula, such as @alice.
        cells = [re.sub(r"^'(.*?)'?$|^=\"(.*)\"$", r"\1\2", normalise(cell).strip()) for cell in cells]
        if any(cells) and not lines[start].lower().startswith("sep=") and not _is_comment(cells, start):
            yield start + 1, cells
        start += reader.line_num


def _is_comment(cells: Sequence[str], index: int) -> bool:
    return cells[0].startswith("#") and not (index < _MOST_TITLE_ROWS and len(cells) > 1 and _header([(0, cells)]))


def _header(rows: Sequence[tuple[int, Sequence[str]]]) -> tuple[int, list[int], bool] | None:
    """Its place among the rows; the columns of the account and of its contacts; whether the first is for addresses."""
    for place, (_, cells) in enumerate(rows[:_MOST_TITLE_ROWS]):
        if any(map(_is_contact, cells)) and sum(map(bool, cells)) > 1:
            return None
        heads = [_HEAD_FILLER.sub("", cell).lower() for cell in cells]
        address = [heads.index(head) for head in _ADDRESS_HEADS if head in heads][:1]
        contacts = address + [n for n, head in enumerate(heads) if _CHAT_HEAD.fullmatch(head)]
        others = [n for n, cell in enumerate(cells) if cell and n not in contacts]
        named = (
            n for head in _ACCOUNT_HEADS for n in others if heads[n].removesuffix("id") == head or heads[n] == head
        )
        if contacts and others:
            return place, [next(itertools.chain(named, others)), *contacts], bool(address)
    return None


def _is_contact(cell: str) -> bool:
    return "@" in cell or cell.lower() == _LEAVE_ALONE or bool(_CHAT_ID.fullmatch(cell))


def _accounts(name: str, settings: Settings) -> list[Account]:
    if not _ACCOUNT.fullmatch(name):
        raise _BadRow(f"{clip(name, 60)!r} is no account" if name else "the account is missing")
    pool, _, user = name.rpartition("/")
    if pool and pool not in (each.name for each in settings.pools):
        raise _BadRow(f"no pool is called {pool}")
    return [Account(each, user) for each in ([pool] if pool else settings.directory_pools)]


def _entry(cells: Sequence[str], under_address: str) -> Entry:
    """Of several addresses or names, the first counts."""
    entry = Entry()
    for cell in reversed(cells):
        if cell.lower() == _LEAVE_ALONE:
            return Entry()
        if chat_id := _CHAT_ID.fullmatch(cell):
            entry = replace(entry, chat=f"{chat_id[1].lower()}:{chat_id[2]}")
        elif "@" in cell[1:] or (cell == under_address and not cell.startswith("@")):
            wrapped = _WRAPPED_ADDRESS.fullmatch(cell)
            if not (address := plain_address((wrapped[1] or wrapped[2] or "") if wrapped else cell)):
                raise _BadRow(f"{clip(cell, 60)!r} is no address")
            entry = replace(entry, address=address)
        elif name := _NAME.fullmatch(cell):
            entry = replace(entry, chat=name_key(name[1]))
        else:
            raise _BadRow(f"{clip(cell, 60)!r} is no address or chat name")
    return entry


def _merged(one: Entry, other: Entry) -> Entry:
    """One row may give the address and another the chat name. Rows that disagree give nothing."""
    addresses, chats = {one.address, other.address} - {""}, {one.chat, other.chat} - {""}
    if Entry() in (one, other) or len(addresses) > 1 or len(chats) > 1:
        return Entry()
    return Entry("".join(addresses), "".join(chats))
