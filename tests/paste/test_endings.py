"""Which of the things in a file ended the job: under launchers, in scripts that go on, and in logs of many jobs."""

import pytest

from rules.engine.rulebook import load_rulebook
from rules.paste.report import report_on
from tests.paste.logs import BY_HAND, RUN, SUBMIT, ended, held, log

BOOK = load_rulebook()
WORK = "12 events done\n" * 20
EVICTED = (4, "Job was evicted.\n\t(0) CPU times")


def report(*texts):
    return report_on(BOOK, "", [text.encode() for text in texts], asked=True)


def first(*texts):
    return next(((each.cause, each.confidence) for each in report(*texts).findings), None)


def raised(error):
    return f'Traceback (most recent call last):\n  File "/work/fit.py", line 9, in <module>\n    main()\n{error}\n'


def launched(code):
    ranks = [
        f"[{rank}]:\n  rank      : {rank}\n  exitcode  : {how} (pid: 4{rank})\n" for rank, how in enumerate([-15, code])
    ]
    error = raised("torch.distributed.elastic.multiprocessing.errors.ChildFailedError: ")
    return f"{error}{'=' * 60}\nfit.py FAILED\nFailures:\n{ranks[0]}Root Cause (first observed failure):\n{ranks[1]}"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (launched(-11), ("job-crashed", "sure")),
        (launched(-6), ("job-crashed", "sure")),
        (launched(-9), ("memory-exceeded", "guess")),
        (launched(1), ("program-error", "sure")),
        (raised("ValueError: a peer is gone") + launched(-11), ("job-crashed", "sure")),
        (raised("ModuleNotFoundError: No module named 'awkward'") + launched(-6), ("python-import", "sure")),
        (launched(-11) + raised("BrokenPipeError: [Errno 32] Broken pipe"), ("job-crashed", "sure")),
        (raised("ProcessExitedException: process 0 terminated with signal SIGSEGV"), ("job-crashed", "sure")),
        (raised("CalledProcessError: Command 'fit' returned non-zero exit status 139."), ("job-crashed", "sure")),
        (raised("CalledProcessError: Command 'fit' returned non-zero exit status 255."), ("program-error", "sure")),
        (raised("RuntimeError: worker (pid 4) is killed by signal: Segmentation fault. "), ("job-crashed", "sure")),
        (raised("concurrent.futures.process.BrokenProcessPool: one ended abruptly"), ("memory-exceeded", "guess")),
    ],
)
def test_a_launcher_only_reports_how_its_child_ended(text, expected):
    assert first(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("run.sh: line 2: hadd: command not found\n", ("command-not-found", "sure")),
        ("run.sh: line 2: module: command not found\n" + WORK, None),
        ("run.sh: line 2: module: command not found\n" + WORK + "Segmentation fault\n", ("job-crashed", "sure")),
        ("run.sh: line 2: /cvmfs/sw.lab.test/setup.sh: No such file or directory\n" + WORK, None),
        ("which: no java in (/usr/bin)\n" + WORK, None),
        ("ls: cannot access 'plots': No such file or directory\n", None),
        ("Exception in thread Thread-1:\n" + raised("ValueError: odd") + "done\n" * 9, None),
        ("fit.py:3: UserWarning: CUDA initialization: Found no NVIDIA driver on your system.\n", None),
        ("DEBUG run 7\n" + raised("KeyError: 'pt'") + "DEBUG run 8\n", ("program-error", "sure")),
        ("[Errno 13] Permission denied: '/fit.pkl'\n", ("permission-denied", "sure")),
        ("usage: fit INPUT\n", ("program-error", "guess")),
        ("epoch 3 train ERROR 0.4\n", None),
        ('#!/bin/bash\napptainer run fit.sif || echo "FATAL: the container failed"\n', None),
    ],
)
def test_an_error_counts_by_where_it_stands(text, expected):
    assert first(text) == expected


def test_an_error_that_a_failed_job_went_past_is_no_guess():
    assert first(log(RUN, ended(1)), "run.sh: line 2: hadd: command not found\n" + WORK)[1] == "sure"


