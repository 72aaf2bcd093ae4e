import pytest

from handlers.core.ports.staff import Notice
from handlers.core.ports.store import StoreError
from handlers.core.request import Person, Place, Upload
from tests.kit.recording import job
from tests.support.scenes import MEMORY, STRANGE, held, sent_to

THREAD = Place("slack:C1", "100")
QUEUE = [
    held("3.11", "alice", MEMORY, RequestMemory=2100, MemoryUsage=2440),
    held("12.50", "bob", MEMORY),
    held("20.0", "bob", STRANGE, NumShadowStarts=3),
    job("30.0", 2, "alice"),
]
PASTE = "what is this?\nError from slot1_1@node7: memory usage exceeded request_memory"
TABLE = """\
-- Schedd: schedd1@lab : <127.0.0.1:9618?... @ 12/25/26 12:00:00
 ID      OWNER  SUBMITTED     RUN_TIME ST PRI SIZE CMD
   3.11  alice 12/25 10:00   0+00:01:00 H  0    2.5 run.sh
"""
TOKEN = "eyJhbGciOiJIUzI1NiJ9.eyJzdWIiOiJhbGljZSJ9.c2lnbmF0dXJlLWJ5dGVz"


@pytest.fixture
def bot(start_with):
    bot = start_with(QUEUE, site="lpc")
    bot.chat.people["slack:gus"] = Person("slack:gus", "gus", member=False)
    return bot


def post(bot, words, by="alice", place=None, **options):
    return bot.ask(words, by, via="overheard", place=place, **options)


def upload(content, name="job.err"):
    return Upload(name, len(content), lambda: content)


def test_silence(bot):
    for words in [
        "Pizza was 12.50 each",
        "Does it work with Python 3.11?",
        "job 99.0 is held",
        "main.cxx:22:23: fatal error: TH1.h: No such file or directory",
        "thanks all",
        "help",
    ]:
        assert not post(bot, words).all, words
    assert not post(bot, "look at this", uploads=(upload(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "plot.png"),)).all
    assert not post(bot, "my job 3.11 is stuck", place=Place("slack:C2", "1")).all
    assert not sent_to(bot)


@pytest.mark.parametrize("words", ["my job 3.11 is stuck", PASTE, TABLE, "my jobs keep getting held"])
def test_one_answer_in_a_thread(bot, words):
    answer = post(bot, words, place=THREAD)
    assert answer.causes == ["memory-exceeded"]
    assert [button.label for button in answer.public[0].message.all_buttons[-2:]] == [
        "That solved it",
        "I need a person",
    ]
    assert not post(bot, words, "bob", THREAD, is_reply=True).all


def test_a_guest_gets_a_paste_explained_and_nothing_from_the_pool(bot):
    assert not post(bot, "job 3.11 is stuck", "gus").all
    assert "Paste" in post(bot, "my jobs are stuck", "gus").text
    answer = post(bot, f"job 3.11: {PASTE}", "gus")
    assert answer.causes == ["memory-exceeded"]
    assert "2,440" not in answer.text


def test_it_asks_once_for_the_job_and_then_answers(bot, snapshot):
    assert post(bot, "my jobs are stuck, help?", "carol", THREAD).text == snapshot
    assert not post(bot, "my jobs are still stuck", "carol", THREAD, is_reply=True).all
    assert post(bot, "12.50", "carol", THREAD, is_reply=True).causes == ["memory-exceeded"]


def test_an_id_that_was_asked_for_is_answered_even_if_no_job_has_it(bot):
    post(bot, "my jobs are stuck", "carol", THREAD)
    answer = post(bot, "99.0", "carol", THREAD, is_reply=True).text
    assert "99.0" in answer
    assert answer.endswith("Mention me to ask again.")
    assert not post(bot, "98.0", "carol", THREAD, is_reply=True).all


def test_it_asks_nothing_of_staff_or_of_those_who_join_a_thread(bot):
    for words in ("condor_q is not working, we are on it", "Our jobs are not starting because of the downtime"):
        assert not post(bot, words, "sam").all
        assert not post(bot, words, "alice", is_reply=True).all
        assert post(bot, words, "carol").all


def test_a_staff_reply_that_mentions_it_takes_the_thread_too(bot):
    assert bot.ask("why 3.11", "sam", via="mention", place=THREAD, is_reply=True).causes == ["memory-exceeded"]
    assert not post(bot, "why did you ask for so little?", "sam", THREAD, is_reply=True).all


def test_it_stays_out_once_staff_have_replied_unless_mentioned(bot):
    post(bot, "my job 3.11 is stuck", place=THREAD)
    assert not post(bot, "job 12.50 is held too, let me look", "sam", THREAD, is_reply=True).all
    assert not post(bot, "why 3.11?", place=THREAD, is_reply=True).all
    assert bot.ask("why 3.11", via="mention", place=THREAD).causes == ["memory-exceeded"]
    assert not post(bot, "why 3.11?", place=THREAD, is_reply=True).all


