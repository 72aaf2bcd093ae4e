"""A set of patterns finds the same by clues as by RE2's filter."""

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from rules.engine.rulebook import load_rulebook
from rules.text.patterns import AnyOf, PatternSet, checked, clues, compiled

PIECES = [
    "ab",
    "k",
    "S",
    " ",
    "|",
    "?",
    "*",
    "+",
    "{0,2}",
    "(a|b)",
    "(?:k(s)?)",
    "(?i)",
    "[a|(]",
    "[]k]",
    "[[:alpha:]]",
]
PIECES += [r"\b", r"\x61", r"\x{6b}", r"\pL", r"\p{Ll}", r"\141", r"\|", r"\(", r"\\", r"\Qa|\E", "^", ".", "é"]


@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        (r"Disk quotas? (was )?exceeded", ["disk quota"]),
        (r"errno[ =]\d+|no space", ["errno", "no space"]),
        (r"\b(oom|killed)\b", [""]),
    ],
)
def test_a_clue_is_the_longest_text_that_a_branch_needs(pattern, expected):
    assert clues(pattern) == expected


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES), min_size=1, max_size=5).map("".join))
def test_whatever_a_pattern_matches_holds_a_clue(pattern):
    try:
        checked(pattern)
    except ValueError:
        assume(False)
    patterns = PatternSet([AnyOf([pattern])])
    for text in ("", "a", "AB", "b", "k", "\N{KELVIN SIGN}ſ", "abks ab", "a|", "(", "]", "\\", "É", "aab", "ab k"):
        assert bool(patterns.by_clues(text)) == bool(compiled(pattern).search(text))


def test_each_example_holds_a_clue_of_each_pattern_that_is_found_in_it():
    rules = load_rulebook().rules
    texts = {text.pattern: text for rule in rules for each in rule.when for text in (*each.text, *each.not_text)}
    patterns = PatternSet(texts.values())
    for example in (example.text for rule in rules for example in rule.examples.match):
        for found in patterns.by_filter(example):
            assert any(clue in example.casefold() for each in texts[found].alternatives for clue in clues(each)), found
