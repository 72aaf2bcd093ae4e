"""What leads when a text shows several things: how the story ends, the paste, and the commonest failure."""

import re
from dataclasses import replace

import pytest

from rules.engine.case import Case
from rules.engine.grouping import group_holds
from rules.engine.rulebook import load_rulebook
from rules.model.job import JobId
from rules.paste import ranking
from rules.paste.messages import pasted_job
from rules.paste.report import report_on
from tests.paste.logs import BY_HAND, RUN, SUBMIT, ended, held, log, using

BOOK = load_rulebook()
MEMORY = "Error from slot1@node4: Job has gone over memory limit of 2000 megabytes. Peak usage: {} megabytes."
NO_OUTPUT = (
    "Error from slot1@node4: STARTER at 192.0.2.2 failed to send file(s) to <192.0.2.1:9618>: error reading from "
    "/pool/execute/dir_7/hists.root: (errno 2) No such file or directory; SHADOW failed to receive file(s)"
)
SWEPT = (9, "Job was aborted.\n\tJob removed by SYSTEM_PERIODIC_REMOVE due to wall time exceeded allowed max.")
GROWTH = [using(400 + 80 * step) for step in range(15)]


def report(text):
    return report_on(BOOK, text, asked=True)


def causes(text):
    return [finding.cause for finding in report(text).findings]


def words_of(finding):
    return " ".join(
        [finding.summary, finding.check, *finding.advice, *(" ".join(fix.commands) for fix in finding.fixes)]
    )


def test_no_rule_tells_a_job_that_is_gone_as_held_or_offers_its_release():
    told = set()
    for rule in BOOK.rules:
        for case in (example.case() for example in rule.examples.match):
            job = replace(case.job or pasted_job(JobId(1, 0)), in_queue=False)
            words = words_of(BOOK.explain(replace(case, job=job, source="hold")))
            offers = re.search(r"(?<!it )is held|condor_release|[Rr]elease (?:it|them|the job)\b", words)
            told |= {rule.id} if offers and not rule.id.startswith("ce-") else set()
    assert told == set()


def test_a_job_that_was_swept_away_on_hold_did_not_run_too_long():
    assert causes(log(RUN, held(MEMORY.format(2400), 34), SWEPT)) == ["memory-exceeded", "held-too-long"]
    assert causes(log(RUN, SWEPT)) == ["runtime-exceeded"]


def test_an_error_that_a_job_got_over_does_not_explain_its_removal():
    error = (7, "Shadow exception!\n\tError from slot1@node4: ProcD has failed")
    assert causes(log(RUN, error, RUN, BY_HAND)) == ["removed-by-user"]
    assert causes(log(RUN, error, RUN, error, RUN, BY_HAND))[0] == "start-failed"


@pytest.mark.parametrize(
    ("events", "first"),
    [
        ([*GROWTH, held(MEMORY.format(2000), 34)], ["memory-growing"]),
        (GROWTH, ["memory-growing"]),
        ([using(40 + 8 * step) for step in range(15)], []),
        ([*GROWTH, held(NO_OUTPUT, 12)], ["output-missing"]),
        ([*GROWTH, ended(1)], ["job-failed"]),
        ([*GROWTH, BY_HAND], ["removed-by-user"]),
    ],
)
def test_growth_counts_only_if_it_stopped_the_job_or_threatens_to(events, first):
    assert causes(log(RUN, *events)) == first


def test_many_restarts_get_no_all_clear():
    assert causes(log(SUBMIT, *[RUN] * 7)) == ["too-many-restarts"]
    assert causes(log(SUBMIT, *[RUN] * 3)) == []
    assert "had to start 7 times" in report(log(SUBMIT, *[RUN] * 7, ended(0))).all_clear[0]
    assert "too-many-restarts" not in causes(log(SUBMIT, *[RUN, (4, "Job was evicted. Code 1025 Subcode 0")] * 7))


@pytest.mark.parametrize(
    "text",
    [
        MEMORY.format(5000),
        "Policy violation. Memory limit exceeded: requested 1000MB, used 5000MB.",
        "".join(log(RUN, held(MEMORY.format(peak), 34), proc=peak) for peak in (2100, 5000, 2200)),
        "".join(f" 40.{peak}   ana   3/14 09:26 {MEMORY.format(peak)}\n" for peak in (2100, 5000, 2200)),
    ],
)
def test_the_advice_on_memory_is_above_the_largest_peak(text):
    assert "request_memory = 6656" in words_of(report(text).findings[0])


