import pytest

from bot.chat.messages import words_of
from bot.reloading import RuleWatcher
from rules.engine.case import Case
from rules.engine.examples import faults
from rules.engine.lessons import as_yaml, with_lessons
from rules.engine.rule import Lesson
from rules.engine.rulebook import load_rulebook
from tests.kit.recording import job
from tests.support.scenes import MEMORY, STRANGE, held, sent_to

QUEUE = [held("1.0", "alice", MEMORY), held("4.0", "bob", STRANGE), held("5.0", "alice", STRANGE, "node2")]
WORDS, ANSWER = "the frobnicator gave", "Load the frob module first."


def drafted(bot, words=WORDS, answer=ANSWER):
    return bot.press(bot.ask("teach", "sam").button("Teach an answer"), "sam", words=words, answer=answer)


def test_from_a_hand_off_to_the_next_asker_and_across_a_restart(start_with):
    bot = start_with(QUEUE)
    bot.ask("why 4.0", "bob", via="mention")
    [case] = sent_to(bot)
    button = case.button("Teach an answer")
    assert button.form.fields[0].default == WORDS
    assert "staff only" in bot.press(button, "bob", words=WORDS, answer=ANSWER).text
    shown = bot.press(button, "sam", words=WORDS, answer=ANSWER)
    assert "2 held jobs: Error from HOST" in shown.text and "Asked 1 time" in shown.text
    assert bot.ask("why 5.0").causes == ["unknown"]
    bot.press(shown.button("Teach it"), "sam")
    assert "already" in bot.press(shown.button("Teach it"), "sam").text
    [told] = sent_to(bot, "slack:bob-dm")
    assert ANSWER in told.text and ANSWER in bot.ask("audit", "sam").text
    assert "No unexplained messages" in bot.ask("triage", "sam").text
    RuleWatcher(bot.services).reload(only_if_changed=False)
    for each in (bot, start_with(QUEUE)):
        assert ANSWER in each.ask("why 5.0").text
        for paste in ("The Frobnicator  gave 3", "ERROR: the frobnicator gave 9\nexiting", "x\n" * 3000 + WORDS):
            assert ANSWER in each.ask(paste, "carol").text
        assert ANSWER in each.ask("help, I get: the frobnicator gave 3", "carol", via="overheard").text
    bot.press(bot.ask("teach remove 1", "sam").button("Remove it"), "sam")
    assert bot.ask("why 5.0").causes == start_with(QUEUE).ask("why 5.0").causes == ["unknown"]


def test_bad_words_are_refused_and_the_form_is_kept(start_with):
    bot = start_with(QUEUE)
    reasons = {
        "No such file or directory": "take over",
        "Error from slot1_1@node7": "take over",
        "zq 17 /a/b/c": "too little",
        "frobnicator gave N for PATH": "masked",
        "": "missing",
        "frob " * 50: "characters",
    }
    for words, reason in reasons.items():
        refusal = drafted(bot, words)
        assert reason in refusal.text
        assert [button.form.fields[1].default for button in refusal.all[0].message.all_buttons] == [ANSWER]
    first, second = drafted(bot), drafted(bot)
    bot.press(first.button("Teach it"), "sam")
    assert "taught-1" in bot.press(second.button("Teach it"), "sam").text
    assert "taught-1" in bot.ask("teach export", "sam").all[0].message.parts[1].content.decode()


def test_a_private_paste_is_not_shown_and_its_writer_is_told(start_with):
    bot = start_with()
    assert bot.ask("Error from slot1@wn1: the frobnicator gave up on my thesis").causes == ["unknown"]
    shown = drafted(bot)
    assert "thesis" not in shown.text and "Asked" not in shown.text
    bot.press(shown.button("Teach it"), "sam")
    assert ANSWER in sent_to(bot, "slack:alice-dm")[0].text


@pytest.mark.parametrize("words", ["frob.* (went|gone) [wrong", r"frob \d+ (?P<who>x) $^ {2}", "frob: {{ 7*7 }} é"])
def test_the_text_is_no_pattern_and_no_template_also_once_exported(words, tmp_path):
    lesson = Lesson(3, words, "{{ 7*7 }} {% if %} {# x #} {% endraw %} ${HOME} }} see job.env")
    (tmp_path / "taught.yaml").write_text(as_yaml([lesson]))
    taught, exported = with_lessons(load_rulebook(), [lesson]), load_rulebook(folders=[tmp_path])
    assert taught.quoted_attributes == ()
    for rulebook in (taught, exported, with_lessons(exported, [lesson])):
        assert rulebook.explain(Case(f"oh, {words}!")).summary == lesson.answer
        assert rulebook.explain(Case("frobs went 12 x")).cause == "unknown"
        assert not list(faults(rulebook, rulebook.by_id["taught-3"]))


def test_a_sites_own_hold_reason_is_shown_at_once_and_can_be_taught(start_with):
    reason = "LAB-7: allocation lapsed, see the office"
    queue = [job("6.0", HoldReason=reason, HoldReasonCode=26, Lapsed=True)]
    bot = start_with(queue, config={"SYSTEM_PERIODIC_HOLD": "Lapsed"})
    assert any(reason in part.text for part in words_of(bot.ask("why 6.0").all[0].message))
    assert "allocation lapsed" in bot.ask("triage", "sam").text
    assert "nobody who had asked" in bot.press(drafted(bot, "quota of widgets ran dry").button("Teach it"), "sam").text