def test_every_missing_file_is_named():
    [finding] = report("".join(f"cat: {name}: No such file or directory\n" for name in ("a.txt", "b.txt"))).findings
    assert "looked for a.txt," in finding.summary
    assert finding.summary.endswith("It also missed b.txt.")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("panic: no cases\n\ngoroutine 1 [running]:\nmain.main()", "Go code: no cases"),
        ("fit.rb:3:in `/': divided by 0 (ZeroDivisionError)", "Ruby code at fit.rb:3"),
        ("error: 'x' undefined\nerror: called from\n    fit at line 3 column 1", "Octave code at fit at line 3"),
        ("F0314 09:26:53.1 412 fit.cc:40] Check failed: n > 0", "fit.cc:40: Check failed"),
        ("Error in rule align:\n    jobid: 3\nExiting because a job execution failed.", "rule align"),
    ],
)
def test_further_forms_of_a_fatal_error(text, words):
    assert words in report(text).findings[0].summary


def test_exit_codes_count_together_against_another_failure():
    full = held("Error from slot1@node4: disk usage exceeded request_disk")
    ends = [full, full, ended(1), ended(2), ended(3)]
    assert first("".join(log(RUN, end, proc=proc) for proc, end in enumerate(ends)))[0] == "job-failed"


def test_jobs_that_went_with_their_dag_do_not_lead():
    reason = "removed because <OtherJobRemoveRequirements = DAGManJobId =?= 39> fired when job (39.0) was removed"
    gone = "".join(log(SUBMIT, (9, f"Job was aborted.\n\t{reason}"), proc=proc) for proc in (1, 2))
    assert [each.cause for each in report(gone + log(RUN, ended(1))).findings] == ["job-failed", "removed-by-dagman"]


def test_among_several_jobs_one_that_was_held_and_removed_counts_once():
    full = held("Error from slot1@node4: disk usage exceeded request_disk")
    findings = report(log(RUN, full, BY_HAND) + log(RUN, BY_HAND, proc=1)).findings
    assert [(each.cause, len(each.jobs)) for each in findings] == [("disk-exceeded", 1), ("removed-by-user", 1)]


def test_a_rescue_file_with_no_failed_node_is_no_all_clear():
    assert "removed or aborted" in report("# Nodes that failed: 0\n#   <ENDLIST>\n\nDONE fit\n").all_clear[0]


def test_an_eviction_is_over_once_the_job_runs_again():
    assert (first(log(SUBMIT, RUN, EVICTED))[0], first(log(SUBMIT, RUN, EVICTED, RUN))) == ("evicted", None)


@pytest.mark.parametrize(("end", "is_said"), [(ended(0), True), (ended(1), False), (BY_HAND, False)])
def test_a_later_submission_that_went_well_is_mentioned(end, is_said):
    text = log(SUBMIT, RUN, ended(1)) + log(SUBMIT, RUN, end).replace("(040.", "(041.")
    assert report(text).caveats == ["The last cluster in this log, 41, ended with exit code 0."] * is_said


def test_dagmans_exit_code_is_not_called_the_programs_own():
    in_the_schedd = (1, SUBMIT[1].replace("submitted from", "executing on"))
    [dagman], [other] = (report(log(SUBMIT, start, ended(1))).findings for start in (in_the_schedd, RUN))
    assert ("DAG failed" in dagman.summary, ".dagman.out" in dagman.advice[0]) == (True, True)
    assert ("program's own" in other.advice[0], "stderr" in other.advice[1]) == (True, True)


@pytest.mark.parametrize(
    ("lines", "findings", "remarks"),
    [
        ("arguments = 7", 1, 0),
        ("executable =\narguments = 7", 1, 0),
        ("", 0, 1),
        ("executable = fit\narguments = 7", 0, 0),
        ("shell = ./fit 7", 0, 0),
        ("docker_image = fit\narguments = 7", 0, 0),
        ("+InteractiveJob = true", 0, 0),
    ],
)
def test_a_submit_file_without_an_executable(lines, findings, remarks):
    told = report(f"universe = vanilla\noutput = fit.out\n{lines}\nqueue\n")
    said = [
        sum("no executable" in each for each in part) for part in ([f.summary for f in told.findings], told.caveats)
    ]
    assert said == [findings, remarks]


