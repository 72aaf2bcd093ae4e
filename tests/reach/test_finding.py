"""From an account to a person, on both platforms' wires."""

from contextlib import ExitStack

import pytest

from bot.doctor.reach import directory_checks
from bot.owners.finder import DirectoryOwners
from handlers.core.ports.owners import Contact
from handlers.core.settings import Settings
from rules.model.job import Account
from tests.reach.test_directory_file import job_of

only_slack = pytest.mark.parametrize("service", ["slack"], indirect=True)


class Site:
    def __init__(self, service, owners, settings):
        self.service, self.owners, self.settings = service, owners, settings

    def id_of(self, name):
        return f"{self.service.platform}:{self.service.user_id(name)}"

    def contact(self, user):
        return self.owners.contact(job_of(f"{user}@lab.test"))

    def accounts(self, name):
        return {account.user: trusted for account, trusted in self.owners.accounts_of(self.id_of(name)).items()}


@pytest.fixture
def site(request, tmp_path):
    chat_service = request.getfixturevalue("service")
    with ExitStack() as stack:

        def start(rows="", *, trusted=False, wait=60):
            (tmp_path / "people.csv").write_text(f"account,email,chat\n{rows}")
            directory = {"email": "{user}@example.org", "file": tmp_path / "people.csv", "trusted": trusted}
            settings = Settings(directory=directory, mail={"sender": "help@example.org"})
            front_end = request.getfixturevalue("front_end_for")(chat_service)
            stack.callback(front_end.stop)
            owners = DirectoryOwners(settings, {front_end.platform: front_end.chat.roster})
            assert owners.is_ready(wait) == bool(wait)
            return Site(chat_service, owners, settings)

        yield start


def test_an_owner_is_found_by_address_name_or_id(service, site):
    service.addresses["bob"] = "B.Ng@Uni.test"
    site = site(f"bng,b.ng@uni.test,\ncs,,@Carol\nprod,,{service.platform}:{service.user_id('alice')}\nsam,none,")
    assert [site.contact(user).person for user in ("alice", "bng", "cs", "prod")] == [
        site.id_of(name) for name in ("alice", "bob", "carol", "alice")
    ]
    assert site.accounts("alice") == {"alice": False, "prod": False}
    assert (site.accounts("bob"), site.accounts("sam")) == ({"bng": False}, {})
    assert site.contact("sam") == Contact("", "left out by the directory's file")
    assert site.owners.accounts_of("mail:dave@example.org") == {Account("default", "dave"): False}


def test_an_address_in_doubt_reaches_nobody_in_chat(service, site):
    service.addresses["sam"] = "alice@example.org"
    service.deactivated.add("bob")
    site = site(trusted=True)
    for user, reason in {
        "alice": "several people in chat match",
        "bob": "deactivated in chat",
        "gina": "a guest in chat",
        "otto": "not in chat",
        "condorbot": "not in chat",
    }.items():
        assert (site.contact(user), site.accounts(user)) == (Contact(f"mail:{user}@example.org", reason), {})
    assert (site.accounts("sam"), site.accounts("carol")) == ({}, {"carol": True})


def test_an_unverified_address_reaches_nobody_in_chat(service, site):
    service.unverified, service.verifies_addresses = {"alice"}, False
    site = site("bob,bob@example.org,@bob")
    assert site.contact("alice") == Contact("mail:alice@example.org", "the address is not verified in chat")
    assert (site.accounts("alice"), site.accounts("bob")) == ({}, {"bob": False})


@only_slack
def test_a_display_name_never_counts_as_a_link(service, site):
    service.display_names |= {"bob": "Dave", "sam": "alice"}
    site = site("dave,,@dave\ncs,,@carol\nalice,,@alice", trusted=True)
    assert [site.accounts(name) for name in ("bob", "carol")] == [
        {"dave": False, "bob": True},
        {"cs": True, "carol": True},
    ]
    assert site.contact("alice") == Contact("", "several people in chat match")


def test_thousands_are_found_by_a_few_calls(service, site):
    names = service.add_crowd(2000)
    site = site()
    assert [site.contact(name).person for name in names] == list(map(site.id_of, names))
    assert len(service.calls) < 20


def test_nobody_is_mailed_because_the_chat_is_down(service, site):
    with service.outage():
        assert site(wait=0).contact("alice").person == ""


def test_doctor_says_why_addresses_are_of_no_use(service, site):
    settings = site("alice,nonsense,").settings
    assert [check.state for check in directory_checks(settings)] == ["warning", "warning", "ok"]
    if service.platform == "slack":
        service.scopes.remove("users:read.email")
    else:
        service.verifies_addresses = False
        assert "Require Email Verification" in list(directory_checks(settings))[-1].mend
        service.shows_addresses = False
    assert list(directory_checks(settings))[-1].finding == "it shows me nobody's address"
