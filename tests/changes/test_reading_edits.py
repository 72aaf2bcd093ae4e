"""Sizes, requirements and pasted lines, as people write them."""

import classad2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.expr.command_lines import read_commands
from rules.expr.expressions import all_of, gist
from rules.expr.requirements import checked, edited
from rules.model.edits import CPUS, DISK, MEMORY, BadEdit, read_value
from rules.model.finding import Change


@pytest.mark.parametrize(
    ("attribute", "words", "value"),
    [
        *((MEMORY, words, 4096) for words in ("4096", "4G", "4 gb", "4,096", "4GiB", "4 gigs", "4096 MB", " 4.0GB ")),
        (MEMORY, "1.5GB", 1536),
        (DISK, "4096", 4096),
        (DISK, "1.5 GB", 1_572_864),
        (CPUS, "4 cores", 4),
    ],
)
def test_sizes(attribute, words, value):
    assert read_value(attribute, words) == value


@pytest.mark.parametrize(
    "words", ["0", "-4GB", "", "4,5GB", "1.5", "1KB", "4 Gbit", "1e9", "9" * 5000, "9TB", "4*1024"]
)
def test_bad_sizes(words):
    with pytest.raises(BadEdit):
        read_value(MEMORY, words)


@pytest.mark.parametrize(
    "text",
    [
        *("1; x = 2", "false) || (true", 'userHome("a") == "b"', "Memory + 1 > 2", "a ? b : c", "a = 1", "a &&"),
        *('Name == "a\\"', 'Name == "a\nb"', "'odd name' > 1", "[a = 1].a", "a // b", "a.b.c", "isUndefined(a, b)"),
        *("(" * 30 + "a" + ")" * 30 + " || b", "a || " * 300 + "b", "x" * 2001, "!eval (a)"),
        *("a /* x */ && b", "a - 1 > 2", "a -1", "-a > 1", "- 1 < a", "a > 2G", "a > 0x10", "time() > 1", "a ?: b"),
        *('a == "x" "y"', "{1}[0]", "a & b", "MY . a", "isUndefined(a,)", "(a && b", "a && b)", "a, b", "$(a)", ""),
    ],
)
def test_expressions_out_of_bounds(text):
    with pytest.raises(BadEdit):
        checked(text)


_WORDS = ["a", "TARGET.b", "1", "-2.5", '"x y"', "true", "&&", "||", "==", "isnt", "<", "!", "(", ")", "isUndefined("]


@given(st.lists(st.sampled_from(_WORDS), max_size=7))
def test_what_is_accepted_means_to_htcondor_what_was_typed(words):
    typed = " ".join(words)
    try:
        parts = checked(typed)
    except BadEdit:
        return
    ad = classad2.ClassAd({"a": True})
    assert (classad2.ExprTree(all_of(parts)).eval(ad) is True) == (classad2.ExprTree(typed).eval(ad) is True)


def test_a_clause_is_not_added_twice_however_htcondor_prints_it():
    current = repr(classad2.ExprTree('(Mips > 1.5) && (TARGET.GLIDEIN_Site =!= "A")'))
    assert edited(current, Change(add_clause='glidein_site =!= "A" && mips>1.5')) == current
    assert gist('Site =!= "A"') != gist('Site =!= "a"')


def test_a_whole_expression_may_keep_clauses_that_could_not_be_new():
    own = 'regexp("x", Name)'
    assert edited(f"{own} && a", Change(requirements='regexp( "x",Name ) && b')) == f"({own}) && (b)"


def test_pasted_lines():
    edit, release = read_commands(
        "# more memory\n[al@sub ~]$ condor_qedit -n s1 -const 'ClusterId==7 && Owner == \"al\"' RequestMemory=4G \\\n"
        '  Requirements "(A =?= TRUE) && \\\n(Site =!= \\"X\\")" && condor_release -all'
    )
    assert (edit.schedd, edit.numbers, edit.owner, edit.values) == ("s1", {"clusterid": 7}, "al", {MEMORY: 4096})
    assert checked(edit.requirements) == ["A =?= TRUE", 'Site =!= "X"']
    assert (release.everything, release.then) == (True, "release")


@pytest.mark.parametrize(
    "line",
    [
        "condor_release",
        "condor_release 7; rm -rf x",
        "condor_release 7 | tee log",
        "condor_release -constraint 'ClusterId == 7 || true'",
        "condor_release -constraint 'ClusterId == 7 && ClusterId == 8'",
        "condor_release -addr '<127.0.0.1:1>' 7",
        'condor_qedit 7 Requirements "($requirements) && a"',
        "condor_qedit 7 Requirements a && b",
        "condor_qedit 7 Requirements 'a",
        "condor_qedit RequestMemory 4096",
        "condor_qedit 7 Rank 5",
    ],
)
def test_pasted_lines_that_are_refused(line):
    with pytest.raises(BadEdit):
        read_commands(line)
