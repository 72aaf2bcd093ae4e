"""The ClassAd parser, held against HTCondor's own."""

from dataclasses import replace
from pathlib import Path

import classad2
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.expr.expressions import attribute_names, builds_code, clauses, constant, reachable, references, substituted
from rules.expr.syntax import DEEPEST, LONGEST, BadExpression, parse, printed, tree

BINARY = "|| && | ^ & == != =?= =!= is ISNT < <= > >= << >> >>> + - * / %"
ATOMS = [
    *("a", "B", "MY.a", "target . b", "'odd name'", "missing", "0", "1", "2", "7", "-3", "2.5", ".5e1"),
    *("true", "FALSE", "undefined", "error", '"x"', r'"a\"&&\\"', '"x" "y"', "{}", "[]", "list[1]", "ad.x"),
]
SHAPES = [
    *(f"{{}} {sign} {{}}" for sign in BINARY.split()),
    *("({})", "!{}", "- {}", "+{}", "~{}", "{} ? {} : {}", "{} ?: ({})", "{} ? : a", "{} /* ) */", "// (\n{}"),
    *("ifThenElse({}, {}, {})", "size({{{}, {}}})", "{{{}, {}}}[{}]", "[x = {}; y = x;].y", "isUndefined ({})"),
]


def larger(inner):
    parts = st.lists(inner, min_size=1, max_size=3)
    return st.builds(lambda shape, some: shape.format(*some * 3), st.sampled_from(SHAPES), parts)


EXPRESSIONS = st.recursive(st.sampled_from(ATOMS), larger)
JOB = classad2.ClassAd("[a = 3; 'odd name' = 5; list = {4, 6}; ad = [x = 9]]")
SLOT = classad2.ClassAd("[b = 2]")


def as_bindings_print(text):
    return repr(classad2.ExprTree(text))


def value(text):
    return classad2.ExprTree(text).eval(JOB, SLOT)


def bracketed(node):
    """With brackets around every operation, so that the bindings have to group it as the tree does."""
    parts = tuple(map(bracketed, node.parts))
    return replace(node, parts=parts, brackets=int(bool(parts) and node.kind != "="))


def assert_same_value(text):
    node = parse(text)
    for each in (node, bracketed(node)):
        assert value(f"string({printed(each)})") == value(f"string({text})")


@settings(max_examples=500)
@given(EXPRESSIONS)
def test_the_printed_tree_evaluates_as_the_original_does(text):
    assert_same_value(text)


@pytest.mark.parametrize("first", [*BINARY.split(), "?:", "? 5 :"])
def test_each_pair_of_operators_is_grouped_as_in_the_bindings(first):
    for second in [*BINARY.split(), "?:", "? 5 :"]:
        for a, b, c in ((7, 2, 3), (0, 1, 1), (1, 0, 2), ("true", "false", "false"), ("!missing", 2, 2)):
            assert_same_value(f"{a} {first} {b} {second} {c}")


def test_every_expression_of_a_real_pool_is_printed_back():
    ads = [ad for path in Path("tests/captures").rglob("*.ad") for ad in classad2.parseAds(path.read_text())]
    texts = {repr(ad.lookup(name)) for ad in ads for name in ad}
    assert len(texts) > 500
    for text in texts:
        assert as_bindings_print(printed(parse(text))) == as_bindings_print(text)


@settings(max_examples=500)
@given(st.lists(st.sampled_from([*"a1()[]{},;?:!-=\"'$", "&&", "||", "f(", "<", "?:", "/*"]), max_size=8))
def test_any_text_has_a_tree_and_what_the_bindings_take_is_valid(words):
    text = " ".join(words)
    is_read = all(node.kind != "unread" for node in tree(text).walk())
    try:
        classad2.ExprTree(text)
    except (classad2.ClassAdException, ValueError):
        return
    assert is_read and printed(parse(text))


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "it ends too soon"),
        ("a &&", "it ends too soon"),
        ("(a", r"a \) is missing"),
        ("a ? b", "a : is missing"),
        ("a b", "I did not expect b there"),
        ("f(a,)", r"I did not expect \) there"),
        ('a == "b', 'I did not expect "b there'),
        *((opening * 5000, "nested too deeply") for opening in ("(", "!", "f(", "{", "[a=", "a?:", "a?b:", "a[")),
        ("a" + "+1-1" * DEEPEST, "nested too deeply"),
        ("a" + ".b" * 5000, "nested too deeply"),
        ("a || " * LONGEST, "more than 100,000 characters"),
    ],
    ids=lambda each: each[:20],
)
def test_what_is_wrong_is_named(text, problem):
    with pytest.raises(BadExpression, match=problem):
        parse(text)


def test_a_long_run_of_one_operator_is_not_deep():
    assert len(clauses(" && ".join(f'Machine != "m{n}"' for n in range(4000)))) == 4000
    assert len(clauses("(" * 160 + "a" + " && a)" * 160)) == 161


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('((a) && (b == "&&")) && c', ["a", 'b == "&&"', "c"]),
        ("a && b ? c : d", ["a && b ? c : d"]),
        ("a ?: b && c", ["a ?: b", "c"]),
        ("a /* || */ && b // ||", ["a", "b"]),
        ("a > $(LIMIT) && (b ... ) && c >", ["a > $(LIMIT)", "b ...", "c >"]),
        ('(a && (b == "cut sh))', ["a", 'b == "cut sh']),
        ("(a && b", ["(a && b"]),
    ],
)
def test_clauses_are_found_also_beside_what_is_no_classad(text, expected):
    assert clauses(text) == expected


@pytest.mark.parametrize("text", [r'"a\tb\\\"\101\q"', r'"\303\251"', '"a" "b"', "-2.5e3", "7", "TRUE"])
def test_a_constant_has_the_value_that_the_bindings_give_it(text):
    assert constant(text) == value(text)


def test_a_scale_suffix_of_older_daemons_is_read():
    assert parse("Memory > 2G").parts[1].kind == "number"
    assert (constant("2G"), constant("1.5k"), constant("1e999")) == (2 * 1024**3, 1536, None)


def test_only_attributes_count_as_attributes():
    text = """f(a) + TARGET . b + 'c d' + "e" + 1e5 + time() /* g */ is undefined"""
    assert references(text) == (("", "a"), ("target", "b"), ("", "c d"))
    assert attribute_names("MY.x + X") == ["X"]
    assert substituted('MY.a + TARGET.a + "a" + time( )', {"a": "1", "time()": "2"}) == '1 + TARGET.a + "a" + 2'
    assert builds_code("'eval'(a)") and builds_code("eval /**/ (a)") and not builds_code('"eval(a)"')


def test_attributes_are_followed_through_a_cycle_and_a_long_chain():
    assert reachable("a", {"a": "bc", "b": "ca", "c": ""}.get) == ["c", "b", "a"]
    assert len(reachable([1], lambda number: [min(number + 1, 5000)])) == 5000
