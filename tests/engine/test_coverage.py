"""What `rules test` asks of the built-in rules."""

import pytest

from rules.engine.coverage import gaps
from rules.engine.rule import BUILT_IN, Rule
from rules.engine.rulebook import Rulebook, load_rulebook
from rules.engine.sources import unsourced
from rules.text.documents import BadDocument

BOOK = load_rulebook()


def rule(rule_id="a", when=None, match="disk full", no_match=(), **keys):
    words = {"id": rule_id, "cause": rule_id, "title": "t", "summary": "S.", "priority": "error"}
    entry = words | {"when": when or {"text": "full"}, "examples": {"match": match, "no_match": no_match}} | keys
    return Rule.model_validate(entry, context=BUILT_IN)


def faults_of(*rules):
    book = Rulebook(rules, BOOK.site, frozenset(), {}, {each.id: each for each in rules})
    return [f"{rule_id}: {fault}" for rule_id, fault in gaps(book)]


def test_the_built_in_rules_have_no_gap():
    assert [f"{rule_id}: {fault}" for rule_id, fault in gaps(BOOK)] == []


@pytest.mark.parametrize(
    ("keys", "fault"),
    [
        ({"when": {"text": {"any": ["full", "quota"]}}}, "text: no example under match exercises 'quota'"),
        (
            {"when": [{"text": "disk"}, {"text": {"any": ["full"]}, "codes": 12}]},
            "text: no example under match exercises 'full'",
        ),
        ({"when": [{"text": "full"}, {"codes": 12}]}, "when.1: it holds for no example under match"),
        (
            {"when": {"text": "full", "not_text": "moon"}, "no_match": "half moon"},
            "not_text: no example under no_match exercises 'moon'",
        ),
        ({"when": {"text": "full|quota"}}, "text: list the alternatives of 'full|quota' under any"),
        ({"priority": 57}, "priority: give one of last-resort, topic, step, report, symptom, error, reason, decisive"),
        ({"beats": "b"}, "beats: no example under match shows it beating b at the same level"),
    ],
)
def test_each_gap_is_named(keys, fault):
    assert faults_of(rule(**keys)) == [f"a: {fault}"]


def test_a_bar_inside_brackets_is_no_alternative():
    assert faults_of(rule(when={"text": r"(?:disk|(?:tape|pool)) [|f]ull\|?"})) == []


def test_a_shared_list_needs_its_examples_once():
    when = {"text": {"any": ["full", "quota"]}}
    assert faults_of(rule(when=when, match=["full", "quota"]), rule("b", when, priority="step")) == []


def test_a_tie_between_causes_must_be_explained():
    other = rule("b", {"text": "disk"}, "disk")
    [fault] = faults_of(rule(), other)
    assert fault.startswith("a: ties with b for 'disk full'")
    assert faults_of(rule(beats="b"), other) == faults_of(rule(cause="b"), other) == []


def test_a_bad_pattern_names_its_rule():
    with pytest.raises(BadDocument, match=r"rule a: when.0.text.0: missing \)"):
        faults_of(rule(when={"text": {"any": ["full", "(quota"]}}))


@pytest.mark.parametrize(
    ("example", "is_named"),
    [
        ("disk full  # glibc", False),
        ("{text: disk full, code: 12}  # glibc", False),
        ("text: disk full  # glibc\n        code: 12", False),
        ("disk full", True),
        ('"disk  # 2 is full"', True),
        ("text: disk full\n        code: 12", True),
    ],
)
def test_an_example_needs_a_source(tmp_path, example, is_named):
    (tmp_path / "disks").mkdir()
    (tmp_path / "disks/full.yaml").write_text(f"- id: a\n  examples:\n    match:\n      - {example}\n    no_match: x\n")
    fault = ("a", "examples: name the source of the one at line 4 in a comment")
    assert [*unsourced(tmp_path)] == [fault] * is_named


def test_rewording_a_rule_that_is_gone_is_refused(tmp_path):
    (tmp_path / "ours.yaml").write_text("- {id: topic-quota, advice: '{{ who }} needs room.'}")
    with pytest.raises(BadDocument, match=r"ours\.yaml.*topic-quota.*no rule has this id to reword"):
        load_rulebook(folders=[tmp_path])