def test_an_unexplained_error_is_left_to_people_and_counted(bot):
    for name, node in (("alice", "node1"), ("bob", "node2.example.org")):
        assert not post(bot, f"Error from slot1_1@{node}: the widget gave 17 for /home/{name}/x", name).all
    assert "2 users, asked 2 times:\n> Error from HOST: the widget gave N for PATH" in bot.ask("triage", "sam").text
    assert "no diagnosis" in bot.ask("stats", "sam").text


def test_staff_may_ask_questions_of_their_own(bot):
    assert post(bot, PASTE, "sam").causes == ["memory-exceeded"]


@pytest.mark.parametrize(
    "news", ["Heads up, since 9:00 many jobs end with", "If you see this, release the job:", "We are looking into"]
)
def test_an_error_that_staff_announce_is_not_answered(bot, news):
    assert not post(bot, f"{news}\n{PASTE.splitlines()[-1]}", "sam").all


def test_a_person_is_called_once_and_by_the_asker_alone(bot, snapshot):
    answer = post(bot, "my job 3.11 is stuck", place=THREAD)
    call = answer.button("I need a person")
    assert "person who asked" in bot.press(call, "bob", place=THREAD).text
    assert bot.press(call, place=THREAD).text == snapshot(name="asker")
    assert "already" in bot.press(call, place=THREAD).text
    [case] = sent_to(bot)
    assert case.text == snapshot(name="staff")
    assert "1 open request" in bot.ask("triage", "sam").text
    bot.press(answer.button("That solved it"), place=THREAD)
    assert "solved" in sent_to(bot)[1].text
    assert "No open requests" in bot.ask("triage", "sam").text


def test_an_unknown_goes_to_staff_once(bot, snapshot):
    assert "passed this to the staff" in bot.ask("why 20.0", "bob", via="mention", place=THREAD).text
    assert "already" in bot.ask("why 20.0", "bob", via="mention", place=THREAD).text
    [case] = sent_to(bot)
    assert case.text == snapshot
    assert "staff only" in bot.press(case.button("Mark as handled"), "bob").text
    assert "Closed" in bot.press(case.button("Mark as handled"), "sam").text


def test_without_a_staff_channel_it_does_not_claim_to_have_called_anyone(start_with):
    bot = start_with(QUEUE, staff_channel=None)
    preview = bot.press(bot.ask("why 3.11").button("I need a person"))
    assert "No open requests" in bot.ask("triage", "sam").text
    assert "no channel" in bot.press(preview.button("Send")).text
    assert "1 open request" in bot.ask("triage", "sam").text


@pytest.mark.parametrize(
    ("via", "encoding"),
    [("overheard", None), ("mention", None), ("direct", None), ("overheard", "utf-8"), ("direct", "utf-16")],
)
def test_a_secret_gets_a_private_warning_and_goes_no_further(bot, tmp_path, via, encoding):
    words = f"why are my jobs held with {TOKEN}"
    uploads = (upload(words.encode(encoding)),) if encoding else ()
    answer = bot.ask("" if encoding else words, "carol", via=via, uploads=uploads)
    [warning] = sent_to(bot, "slack:carol-dm")
    assert "revoke" in warning.text
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("bot.db*")).decode(errors="replace")
    assert TOKEN[:30] not in answer.text + "".join(sent.text for sent in bot.chat.sent) + stored


def test_a_secret_gets_its_warning_while_the_database_is_away(bot, monkeypatch):
    def away(*_):
        raise StoreError("locked")

    monkeypatch.setattr(bot.services.store.links, "accounts_of", away)
    assert "database is not available" in bot.ask(f"is {TOKEN} valid", "carol").text
    assert "revoke" in sent_to(bot, "slack:carol-dm")[0].text


@pytest.mark.parametrize("words", ["and 12.50?", "what about 12.50?"])
def test_the_asker_may_follow_up_with_another_job(bot, words):
    post(bot, "my job 3.11 is stuck", place=THREAD)
    assert not post(bot, words, "bob", THREAD, is_reply=True).all
    assert post(bot, words, place=THREAD, is_reply=True).text.startswith("12.50 ")


def test_whoever_was_asked_is_answered_once_though_someone_else_got_in_first(bot):
    post(bot, "my jobs are stuck", "carol", THREAD)
    assert not post(bot, "3.11", "bob", THREAD, is_reply=True).all
    assert post(bot, "job 3.11 is held as well", "bob", THREAD, is_reply=True).causes == ["memory-exceeded"]
    assert not post(bot, "I will look after the 3.11 upgrade", "carol", THREAD, is_reply=True).all
    assert post(bot, "12.50 is one of them", "carol", THREAD, is_reply=True).causes == ["memory-exceeded"]
    assert not post(bot, "12.50 is one of them", "carol", THREAD, is_reply=True).all