@pytest.mark.parametrize(
    ("text", "cause", "words"),
    [
        (
            "run.sh: line 2: fetch: command not found\n" + raised("FileNotFoundError: No such file or directory: 'a'"),
            "input-missing",
            "may be why: The command fetch",
        ),
        (
            "ERROR: No matching distribution found for fit\ncat: runs.txt: No such file or directory\n",
            "input-missing",
            "runs.txt",
        ),
        ("mv: invalid option -- 'R'\nTry 'mv --help' for more information.\n", "program-error", "invalid option"),
        ("input_line_9:2:3: error: use of undeclared identifier 'fit'\n (fit(7))\n  ^\n", "program-error", "compile"),
        (
            "".join(f"In file included from input_line_8:1:\nfit.C:{line}:1: error: odd\n" for line in (3, 40)),
            "program-error",
            "fit.C:3:",
        ),
        (
            "cc1plus: fatal error: fit_C_ACLiC_dict.cxx: No such file or directory\nError in <ACLiC>: it failed\n",
            "program-error",
            "Compile it once",
        ),
        (log(SUBMIT, *[RUN, EVICTED] * 7), "evicted", "started 7 times"),
        (log(SUBMIT, *[RUN, EVICTED] * 4, RUN), "evicted", "lost its slot"),
        ("executable = fit\noutput = fit.out  # one for all\nqueue", "submit-syntax", "comment after output"),
        ('executable = fit\narguments = 7 "a b"\nqueue', "submit-syntax", "double quote"),
        ("executable = fit\ntransfer_output_files\nqueue", "submit-syntax", "no value"),
        ("executable = fit\n+request_gpus = 1\nqueue", "submit-syntax", "requests nothing"),
        ("executable = fit\n+JobFlavour = workday\nqueue", "submit-syntax", '+JobFlavour = "workday"'),
        ("executable = fit\nqueue name from ", "submit-syntax", "nothing after from"),
        (
            "╭─ Traceback (most recent call last) ─╮\n" + "│ fit() │\n" * 90 + "╰─╯\nValueError: too few\n",
            "program-error",
            "ValueError: too few",
        ),
        (
            "run.sh: line 2: fetch: command not found\n" + WORK * 6 + "cat: runs.txt: No such file or directory\n",
            "input-missing",
            "runs.txt",
        ),
    ],
)
def test_what_leads_and_what_it_says(text, cause, words):
    finding = report(text).findings[0]
    assert (finding.cause, words in " ".join([finding.summary, *finding.advice])) == (cause, True)


@pytest.mark.parametrize("arguments", ["\"7 'a b'\"", r"7 \"a\"", '$INT(n,"%03d")', "--colour #fff"])
def test_sound_arguments(arguments):
    assert first(f"executable = fit\narguments = {arguments}\nqueue") is None


def test_an_error_from_long_before_the_end_is_left_out():
    assert first("run.sh: line 2: module: command not found\n" + WORK * 6) is None


def test_a_signal_that_fortran_reports_is_a_crash():
    assert first("forrtl: severe (174): SIGSEGV, segmentation fault occurred\n") == ("job-crashed", "sure")


def test_an_error_is_quoted_by_its_words_and_not_by_their_frame():
    frame = "*" * 70
    finding = report(raised(f"LookupError: \n{frame}\n  Resource punkt not found.\n{frame}")).findings[0]
    assert finding.cause == "input-missing"
    assert finding.summary.endswith("LookupError: Resource punkt not found.")


@pytest.mark.parametrize(("code", "rules"), [(0, []), (2, ["log-post-script"])])
def test_a_post_script_can_fail_a_job_that_succeeded(code, rules):
    post = 16, f"POST Script terminated.\n\t(1) Normal termination (return value {code})\n    DAG Node: fit"
    assert [each.rule for each in report(log(SUBMIT, RUN, ended(0), post)).findings] == rules
