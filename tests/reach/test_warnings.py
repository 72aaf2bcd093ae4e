"""Who is warned where nobody has linked, how, and how often."""

import re
from collections import Counter
from contextlib import ExitStack, closing

import pytest

from handlers.alerts import sweep
from handlers.alerts.overview import send_digests
from handlers.core.request import Person
from handlers.send.people import jobs_by_person
from rules.text.units import DAY, HOUR, MINUTE
from tests.alerts.world import OUT_OF_MEMORY
from tests.kit.reuse import sqlite_url
from tests.reach.site import Site
from tests.reach.test_directory_file import job_of

NEAR, LIMIT = 2 * DAY - 5 * HOUR, 2 * DAY
BY_POLICY = {"RemoveReason": "The system macro SYSTEM_PERIODIC_REMOVE expression evaluated to TRUE"}


@pytest.fixture
def site(smtp, tmp_path, monkeypatch):
    monkeypatch.setattr(sweep, "_WAIT_FOR_PEOPLE", 0)
    with ExitStack() as stack:
        yield lambda **options: stack.enter_context(closing(Site(sqlite_url(tmp_path / "bot.db"), smtp, **options)))


def whom(told):
    return sorted(to for to, _ in told)


def test_the_first_dm_says_what_the_bot_is_and_one_button_stops_them_all(site):
    site = site()
    site.put("1.0", 2, since=NEAR)
    [first] = site.sweep()
    site.put("1.1", 2, since=NEAR)
    assert site.told(MINUTE) == [] and first.updates == 1
    assert "I am condorbot" in first.text and "owner of alice" in first.text
    site.put("2.0", 5, **OUT_OF_MEMORY)
    [second] = site.sweep(MINUTE)
    assert "I am condorbot" not in second.text
    assert "Alerts are off" in site.bot.press(first.button("Stop these")).text
    assert site.told(4.5 * HOUR) == [] and jobs_by_person(site.services, [job_of("alice@lab.test")])[0] == {}
    site.bot.ask("alerts on")
    assert whom(site.told(MINUTE)) == ["slack:alice"]


def test_the_digest_of_someone_who_has_not_linked_has_their_own_results_alone(site):
    site = site()
    site.sweep()
    for job, owner in (("1.0", "alice"), ("2.0", "bob")):
        site.put(job, 2, owner, JobBatchName=f"fits_of_{owner}")
        site.end(job, ExitCode=0)
    site.sweep(MINUTE)
    site.bot.ask("digest 00:00")
    send_digests(site.services)
    [digest] = site.sweep(1)
    assert "fits_of_alice: 1 of 1 done" in digest.text and "bob" not in digest.text


def test_a_mail_has_every_deadline_and_removal_with_commands_and_no_plain_hold(site):
    site = site()
    site.put("1.0", 5, "bob", **OUT_OF_MEMORY)
    assert site.told() == []
    site.put("2.0", 2, "bob", since=NEAR)
    site.put("3.0", 5, "bob", since=6 * DAY, **OUT_OF_MEMORY)
    site.put("4.0", 1, "bob", since=29 * DAY)
    site.put("5.0", 1, "bob", x509userproxy="/home/bob/x509", x509UserProxyExpiration=int(site.clock.now + 9 * HOUR))
    site.put("6.0", 2, "bob", since=LIMIT)
    site.end("6.0", 3, **BY_POLICY)
    [(to, words)] = site.told(MINUTE)
    assert to == "bob@example.org" and set(re.findall(r"\b\d\.0\b", words)) == {"2.0", "3.0", "4.0", "5.0", "6.0"}
    for command in (
        "condor_q -name schedd1 -nobatch 2.0",
        "condor_release -name schedd1 3.0",
        "voms-proxy-init",
        "stop-mail",
    ):
        assert command in words
    assert site.told(5 * MINUTE) == []


def test_jobs_that_come_one_by_one_are_each_mailed_once_a_stage_in_time_and_in_few_mails(site):
    site = site()
    start = site.clock.now
    for number in range(24):
        site.put(f"{number + 1}.0", 2, "bob", since=LIMIT - 6 * HOUR - number * 5 * MINUTE)
    left, mails = {}, 0
    for _ in range(8 * 12):
        for _, words in site.told():
            mails += 1
            for number in re.search(r"-nobatch (.*)", words)[1].split():
                deadline = start + 6 * HOUR + (float(number) - 1) * 5 * MINUTE
                left.setdefault(number, []).append(deadline - site.clock.now)
        site.clock.now += 5 * MINUTE
    assert len(left) == 24 and mails <= 9
    assert all(
        len(each) == 2 and each[0] >= 5 * HOUR - 5 * MINUTE and each[1] >= 25 * MINUTE for each in left.values()
    ), left


