"""A failure that the story has left behind is a plain line. One that it has not stays a finding."""

import pytest

from tests.paste.logs import BY_HAND, RUN, SUBMIT, ended, log
from tests.paste.test_advice import NOT_ACTIVE, answer
from tests.paste.test_before_and_after import provoked
from tests.paste.test_endings import first, raised, report
from tests.paste.test_several_runs import NO_MEMORY, submissions

WORK = "".join(f"INFO batch {number} done\n" for number in range(40))
WARNINGS = "".join(f"fit.py:{number}: UserWarning: bin {number} is empty\n" for number in range(8))
CANCELLED = "slurmstepd: error: *** JOB 7 ON wn1 CANCELLED AT 2026-03-14T09:26:53 ***\n"
AS_A_NODE = "<192.0.2.1:9618>\n    DAG Node: {}"


@pytest.mark.parametrize(
    ("last", "how"), [((RUN, ended(0)), "succeeded."), ((RUN,), "has not ended"), ((), "has not ended")]
)
def test_an_earlier_submissions_failure_is_a_line(last, how):
    told = report(submissions((RUN, ended(3)), last))
    assert told.findings == []
    assert f"41, {how}" in told.passed[0]
    assert told.passed[1:] == ["An earlier one failed: 40.0 failed with exit code 3."]
    assert "no other failure" in told.all_clear[0]


def test_an_earlier_job_that_is_still_held():
    told = report(submissions((RUN, NO_MEMORY), (RUN, ended(0))))
    assert (told.findings, "1 earlier job held" in told.passed[-1]) == ([], True)
    assert first(submissions((RUN, NO_MEMORY), (RUN,))) == ("memory-exceeded", "sure")


def test_a_removal_that_tidies_up_after_the_last_submission_is_no_finding():
    assert first(submissions((RUN, ended(0))) + log(BY_HAND).replace("(040.", "(039.")) is None


def test_separate_logs_may_be_of_separate_work():
    both = submissions((RUN, ended(1)), (RUN, ended(0)))
    split = both.index("000 (041")
    assert first(both[:split], both[split:])[0] == "job-failed"


def test_a_node_makes_up_for_a_plain_job_but_not_for_another_node():
    before, after = (log(SUBMIT, RUN, ended(code)) for code in (1, 0))
    after = after.replace("(040.", "(041.").replace("03-14", "03-15").replace("<192.0.2.1:9618>", AS_A_NODE.format("b"))
    assert first(before + after) is None
    assert first(before.replace("<192.0.2.1:9618>", AS_A_NODE.format("a")) + after) == ("job-failed", "sure")


def test_a_crash_in_stderr_stands_beside_a_last_submission_that_succeeded():
    assert first(submissions((RUN, ended(1)), (RUN, ended(0))), raised("KeyError: 'pt'"))[0] == "program-error"


def test_the_last_submissions_trouble_leads_over_an_earlier_failure():
    lost = (24, "Job reconnection failed\n    Job not found at execution machine")
    assert first(submissions((RUN, ended(1)), (lost,)))[0] == "worker-disconnected"


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (raised("KeyError: 'pt'") + WORK, "KeyError: 'pt'"),
        (raised("KeyError: 'pt'") + WARNINGS, "KeyError: 'pt'"),
        (NOT_ACTIVE + WARNINGS, "conda"),
        ("run.sh: line 2: hadd: command not found\nINFO 40 plots are written\n", "hadd"),
    ],
)
def test_an_error_that_much_work_follows_is_a_line(text, words):
    told = report(text)
    assert (told.findings, words in told.passed[0], "may be missing" in told.all_clear[0]) == ([], True, True)


@pytest.mark.parametrize(
    "texts",
    [
        ["run.sh: line 2: 412 Segmentation fault ./fit\n" + WORK],
        ["run.sh: line 2: 412 Killed ./fit\n" + WORK],
        [raised("KeyError: 'pt'") + "INFO copying back\n" * 15 + "Done\n"],
        [raised("KeyError: 'pt'") + WORK, log(SUBMIT, RUN, ended(0))],
        [NOT_ACTIVE],
    ],
)
def test_no_all_clear_over_a_crash(texts):
    assert report(*texts).findings


def test_an_error_that_logging_reports_stops_nothing(tmp_path):
    text = provoked("import logging\nlogging.warning('runs:', 3)", tmp_path)
    assert (first(text), first(text + raised("KeyError: 'pt'"))) == (None, ("program-error", "sure"))


def test_an_error_that_a_package_logs_as_it_is_imported_stops_nothing():
    caught = raised("OSError: too old").replace("/work/", "/env/site-packages/fast/")
    assert (first("No fast kernels: too old\n" + caught), first(caught)[0]) == (None, "program-error")


@pytest.mark.parametrize("early", [NOT_ACTIVE, "FATAL: could not open image /data/fit.sif\n" + WORK * 3])
def test_a_cancellation_leads_over_what_the_job_got_past(early):
    assert first(early + CANCELLED)[0] == "removed-by-user"


def test_a_file_is_read_by_its_ending_though_some_lines_sound_like_a_person():
    chatty = "We think that you should train this model before you use it, if your data is new to it.\n"
    assert first("FATAL: could not open image /data/fit.sif\n" + WORK * 3 + chatty + CANCELLED)[0] == "removed-by-user"


def test_a_cancellation_is_not_its_own_forerunner():
    assert "Before that" not in answer(WORK * 3 + CANCELLED)


def test_a_probe_does_not_lead_over_the_scripts_own_error():
    [finding] = report("run.sh: line 2: nvidia-smi: command not found\nERROR: no runs were given\n").findings
    assert "no runs were given" in finding.summary


def test_a_refused_right_is_only_a_hint_beside_the_cause():
    text = "run.sh: line 2: ./greet: Permission denied\nFATAL: container creation failed: mount error\n"
    [finding] = report(text).findings
    assert (finding.cause, "./greet" in finding.advice[-1]) == ("container-failed", True)


def test_a_file_that_could_not_be_written_is_no_input():
    text = "out/a.txt: No such file or directory\n\nCannot write to 'out/a.txt' (No such file or directory).\n"
    assert [each.cause for each in report(text).findings] == ["output-path-missing"]


def test_a_step_that_refused_an_option_is_named_before_the_file_that_it_owed():
    missed = raised("FileNotFoundError: [Errno 2] No such file or directory: 'hits.txt'")
    assert "illegal option" in report("find.sh: illegal option -- q\n" + missed).findings[0].summary


@pytest.mark.parametrize(
    ("module", "use", "says"),
    [
        ("None.size", "", "from shaky while it is imported"),
        ("def go():\n    raise Exception('no')", "shaky.go()", "shaky raised"),
    ],
)
def test_an_error_inside_a_package_is_told_as_the_packages(module, use, says, tmp_path):
    (tmp_path / "site-packages").mkdir()
    (tmp_path / "site-packages" / "shaky.py").write_text(module)
    assert says in answer(provoked(f"import sys\nsys.path.append('site-packages')\nimport shaky\n{use}", tmp_path))


@pytest.mark.parametrize("end", ["", "Exiting because a job execution failed.\n"])
def test_the_log_of_a_snakemake_rule_is_named(end):
    text = "Error in rule skim:\n    jobid: 3\n    log: logs/skim.log (check log file(s) for error details)\n"
    assert "log is logs/skim.log." in report(text + end).findings[0].summary


def test_a_job_that_another_batch_system_killed_is_not_called_held():
    assert "held" not in report("=>> PBS: job killed: walltime 70 exceeded limit 60\n").findings[0].summary