def test_a_file_that_was_meant_for_it_is_refused_aloud(bot):
    picture = (upload(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "screen.png"),)
    assert "I did not read screen.png" in post(bot, "my job failed, see here", "carol", uploads=picture).text
    post(bot, "condor_submit fails", "carol", THREAD)
    assert "I did not read screen.png" in post(bot, "", "carol", THREAD, is_reply=True, uploads=picture).text
    assert not post(bot, "", "carol", THREAD, is_reply=True, uploads=picture).all
    assert post(bot, PASTE, "carol", THREAD, is_reply=True).causes == ["memory-exceeded"]


def test_the_words_around_an_unexplained_error_do_not_split_it(bot):
    error = "Error from slot1_1@node1: the widget gave 17"
    for name, words in (("alice", error), ("bob", f"Hold reason: {error}"), ("carol", f"it says: {error}, any ideas?")):
        post(bot, words, name)
    assert "3 users, asked 3 times:\n> Error from HOST: the widget gave N" in bot.ask("triage", "sam").text


def test_the_buttons_words_can_be_typed(bot):
    post(bot, "my job 3.11 is stuck", place=THREAD)
    assert "passed this to the staff" in post(bot, "I need a person", place=THREAD, is_reply=True).text
    assert "3.11 of alice" in sent_to(bot)[0].text
    bot.ask("that solved it for one job, but not for the rest", via="mention", place=THREAD)
    assert "1 open request" in bot.ask("triage", "sam").text
    assert "still have a request" in bot.ask("that solved it").text
    bot.ask("that solved it, thanks a lot", via="mention", place=THREAD)
    assert "No open requests" in bot.ask("triage", "sam").text


def test_a_person_can_be_called_with_no_job_and_not_by_a_denial(bot):
    for words in ("I do not need a person", "I don't want to talk to a human", "does this need a human?"):
        bot.ask(words, "carol")
    assert not sent_to(bot)
    assert "passed this to the staff" in bot.press(bot.ask("can I talk to a human?", "gus").button("Send"), "gus").text
    preview = bot.ask("I need a person, my account is locked", "gus")
    assert len(sent_to(bot)) == 1
    bot.press(preview.button("Send"), "gus")
    case, addition = sent_to(bot)
    assert "can I talk to a human?" in case.text
    assert "my account is locked" in addition.text


@pytest.mark.parametrize(
    ("how", "settings"),
    [
        ({"via": "direct"}, {}),
        ({"via": "command", "place": THREAD}, {}),
        ({"via": "mention", "place": Place("slack:GROUP", "1")}, {}),
        ({"via": "mention", "place": THREAD}, {"visibility": "owner"}),
        ({"via": "mention", "place": Place("slack:C1", "1", "outsiders")}, {}),
    ],
)
def test_only_what_a_support_channel_saw_goes_to_staff_without_a_preview(start_with, how, settings):
    bot = start_with(QUEUE, **settings)
    pressed = bot.press(bot.ask("why 20.0", "bob", **how).button("I need a person"), "bob", place=how.get("place"))
    typed = bot.ask("I need a person", "bob", **how)
    assert not sent_to(bot)
    assert "No open requests" in bot.ask("triage", "sam").text
    assert "20.0 of bob" in pressed.private[0].text and "20.0 of bob" in typed.private[0].text


def test_a_private_paste_is_listed_only_once_another_person_has_the_same(bot):
    error = "Error from slot1_1@node1: the widget gave 17"
    bot.ask(f"{error} lol bob broke it", "carol")
    bot.ask(error, "alice")
    assert "widget" not in bot.ask("triage", "sam").text
    bot.ask(error, "bob")
    listed = bot.ask("triage", "sam").text
    assert "2 users, asked 2 times:\n> Error from HOST: the widget gave N" in listed
    assert "lol" not in listed


def test_a_cluster_that_is_offered_as_a_guess_is_answered(bot):
    post(bot, "my jobs are stuck", "carol", THREAD)
    assert not post(bot, "I will look again in 12", "carol", THREAD, is_reply=True).all
    answer = post(bot, "idk how to find that. i think its 12", "carol", THREAD, is_reply=True)
    assert answer.causes == ["memory-exceeded"]


@pytest.mark.parametrize(
    "words",
    [
        "are there any known problems today?",
        "is schedd2 down?",
        "is the cluster broken? nothing of mine has started all morning",
    ],
)
def test_a_question_about_the_pool_is_answered_only_while_something_is_known(bot, words):
    assert not post(bot, words, place=THREAD).all
    now = bot.services.clock()
    bot.services.store.staff.notices.add(Notice(0, "schedd2 gets a new disk", now - 60, now + 3600, "all"))
    assert "schedd2 gets a new disk" in post(bot, words, place=THREAD).text
    assert not post(bot, words, "gus", Place("slack:C1", "200")).all
    assert not post(bot, "the cluster was down last week", place=Place("slack:C1", "300")).all
