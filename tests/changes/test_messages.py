"""What people read, on a recorded pool."""

from dataclasses import replace

import pytest

from handlers.accounts.proof import poll
from handlers.changes.confirm import recover
from handlers.changes.follow import follow_through
from handlers.core.plan import Result
from handlers.core.request import Person
from handlers.send import outbox
from tests.kit.recording import NOW, capture, captures, record

TRUSTING = {"pools": [{"trusted_schedds": "all"}]}


def alices(name, cluster, proc=0, **attributes):
    return capture(name, ClusterId=cluster, ProcId=proc, Owner="alice", User="alice@lab.test", **attributes)


@pytest.fixture(scope="module")
def pool(tmp_path_factory):
    twice = {"NumHolds": 3, "JobRunCount": 3, "LastHoldReasonCode": 21, "LastHoldReasonSubCode": 102}
    queue = [
        *(alices("memory-startd-hold/job.ad", 7, proc) for proc in range(12)),
        alices("proxy-expires-idle/job.ad", 8),
        alices("memory-startd-hold/job.ad", 9, JobStatus=2, JobCurrentStartDate=NOW - 9000),
        alices("arch-intel/job.ad", 10),
        alices("memory-startd-hold/job.ad", 11, **twice),
    ]
    policy = {"SYSTEM_PERIODIC_REMOVE": "JobRunCount > 10"}
    return record(tmp_path_factory.mktemp("pool"), queue, slots=captures("arch-intel/slots.ad"), config=policy)


def test_previews(start_bot, pool, snapshot):
    bot = start_bot(pool)
    for text in [
        "set 7 memory 4GB and release",
        "set memory of 7.1 to 1.5GB",
        "set 7.1 RequestMemory=128 disk 20GB and cpus 2",
        "release 8.0",
        "release my jobs that ran out of memory",
        "release 11.0",
        "release 7.0, 9.0",
        "set 9.0 memory 4 gb",
        "remove 9.0",
        'set 10 requirements drop TARGET.Arch == "intel"',
        "set 10.0 requirements 'HasCvmfs =?= true'",
        "release all except the old ones",
        "release 7 held for quota",
    ]:
        assert bot.ask(text).text == snapshot(name=text)


def test_a_recording_says_that_it_cannot_change(start_bot, pool, snapshot):
    bot = start_bot(pool)
    assert bot.press(bot.ask("set 7.0 memory 1G and release").button("Confirm")).text == snapshot


def test_cancel_uses_up_the_confirmation(start_bot, pool):
    bot = start_bot(pool)
    preview = bot.ask("remove 7.0")
    assert "Cancelled" in bot.press(preview.button("Cancel")).text
    assert "answered already" in bot.press(preview.button("Confirm")).text


def test_a_fix_button_opens_a_preview_only_for_owner_and_staff(start_bot, pool):
    bot = start_bot(pool)
    button = bot.ask("why 7.0", via="mention").public[0].button("Raise")
    assert "belongs to alice" in bot.press(button, by="bob").text
    assert "Link my account" in bot.press(button, by="ana").text
    assert "who will be told" in bot.press(button, by="sam").text


def test_a_guest_changes_nothing_even_with_a_configured_account(start_bot, pool):
    bot = start_bot(pool)
    bot.chat.people["slack:alice"] = Person("slack:alice", member=False)
    for text in ("release 7.0", "condor_release 7.0"):
        answer = bot.ask(text).text
        assert "7.0" not in answer
        assert "Confirm" not in answer


def test_read_only_offers_commands_and_no_buttons(start_bot, pool):
    bot = start_bot(pool, actions={"read_only": True})
    assert "Raise to 512 MB and release…" not in bot.ask("why 7.0").text
    assert "condor_release -name schedd1@lab 7.0" in bot.ask("release 7.0").text


def test_staff_link_list_and_revoke(start_bot, pool, database_url, snapshot):
    bot = start_bot(pool, database_url=database_url)
    bot.chat.people["slack:guest"] = Person("slack:guest", member=False)
    script = [
        ("bob", "link @slack:bob alice"),
        ("sam", "link @slack:guest alice"),
        ("sam", "link @slack:ana alice@lab.test"),
        ("sam", "link @slack:ana to carol"),
        ("ana", "whoami"),
        ("sam", "links"),
        ("ana", "unlink carol"),
        ("bob", "unlink @slack:ana"),
        ("sam", "revoke @slack:ana"),
        ("alice", "unlink"),
        ("bob", "audit"),
        ("sam", "audit slack:ana"),
    ]
    lines = [f"{by}: {text}\n{bot.ask(text, by).text}" for by, text in script]
    outbox.flush(bot.services)
    lines += sorted(f"to {sent.channel}: {sent.text}" for sent in bot.chat.sent)
    assert "\n\n".join(lines) == snapshot(name="conversation")


def test_an_invitation_comes_once(start_bot, pool):
    bot = start_bot(pool, **TRUSTING)
    assert ["Link my account" in bot.ask("why 7.0", by="ana").text for _ in range(2)] == [True, False]


def test_a_code_names_its_person_in_harmless_characters_and_expires(start_bot, pool):
    bot = start_bot(pool, **TRUSTING)
    bot.chat.people["slack:ana"] = Person("slack:ana", "Ana'; $(id) \"")
    steps = bot.ask("link", by="ana", via="mention")
    assert "'MY.ChatLink=\"authorise-Ana_id-slack:ana-" in steps.private[0].text
    assert "ChatLink" not in steps.public[0].text
    bot.services.clock.now += 16 * 60
    assert "expired" in bot.press(steps.button("I have run it"), by="ana").text


def test_duties_ask_no_schedd_while_nothing_is_pending(start_bot):
    services = replace(start_bot().services, pool=None, editor=None)
    assert [task(services) for task in (poll, follow_through, recover)] == [None] * 3


class Crash(BaseException):
    pass


def crash(batches, reason, as_staff):
    raise Crash


def test_a_change_cut_off_half_way_is_reported_once(start_bot, pool, database_url, snapshot):
    bot = start_bot(pool, database_url=database_url)
    bot.services.editor.apply = crash
    bot.services.editor.inspect = lambda batches: [Result(done=[(7, 0, 4)], half=[(7, 5, 11)])]
    with pytest.raises(Crash):
        bot.press(bot.ask("set 7 memory 4GB and release").button("Confirm"))
    for _ in range(2):
        recover(bot.services)
    outbox.flush(bot.services)
    [report] = bot.chat.sent
    assert report.text == snapshot(name="report")
    bot.services.clock.now += 60
    follow_through(bot.services)
    [made] = bot.services.store.changes.made_in_clusters([7])
    assert made.verdicts == {"held again": 5}
    assert bot.services.store.changes.follows(2 * NOW) == []


@pytest.mark.parametrize("size", ["4 gigs", "4 gigabytes", "4 Gigabyte", "4096 megabytes", "4 gbytes"])
def test_a_size_may_be_spelt_out(start_bot, pool, size):
    bot = start_bot(pool)
    said = bot.ask(f"set 7.1 memory {size}").text
    assert "4,096" in said and said == bot.ask("set 7.1 memory 4GB").text
