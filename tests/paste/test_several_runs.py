"""Files that several submissions have added to. How the last one went is what its owner asks about."""

import pytest

from rules.engine.rulebook import load_rulebook
from rules.paste.report import report_on
from tests.paste.logs import BY_HAND, RUN, SUBMIT, ended, held, log, using

BOOK = load_rulebook()
NO_MEMORY = held("Job has gone over memory limit of 2048 megabytes.", 34)
OPENING = "Reading the geometry\nUsing the fast fitter\nWriting to results\n"
WORK = "".join(f"INFO batch {number} done\n" for number in range(15))


def findings(text):
    return report_on(BOOK, "", [text.encode()], asked=True).findings


def told(text):
    return [(each.cause, each.confidence) for each in findings(text)]


def submissions(*stories):
    """One on each day."""
    return "".join(
        log(SUBMIT, *story).replace("(040.", f"(04{day}.").replace("03-14", f"03-1{day}")
        for day, story in enumerate(stories)
    )


def raised(error):
    return f'Traceback (most recent call last):\n  File "fit.py", line 9, in <module>\n    main()\n{error}\n'


@pytest.mark.parametrize(
    ("later", "expected"),
    [
        ([(RUN, ended(0)), (RUN, BY_HAND)], [("removed-by-user", "sure"), ("job-failed", "guess")]),
        ([(RUN, using(5), using(5), BY_HAND)], [("removed-by-user", "sure"), ("job-failed", "guess")]),
        ([(RUN, BY_HAND)], [("job-failed", "guess"), ("removed-by-user", "sure")]),
        ([(BY_HAND,)], [("job-failed", "guess"), ("removed-by-user", "sure")]),
        ([(RUN, using(5), using(5), using(5))], []),
        ([(RUN, NO_MEMORY)], [("memory-exceeded", "sure"), ("job-failed", "guess")]),
        ([(RUN, BY_HAND), (RUN, ended(0))], []),
    ],
)
def test_a_failure_gives_way_to_a_submission_that_got_past_it(later, expected):
    assert told(submissions((RUN, ended(1)), *later)) == expected


def test_a_removal_before_a_submission_that_succeeded_is_no_finding():
    assert told(submissions((RUN, BY_HAND), (RUN, ended(0)))) == []


def test_a_job_that_is_still_held_follows_the_last_failure_and_is_no_guess():
    last, earlier = findings(submissions((RUN, NO_MEMORY), (RUN, ended(1))))
    assert (last.cause, earlier.cause, earlier.confidence) == ("job-failed", "memory-exceeded", "sure")
    assert "remove it instead" in earlier.advice[-1]


def test_a_failure_that_recurs_is_told_of_the_last_submission():
    [finding] = findings(submissions((RUN, ended(1)), (RUN, ended(1))))
    assert (finding.summary[:4], len(finding.jobs)) == ("41.0", 2)


def test_a_lost_connection_is_over_once_the_job_runs_again():
    lost = (24, "Job reconnection failed\n    Job not found at execution machine")
    evicted = (4, "Job was evicted. Code 1008 Subcode 0\n\t(0) CPU times")
    assert told(log(SUBMIT, RUN, lost, evicted, RUN)) == []
    assert told(log(SUBMIT, RUN, *[lost, evicted, RUN] * 3))[0][0] == "worker-disconnected"


@pytest.mark.parametrize(
    ("last_run", "expected"),
    [
        ("", [("quota-exceeded", "sure")]),
        (OPENING, [("quota-exceeded", "sure")]),
        (OPENING + WORK, []),
        (OPENING + raised("OSError: [Errno 122] Disk quota exceeded"), [("quota-exceeded", "sure")]),
        (OPENING + raised("KeyError: 'pt'"), [("program-error", "sure")]),
    ],
)
def test_an_error_of_an_earlier_run_in_the_same_stderr_is_no_finding(last_run, expected):
    assert told(OPENING + raised("OSError: [Errno 122] Disk quota exceeded") + last_run) == expected


@pytest.mark.parametrize(("after", "expected"), [("Done\n", [("program-error", "sure")]), (WORK, [])])
def test_a_traceback_is_no_finding_if_the_output_ends_at_work(after, expected):
    assert told(raised("KeyError: 'pt'") + after) == expected


def test_a_time_limit_does_not_follow_from_an_early_error():
    end = "slurmstepd: error: *** JOB 7 ON wn1 CANCELLED AT 2026-03-14T09:26:53 DUE TO TIME LIMIT ***\n"
    assert told("run.sh: line 2: module: command not found\n" + WORK + end)[0][0] == "runtime-exceeded"


def test_any_later_submission_that_got_further_counts():
    stories = (RUN, ended(2)), (RUN, using(5), using(5), BY_HAND), (RUN, BY_HAND)
    assert told(submissions(*stories))[-1] == ("job-failed", "guess")


def test_held_jobs_that_were_tidied_up_afterwards_do_not_lead():
    hold = held("Error from slot1@node4: Failed to execute 'a.sh': (errno=8: 'Exec format error')", 6)
    text = submissions((RUN, hold), (RUN, hold), (RUN, ended(1)))
    text += "".join(log(BY_HAND).replace("(040.", f"(0{cluster}.") for cluster in (40, 41))
    assert told(text) == [("job-failed", "sure"), ("exec-format", "guess")]


def test_a_preemption_is_over_once_the_job_runs_again():
    assert told(log(SUBMIT, RUN, (4, "Job was evicted. Code 1019 Subcode 0\n\t(0) CPU times"), RUN)) == []


@pytest.mark.parametrize("last", [(), (RUN,)])
def test_a_submission_under_way_hides_a_removal(last):
    assert told(submissions((RUN, BY_HAND), last)) == []


def test_a_submission_that_was_removed_at_once_puts_a_failure_in_doubt():
    finding, _ = findings(submissions((RUN, ended(1)), (BY_HAND,)))
    assert (finding.confidence, finding.advice[-1]) == ("guess", "If it fails again, send me its stderr.")


def test_a_job_that_runs_after_its_release_may_be_mended():
    released = (13, "Job was released.\n\tvia condor_release (by user ana)")
    no_input = held("Transfer input files failure: reading from file /h/a.txt: (errno 2) No such file", 13)
    assert told(log(SUBMIT, no_input, released, RUN)) == []
    assert told(log(SUBMIT, RUN, NO_MEMORY, released, RUN)) == [("memory-exceeded", "guess")]
    assert told(submissions((RUN, NO_MEMORY, released, RUN), (RUN, ended(1))))[0] == ("job-failed", "sure")


def test_the_figures_of_memory_agree_with_the_reason():
    over = "Job has gone over cgroup memory limit of 1024 megabytes. Last measured usage: 1010 megabytes."
    [finding] = findings(log(SUBMIT, RUN, using(300), (21, f"Error from starter on slot1@node4:\n\t{over}")))
    assert "used 1,010 MB and had asked for 1,024 MB" in finding.summary


def test_a_setback_is_over_once_the_next_run_has_long_outlasted_it():
    setback = (7, "Shadow exception!\n\tError from slot1@node4: the starter gave up")
    assert told(log(SUBMIT, RUN, setback, RUN))
    assert told(log(SUBMIT, RUN, setback, RUN, using(5), using(5), using(5))) == []


def test_a_spooled_jobs_hold_and_removal_are_no_findings():
    assert told(log(SUBMIT, held("Spooling input data files", 16), (13, "Job was released."))) == []
    assert told(log(SUBMIT, RUN, ended(0), BY_HAND)) == []
    assert told(log(SUBMIT, RUN, ended(1), BY_HAND)) == [("job-failed", "sure")]
