"""Someone whom only the directory names can read and change nothing that another member could not."""

import re
from contextlib import closing

import pytest
import sqlalchemy as sa

from bot.store.database import Database, metadata
from handlers.app.registry import COMMANDS
from rules.text.units import DAY, HOUR, MINUTE
from tests.alerts.world import OUT_OF_MEMORY
from tests.kit.reuse import sqlite_url
from tests.reach.site import DIRECTORY, Site
from tests.reach.test_warnings import BY_POLICY, NEAR

CANARY = "canary"
PRIVATE = {
    "Args": "--key canary",
    "Environment": "KEY=canary",
    "Out": "out",
    "Err": "err",
    "UserLog": "/home/alice/log",
}
# What is theirs alone, or says only that they asked.
OWN_TABLES = re.compile(
    r"buttons|turns|topics|conversations|deliver|request|link_(claims|invit)|alert_pref|watches|audit|support_|outbox|direct_"
)


class Watched(Site):
    """It notes each file that is opened, and each change."""

    def restart(self, **settings):
        super().restart(**settings)
        self.touched, read_file = [], type(self.pool).read_file

        def spy(path, owner, folders, limit):
            self.touched += [path] * bool(limit)
            return read_file(self.pool, path, owner, folders, limit)

        self.pool.read_file = spy
        self.pool.tail = self.pool.edit = self.pool.act = lambda *what, **_: self.touched.append(what) or ""

    def shared_rows(self):
        with closing(Database(self._url)) as database:
            tables = [table for table in metadata.sorted_tables if not OWN_TABLES.search(table.name)]
            return {table.name: database.rows(sa.select(table)) for table in tables if "history" not in table.name}


@pytest.fixture
def site(request, smtp, tmp_path):
    settings = {"pools": {"trusted_schedds": "all", "readable_paths": "/"}, "requests_per_minute": 100_000}
    with closing(Watched(sqlite_url(tmp_path / "bot.db"), smtp, **settings | request.param)) as site:
        proxy = {"x509userproxy": "/home/alice/x509", "x509UserProxyExpiration": int(site.clock.now + HOUR)}
        for owner, first in (("alice", 7001), ("bob", 8001)):  # bob gets mail
            site.put(f"{first}.0", 5, owner, **OUT_OF_MEMORY, **PRIVATE)
            site.put(f"{first + 1}.0", 2, owner, since=NEAR, **PRIVATE, **proxy)
            failed = "Failed to execute '/bin/a' with arguments canary: (errno=2: 'No such file or directory')"
            site.put(f"{first + 2}.0", 5, owner, since=6 * DAY, HoldReasonCode=6, HoldReason=failed, **PRIVATE)
            site.put(f"{first + 3}.0", 2, owner, since=2 * DAY, **PRIVATE)
            site.end(f"{first + 3}.0", 3, **BY_POLICY)
            site.put(f"{first + 4}.0", 2, owner, **PRIVATE)
            site.end(f"{first + 4}.0", ExitCode=1)
        yield site


def everything_said(site):
    """Every command, of their own jobs and of each by id, and every button that any answer or warning leads to."""
    warnings = site.sweep(MINUTE)
    before, said, waiting, pressed = site.shared_rows(), [], [*warnings], set()
    questions = ["set 7001.0 memory 4GB", "condor_release 7001.0", "condor_qedit 7001.0 RequestMemory 4000"]
    questions += ["show 7001.0 Args", "show 7001.0 Environment", "compare 7005.0 7002.0", "remove all my jobs"]
    for command in COMMANDS:
        for name in command.names[:1]:
            questions += [f"{name} {jobs}" for jobs in ("", "my jobs", "7001.0", "7002.0", "7003", "7005.0")]
        questions.append(re.sub(r"1234", "7001", command.example))
    for question in filter(None, questions):
        waiting += site.bot.ask(question).all
    while waiting:
        said.append((sent := waiting.pop()).text)
        for button in sent.message.all_buttons:
            if (
                key := (button.action, str(button.data))
            ) not in pressed and button.action != "forget":  # it ends the others
                pressed.add(key)
                values = {field.name: field.default or "words" for field in button.form.fields} if button.form else {}
                waiting += site.bot.press(button, **values).all
    assert not [words for words in said if re.search("went wrong on my side|do not know that button", words)]
    said += [mail.get_content() + mail["Subject"] for mail in site.smtp.mails]
    assert [name for name, rows in site.shared_rows().items() if rows != before[name]] == []
    assert site.touched == []
    return "\n".join(said), {action for action, _ in pressed}


@pytest.mark.parametrize("site", [{}], indirect=True)
def test_no_command_or_button_reads_or_changes_more_than_a_member_may(site):
    assert "7001" in site.bot.ask("why are my jobs held").text
    said, actions = everything_said(site)
    assert CANARY not in said
    assert {"proxy-renewed", "preview", "link"} <= actions and "confirm" not in actions
    assert "8002.0" in said


@pytest.mark.parametrize("site", [{"visibility": "linked"}, {"visibility": "owner"}], indirect=True)
def test_where_members_see_nothing_a_warning_tells_nothing(site):
    told = site.told(MINUTE)
    site.end("7002.0")
    site.pool.jobs.pop("7001.0")
    site.sweep(5 * MINUTE)
    assert len(told) == 2 and all("need attention" in words for _, words in told)
    assert not re.search(
        r"[78]00\d|memory|proxy|limit ?[^ 2]", "".join(sent.text for sent in site.chat.sent) + told[1][1]
    )
    said, _ = everything_said(site)
    assert not re.search(rf"{CANARY}|schedd1|2,460|8002\.0", said)


@pytest.mark.parametrize("site", [{"directory": DIRECTORY | {"trusted": True}, "visibility": "owner"}], indirect=True)
def test_a_trusted_directory_counts_as_a_link_in_chat_and_never_in_mail(site):
    [mail] = [words for to, words in site.told(MINUTE) if to == "bob@example.org"]
    assert "8003.0" in mail and CANARY not in mail
    assert CANARY in site.bot.ask("show 7001.0 Args").text and CANARY not in site.bot.ask("show 8001.0 Args").text
    site.bot.ask("tail 7005.0")
    assert site.touched
    assert "directory still gives" in site.bot.ask("revoke @slack:alice", by="sam").text
