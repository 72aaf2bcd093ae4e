"""Which rule wins, and what a site wrote for the first release."""

from pathlib import Path

import pytest
import yaml

from rules.engine.case import Case
from rules.engine.examples import faults, warnings
from rules.engine.rulebook import load_rulebook
from rules.paste.explanation import explanation
from rules.paste.messages import findings_in
from rules.text.documents import BadDocument
from tests.kit.bot import condorbot, condorbot_json
from tests.kit.recording import job, record

BOOK = load_rulebook()
FIRST_RELEASE = Path(__file__).with_name("first_release")
MEMORY = "Error from slot1@wn1: Job has gone over cgroup memory limit of 2048 megabytes on the A100."
BUILT_IN = BOOK.rule_for(Case(MEMORY))


def rule(rule_id="ours", text="on the A100", **keys):
    return {"id": rule_id, "cause": "a100", "title": "A100", "when": {"text": text}, "summary": "Ours.", **keys}


def book_with(folder, *rules, name="own.yaml"):
    (folder / name).write_text(yaml.safe_dump(rules))
    return load_rulebook(folders=[folder])


@pytest.mark.parametrize(
    ("keys", "wins"), [({}, True), ({"priority": 50}, True), ({"priority": 60}, True), ({"priority": 49}, False)]
)
def test_a_sites_rule_wins_unless_its_priority_is_lowered(start_bot, tmp_path, keys, wins):
    assert BUILT_IN.priority > 60
    book = book_with(tmp_path, rule(**keys))
    held = job("1.0", HoldReason=MEMORY, HoldReasonCode=34)
    removed = job("2.0", 3, RemoveReason=MEMORY)
    bot = start_bot(record(tmp_path / "pool", [held], [removed]), rules=[tmp_path], workers=1)
    answers = [bot.ask(text).reply.findings for text in ("why 1.0", "why 2.0", MEMORY)]
    answers.append(findings_in(book, f"09/12 10:00:01 (7.0) (12): {MEMORY}"))
    assert [[each.rule for each in found] for found in answers] == [["ours" if wins else BUILT_IN.id]] * 4


def test_a_sites_rule_wins_over_every_built_in_one(tmp_path):
    book = book_with(tmp_path, rule(text="^"))
    assert {book.rule_for(each.examples.match[0].case()).id for each in BOOK.rules if each.when} == {"ours"}


@pytest.mark.parametrize(
    "line", ["libibverbs: Warning: no driver for mlx5", "failed call to cuInit: no driver for mlx5"]
)
def test_a_sites_rule_knows_what_is_noise_elsewhere(tmp_path, line):
    [finding] = findings_in(book_with(tmp_path, rule(text="no driver for mlx5")), line)
    assert (finding.rule, finding.confidence) == ("ours", "sure")


def test_a_copy_of_a_built_in_rule_keeps_its_place(tmp_path):
    copy = rule("hold-spooling", "memory", priority=60)
    assert book_with(tmp_path, copy).rule_for(Case(MEMORY)).id == BUILT_IN.id


def test_a_copy_with_a_number_of_its_level_still_beats_what_the_original_does(tmp_path):
    text = "Job raised a signal 9. Handling signal as if job has gone over memory limit."
    assert [each.id for each, _ in BOOK.matches(Case(text))][:2] == ["memory-killed", "memory-over-request"]
    assert book_with(tmp_path, rule("memory-killed", "signal 9", priority=61)).rule_for(Case(text)).cause == "a100"


def test_beats_settles_a_tie(tmp_path):
    book = book_with(
        tmp_path, rule("a", examples={"no_match": MEMORY}), rule("b", beats="a", examples={"match": MEMORY})
    )
    assert next(explanation(book, Case(MEMORY))) == "b wins: it names a under beats."
    assert list(warnings(book)) == []


def test_rules_cannot_beat_each_other(tmp_path):
    with pytest.raises(BadDocument, match=r"beats: (a beats b beats a|b beats a beats b)"):
        book_with(tmp_path, rule("a", beats="b"), rule("b", beats="a"))


def test_a_sites_fallback_wins_at_its_own_level(tmp_path):
    case = Case("Segmentation fault (core dumped)")
    assert BOOK.rule_for(case).priority == 45
    wins = [
        book_with(tmp_path, rule(text="core", priority=each)).rule_for(case).id == "ours" for each in (44, "symptom")
    ]
    assert wins == [False, True]


def test_among_a_sites_rules_the_higher_priority_wins(tmp_path):
    assert book_with(tmp_path, rule("a"), rule("b", priority=51)).rule_for(Case(MEMORY)).id == "b"


def test_a_tie_and_a_takeover_are_warnings(tmp_path):
    examples = {"match": MEMORY}
    book = book_with(tmp_path, rule("z", "cgroup memory", examples=examples), rule("a"))
    found = "\n".join(warnings(book))
    assert f"z ties with a for {MEMORY!r}" in found
    assert f"from the built-in {BUILT_IN.id}" in found
    assert list(faults(book, book.by_id[BUILT_IN.id])) == []


@pytest.mark.parametrize("name", ["X.YAML", "x.yml", "x.Yml"])
def test_a_file_is_read_however_its_ending_is_spelt(tmp_path, name):
    (tmp_path / "sites").mkdir()
    (tmp_path / "sites" / name).write_text("name: our site")
    (tmp_path / f".hidden{name}").write_text("[")
    assert book_with(tmp_path, rule(), name=name).rule_for(Case(MEMORY)).id == "ours"
    assert load_rulebook("x", [tmp_path]).site.name == "our site"


@pytest.mark.parametrize(
    ("rules", "verdict"),
    [
        ([rule()], "ours wins: a site's rule comes before the built-in ones."),
        ([rule(), rule("b", priority=60)], "b wins: its priority, 60, is above the 50 of ours."),
        ([rule(), rule("b")], "ours wins: it ties with b, and is read first."),
        ([rule(priority=10)], f"{BUILT_IN.id} wins: its priority, {BUILT_IN.priority}, is above the "),
    ],
)
def test_an_explanation_says_why_one_wins(tmp_path, rules, verdict):
    lines = list(explanation(book_with(tmp_path, *rules), Case(MEMORY)))
    assert lines[0].startswith(verdict)
    assert "    matched 'on the A100'" in lines
    assert any(line.split()[:2] == [BUILT_IN.id, "built-in"] for line in lines)


def test_the_command_explains_a_match_and_a_near_miss():
    command = ("rules", "explain", "--config", FIRST_RELEASE / "condorbot.yaml")
    matched = condorbot(*command, "--code", 26, "no licence for comsol").stdout
    assert matched.startswith("licence-unavailable wins")
    assert "no comsol licence was free" in matched
    assert condorbot(*command, "-", input="no licence for comsol").stdout.splitlines()[:2] == [
        "No rule matches.",
        "licence-unavailable finds its text, but fails on codes.",
    ]


def test_files_written_for_the_first_release_work_unchanged():
    config = ("--config", FIRST_RELEASE / "condorbot.yaml")
    result = condorbot("rules", "test", *config)
    assert (result.returncode, "warning" in result.stdout) == (0, False)
    paste = "no licence for comsol Code 26 Subcode 0\n\ncp: error writing '/home/a/x': Disk quota exceeded"
    advice = {
        each["cause"]: each["advice"] for each in condorbot_json("explain", *config, "-", input=paste)["findings"]
    }
    assert "Licences are usually free again after 18:00." in advice["licence-unavailable"]
    assert "Large files belong in /data." in advice["quota-exceeded"]