def test_a_link_beats_the_directory_until_its_person_has_left(site):
    site = site(accounts={"slack:bob": "alice"}, in_chat=["bob"])
    site.put("1.0", 2, since=NEAR)
    [(to, words)] = site.told()
    assert to == "slack:bob" and "I am condorbot" not in words
    site.chat.people["slack:bob"] = Person("slack:bob", member=False)
    site.list_people()
    assert whom(site.told(5 * MINUTE)) == ["alice@example.org"]


def test_someone_who_joins_the_chat_is_told_only_what_is_new(site):
    site = site()
    site.put("1.0", 2, "bob", since=NEAR)
    assert whom(site.told()) == ["bob@example.org"]
    site.in_chat.append("bob")
    site.list_people()
    assert site.told(5 * MINUTE) == []
    assert whom(site.told(4 * HOUR)) == ["slack:bob"]


def test_nothing_is_lost_or_doubled_while_the_chat_cannot_list_its_people(site):
    site = site()
    site.put("1.0", 2, since=NEAR)
    [first] = site.sweep()
    site.lists_people = False
    site.restart()
    site.put("2.0", 2, since=LIMIT)
    site.end("2.0", 3, **BY_POLICY)
    assert [site.told(HOUR), site.told(HOUR)] == [[], []] and "Resolved" not in first.text
    site.lists_people = True
    site.list_people()
    [(to, words)] = site.told(5 * MINUTE)
    assert to == "slack:alice" and "2.0" in words and "1.0" not in words


def test_mail_waits_for_its_server_and_one_bad_address_holds_up_no_other(site, smtp):
    site = site()
    smtp.answers["bob@example.org"], smtp.after_data = "550 5.1.1 no such user", "451 try later"
    for number, owner in enumerate(("bob", "carol"), 1):
        site.put(f"{number}.0", 2, owner, since=NEAR)
    assert site.told() == []
    site.put("3.0", 2, "carol", since=NEAR)
    smtp.after_data = "250 OK"
    site.restart()
    [(to, words)] = site.told(5 * MINUTE)
    assert to == "carol@example.org" and "2.0 3.0" in words and site.services.store.outbox.unposted() == {}


def test_a_rehearsal_says_who_and_how_and_staff_hear_why_not(site, tmp_path):
    (tmp_path / "people.csv").write_text("alice,alice@example.org\nbob,bob@example.org\ncarol,@carol")
    site = site(alerts={"rehearsal": True}, staff_channel="slack:staff", directory={"file": tmp_path / "people.csv"})
    for number, owner in enumerate(("alice", "bob", "carol", "dave"), 1):
        site.put(f"{number}.0", 2, owner, since=NEAR)
    told = site.told()
    assert whom(told) == ["slack:staff"] * 3
    for words in (
        "go to slack:alice, by DM, as the directory's owner of alice",
        "go to mail:bob@example.org, by mail",
        "carol@lab.test: not in chat",
        "dave@lab.test: not in the directory",
    ):
        assert words in "".join(text for _, text in told)


def tell_a_whole_site(site, accounts, stages=2):
    """Half are in chat. The bot is stopped in the midst of sending, and again before each later sweep."""
    names = [f"u{number}" for number in range(accounts)]
    site.in_chat = names[::2]
    site.restart()
    for number, name in enumerate(names, 1):
        site.put(f"{number}.0", 2, name, since=NEAR)
    post = site.chat.post

    def dying(*arguments, **options):
        if len(site.chat.sent) >= accounts // 4:
            raise SystemExit
        return post(*arguments, **options)

    site.chat.post = dying
    with pytest.raises(SystemExit):
        site.sweep()
    site.chat.post = post
    expected = {
        (f"slack:{name}" if name in site.in_chat else f"{name}@example.org", f"{n}.0")
        for n, name in enumerate(names, 1)
    }
    for stage, after in ((1, 5 * MINUTE), (1, 5 * MINUTE), (2, 4 * HOUR), (2, 5 * MINUTE))[: 2 * stages]:
        site.restart()
        site.sweep(after)
        told = [(sent.channel.removesuffix("-dm"), sent.first_text) for sent in site.chat.sent]
        told += [(str(mail["To"]), mail.get_content()) for mail in site.smtp.mails]
        assert Counter((to, re.search(r"\d+\.0", words)[0]) for to, words in told) == dict.fromkeys(expected, stage)


def test_every_deadline_is_told_exactly_once_across_restarts(site):
    """python -m tests.benchmarks.whole_site does it with 2,000 accounts."""
    tell_a_whole_site(site(), 24)
