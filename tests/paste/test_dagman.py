"""The files of DAGs that ran on HTCondor 23.9 and 25.14, without their tables of settings and counts."""

from pathlib import Path

import pytest

from rules.engine.rulebook import load_rulebook
from rules.paste.report import report_on

BOOK = load_rulebook()


@pytest.fixture(params=["23", "25"])
def text_of(request):
    return lambda name: (Path(__file__).parent / "provoked" / f"{request.param}-{name}").read_text()


def told(*texts):
    findings = report_on(BOOK, "", [text.encode() for text in texts], asked=True).findings
    return [(finding.cause, finding.summary) for finding in findings]


def assert_told(said, *expected):
    assert len(said) == len(expected), said
    for cause, words in expected:
        assert any(cause == each and words in summary for each, summary in said), said


MANY = [
    ("job-failed", "nodes fit1, fit2 and fit3 failed with exit code 1"),
    ("job-crashed", "node sim failed"),
    ("command-not-found", "node sum failed"),
    ("job-failed", "node pre failed, because the PRE script"),
    ("job-failed", "node post failed, because the POST script"),
]


def test_every_failed_node_is_named_and_none_that_a_retry_or_its_script_saved(text_of):
    log = text_of("many.dag.dagman.out")
    before_report, report = log.split("ERROR: the following")
    for texts in ([log], [before_report], [report], [text_of("many.dag.rescue001"), log]):
        assert_told(said := told(*texts), *MANY)
        assert "fit1" in said[0][1]


def test_a_rescue_file_names_its_nodes(text_of):
    assert_told(told(text_of("many.dag.rescue001")), ("job-failed", "fit1, fit2, fit3, sum, sim, pre and post"))


def test_the_nodes_log_names_its_nodes_and_counts_only_their_last_tries(text_of):
    said = " ".join(summary for _, summary in told(text_of("many.dag.nodes.log")))
    assert [node for node in ("fit1", "sim", "sum", "flaky", "saved") if node in said] == ["fit1", "sim", "sum"]


def test_submits_that_failed(text_of):
    assert_told(
        told(text_of("submits.dag.dagman.out")),
        ("input-missing", "node merge could not be submitted, because DAGMan cannot open the submit file merge.sub"),
        ("submit-syntax", "node cut could not be submitted"),
        ("executable-missing", "node plot is held"),
    )


def test_the_eviction_that_is_part_of_a_hold_is_no_finding(text_of):
    assert_told(told(text_of("held.dag.dagman.out")), ("output-missing", "node hist is held"))


def test_a_node_that_was_held_and_then_removed(text_of):
    assert_told(told(text_of("swept.dag.dagman.out")), ("input-missing", "node skim failed"))


def test_only_the_last_run_of_a_dag_counts(text_of):
    said = told(text_of("many.dag.dagman.out") + text_of("removed.dag.dagman.out"))
    assert_told(said, ("removed-by-user", "DAGMan's own job"))


def test_a_node_that_is_being_retried_needs_no_new_submission(text_of):
    so_far = text_of("held.dag.dagman.out").split("(retry #1 of 2)")[0] + "(retry #1 of 2)..."
    [retried] = [each for each in report_on(BOOK, so_far, asked=True).findings if "flaky" in each.summary]
    assert retried.advice[-1] == "DAGMan is trying again."


def test_a_submit_that_went_through_at_the_next_try_is_no_finding(text_of):
    first_try = text_of("submits.dag.dagman.out").split("Submit warning")[0]
    next_try = (
        "01/01/27 07:30:00 Submitting HTCondor Node merge job(s)...\n01/01/27 07:30:00 \tassigned HTCondor ID (9.0.0)"
    )
    assert told(f"{first_try}Job submit try 1/6 failed, will try again in >= 1 second.\n{next_try}") == []