def test_a_live_group_gets_enough_for_its_largest_peak():
    jobs = [pasted_job(JobId(1, peak), HoldReason=MEMORY.format(peak), RequestMemory=2000) for peak in (2100, 5000)]
    assert BOOK.explain(Case.of_hold(jobs[0]), jobs).fixes[0].change.values == {"RequestMemory": 6656}


@pytest.mark.parametrize("path", [r"\"/data/a.txt\"", '/home/ana/"out/a.txt"', "/home/ana/out/a, b = out/b"])
def test_a_garbled_remap_gets_no_mkdir(path):
    reason = (
        f"Transfer output files failure at access point ap1. Details: writing to file {path}: (errno 2) No such file"
    )
    words = words_of(report(reason).findings[0])
    assert ("mkdir" in words, "transfer_output_remaps =" in words) == (False, True)


@pytest.mark.parametrize("paste", ["```\n{}\n```", "{}"])
def test_the_paste_outranks_the_prose(paste):
    prose = 'Last week my jobs ended with "Removed due to memory use". Today I get this:\n'
    assert causes(prose + paste.format(NO_OUTPUT)) == ["output-missing"]
    assert causes(prose + paste.format("Job was held.\n\tthe moon is full")) == ["unknown"]
    assert causes(prose + paste.format("nothing at all")) == ["memory-exceeded"]


@pytest.mark.parametrize(
    "text",
    [
        f"      2 {MEMORY.format(2100)}\n    140 {NO_OUTPUT}",
        "\n".join([MEMORY.format(2100), *[NO_OUTPUT] * 5]),
        log(RUN, held(MEMORY.format(2100), 34)) + "".join(log(RUN, held(NO_OUTPUT, 12), proc=n) for n in (1, 2)),
    ],
)
def test_the_commonest_failure_leads(text):
    assert causes(text) == ["output-missing", "memory-exceeded"]


def test_removals_by_hand_do_not_lead_however_many():
    assert causes(log(RUN, ended(1)) + "".join(log(SUBMIT, BY_HAND, proc=n) for n in (1, 2)))[0] == "job-failed"


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("My jobs die at once and say that there is no conda command on the node.", "command-not-found"),
        ("all my jobs fail because python can't import numpy there", "python-import"),
        ("Our jobs get killed after about 20 hours every time", "runtime-exceeded"),
        ("my jobs cannot open the data files that I have at home", "input-missing"),
        ("since this morning all of my jobs are going on hold", "unknown"),
    ],
)
def test_a_report_in_words_gets_a_guess_or_a_question(words, cause):
    told = report(words).told
    assert (told.cause, told.confidence == "guess" or "?" in told.summary) == (cause, True)


@pytest.mark.parametrize(
    "words",
    [
        "how do I give my jobs more memory than they have",
        "my job 12.0 died at once and I do not know why",
        "My laptop ran out of memory again today",
    ],
)
def test_other_words_are_no_report(words):
    assert report(words).told is None


def test_getenv_is_a_remark_for_a_job_that_reaches_a_worker():
    vanilla, scheduler = (
        report(f"universe = {universe}\nexecutable = a\ngetenv = true\nqueue") for universe in ("vanilla", "scheduler")
    )
    assert (vanilla.findings, scheduler.findings, scheduler.caveats) == ([], [], [])
    assert "getenv = true" in vanilla.caveats[0]


def test_a_different_reason_for_each_job_takes_a_few_comparisons_each(monkeypatch):
    comparisons = []
    repeats = ranking._Kept._repeats
    monkeypatch.setattr(ranking._Kept, "_repeats", lambda *given: comparisons.append(1) or repeats(*given))
    one = BOOK.explain(Case("odd", "hold"))
    findings = [replace(one, jobs=(pasted_job(JobId(1, proc)),)) for proc in range(500)]
    assert len(ranking.root_cause_first(BOOK, findings * 2)) == 500
    assert len(comparisons) < 2000


def test_the_rarest_of_many_unexplained_reasons_are_taken_together():
    reasons = [f"Policy {chr(97 + n // 26)}{chr(97 + n % 26)} applies" for n in range(300)] + ["Policy common"] * 5
    jobs = [pasted_job(JobId(1, proc), HoldReason=each, HoldReasonCode=26) for proc, each in enumerate(reasons)]
    assert [len(group) for group in group_holds(BOOK, jobs, {})] == [201, 5, *[1] * 99]
