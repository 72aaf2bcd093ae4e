"""The directory's pattern and CSV file."""

import pytest

from bot.config import load_settings
from bot.owners.book import AddressBook
from bot.owners.table import Entry, read_table
from handlers.core.settings import Settings
from rules.model.job import Account, Ad, Job, JobId, Schedd
from rules.text.documents import BadDocument

PLAIN = "account,name,email,chat\nalice,Müller,alice@example.org,\nbob,Ng,,@bob.ng\n"
ENTRIES = {"alice": Entry("alice@example.org"), "bob": Entry(chat="@bob.ng")}


def read(content):
    table = read_table(content if isinstance(content, bytes) else content.encode(), Settings())
    return {account.user: entry for account, entry in table.entries.items()}, table.faults


def job_of(user, pool="default"):
    return Job(Schedd(pool, "ap1", domain="lab.test"), JobId(1, 0), Ad({"User": user}))


@pytest.mark.parametrize(
    "content",
    [
        PLAIN,
        PLAIN.replace("\n", "\r\n").encode("utf-8-sig"),
        PLAIN.replace(",", ";").encode("cp1252"),
        PLAIN.replace(",", "\t").encode("utf-16"),
        PLAIN.replace("\n", "\r").encode("mac_roman"),
        "sep=;\nOur users;;;\n;;;\n" + PLAIN.replace(",", ";") + ";;;\n",
        PLAIN + PLAIN,
        PLAIN.replace("Müller", '"Müller,\nAlice ""Al"""').replace("@bob", "'@bob"),
        "E-mail Address,Slack name,Login\nAlice M <Alice@Example.org>,-,alice\n,Bob.Ng,bob\n",
        '#TYPE ADUser\n"SamAccountName","mail","handle"\n"alice","mailto:alice@example.org",""\n"bob","","bob.ng"\n',
        "uid,username,primary email,Mattermost username\n501,alice,alice@example.org,\n502,bob,,bob.ng\n",
        "Konto;E-Mail\nalice; alice@example.org\u00a0\nbob;@bob.ng",
        "# account, address\nalice,alice@example.org\nbob,@bob.ng",
        "# Who is who\nalice,alice@example.org\n\nbob,bob.ng",
        "alice,Alice,alice@example.org\nbob,Bob,@bob.ng\n",
    ],
)
def test_it_reads_the_same_however_it_was_saved(content):
    assert read(content) == (ENTRIES, [])


def test_a_bad_row_is_named_and_costs_only_itself():
    rows = ["alice,alice@example.org", "carol,carol@@x", "two words,a@example.org", 'dave,"d@example.org', "erin,"]
    rows += ["far/al,a@example.org", "fay,f@example.org", "fay,g@example.org", "gus,gus", "bob,@bob.ng", "hal,none"]
    entries, faults = read("\n".join(["account,email", *rows]))
    assert entries == ENTRIES | dict.fromkeys(["carol", "fay", "gus", "hal"], Entry())
    assert sorted(faults) == [
        "line 10: 'gus' is no address",
        "line 3: 'carol@@x' is no address",
        "line 4: 'two words' is no account",
        "line 5: a quote is not closed",
        "line 6: erin has no address or chat name",
        "line 7: no pool is called far",
        "line 9: fay is also on line 8, so it reaches nobody",
    ]


def test_without_a_header_it_guesses_nothing():
    assert read("chatterjee,chatterjee\n") == ({"chatterjee": Entry(chat="@chatterjee")}, [])
    assert read("alice,Alice,\n")[0] == {}
    entries, [fault] = read("alice@example.org,alice\n")
    assert not entries and "which is the account" in fault


def test_the_file_beats_the_pattern_and_is_taken_up_when_it_changes(tmp_path):
    (file := tmp_path / "people.csv").write_text("alice,am@uni.test\nroot,none\nbob@far.test,bob@far.test")
    (tmp_path / "bot.yaml").write_text('directory: {email: "{user}@example.org", file: people.csv}')
    book = AddressBook(load_settings(tmp_path / "bot.yaml"))
    users = ["alice@lab.test", "carol@lab.test", "root@lab.test", "bob@far.test", "carol@far.test", "a,b@lab.test"]
    assert [book.entry_for(job_of(user)) for user in users] == [
        *(Entry("am@uni.test"), Entry("carol@example.org"), Entry(), Entry("bob@far.test"), None, None)
    ]
    assert book.entry_for(job_of("carol@lab.test", pool="other")) is None
    for change, address in (
        (lambda: file.write_text("alice,new@uni.test"), "new@uni.test"),
        (lambda: file.write_text(""), "new@uni.test"),
        (file.unlink, "new@uni.test"),
        (lambda: file.write_text("account,email"), "alice@example.org"),
    ):
        change()
        book.refresh()
        assert book.entry(Account("default", "alice")) == Entry(address)


@pytest.mark.parametrize(
    ("content", "said"), [(None, "No such file"), (b"", "empty"), (b"PK\x03\x04", "save it as CSV")]
)
def test_a_file_that_cannot_be_read_stops_the_start(tmp_path, content, said):
    if content is not None:
        (tmp_path / "people").write_bytes(content)
    with pytest.raises(BadDocument, match=said):
        AddressBook(Settings(directory={"file": tmp_path / "people"}))


@pytest.mark.parametrize(
    "settings",
    [
        {"directory": {"email": "all@example.org"}},
        {"directory": {"email": "{name}@example.org"}},
        {"directory": {"email": "{user}@example.org", "pools": "far"}},
        {"mail": {"sender": "help@example.org"}},
        {"directory": {"email": "{user}@example.org"}, "mail": {"sender": "help"}},
    ],
)
def test_wrong_settings_are_refused(settings):
    with pytest.raises(ValueError, match=r"directory|mail"):
        Settings.model_validate(settings)
