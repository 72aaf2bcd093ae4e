"""The advice fits the error, and thin evidence gives only a guess."""

import pytest

from rules.paste.submit_checks import submit_findings, submit_remarks
from tests.paste.logs import BY_HAND, RUN, SUBMIT, ended, held, log, using
from tests.paste.test_endings import BOOK, EVICTED, WORK, first, raised, report

TIMED = "real\t0m1.2s\nuser\t0m1.0s\nsys\t0m0.1s\n"
NOT_ACTIVE = "CondaError: Run 'conda init' before 'conda activate'\n"
UNOPENED = "SysError in <TFile::TFile>: file plots/a.root can not be opened (No such file or directory)\n"
BREAK = " *** Break *** segmentation violation\n"
NO_COMMA = "SHADOW at 192.0.2.1 failed to send file(s) to <192.0.2.2:4>: error reading from /h/a.sh b.txt: (errno 2)"
UNINSPECTED = "Error from slot1@node4: Cannot inspect exited container"


def answer(text):
    finding = report(text).findings[0]
    return " ".join([finding.summary, finding.check, *finding.advice])


@pytest.mark.parametrize(
    ("text", "says", "never"),
    [
        (raised("NameError: name 'cuts' is not defined"), "misspelling", "worker's software"),
        (raised("TypeError: fit() got an unexpected keyword argument 'tol'"), "another version", "by hand"),
        (raised("FileNotFoundError: [Errno 2] No such file or directory: ''"), "name is empty", "transfer_input"),
        (raised("FileNotFoundError: [Errno 2] No such file or directory: '/data/a.csv'"), "mount", "own folder"),
        (raised("PermissionError: [Errno 13] Permission denied: '/data/a.csv'"), "rights", "chmod +x"),
        (raised("PermissionError: [Errno 13] Permission denied: '/a.csv'"), "probably empty", "chmod +x"),
        (raised("RuntimeError: CUDA out of memory."), "smaller batches", "event log"),
        (raised("RuntimeError: CUDA error: invalid device ordinal"), "count from 0", "capability"),
        (raised("EOFError: EOF when reading a line"), "nobody to answer", "by hand"),
        ("FATAL: Access to the path a.json is denied.\n", "rights", "unmarked"),
        ("run.sh: line 5: ./fit: Permission denied\n", "chmod +x", "HOME"),
        ("run.sh: line 5: --seed: command not found\n", "backslash", "installed"),
        ("mv: invalid option -- 'q'\nTry 'mv --help' for more information.\n", "set -x", "bash -n"),
        (raised("ValueError: the plan needs 4 GPUs"), "request_gpus", "by hand"),
        (raised("RuntimeError: Expected all tensors to be on the same device"), ".to(device)", "by hand"),
        (raised("TypeError: can't convert cuda:0 device type tensor to numpy."), ".cpu()", "by hand"),
        (raised("MemoryError: Error allocating 64 bytes of device memory (out of memory)."), "GPU", "time -v"),
        (raised("ModuleNotFoundError: No module named 'scipy'"), "so install it", "conda.sh"),
        (NOT_ACTIVE + raised("ModuleNotFoundError: No module named 'scipy'"), "conda.sh", "install it"),
        ("EnvironmentLocationNotFound: Not a conda environment: /home/ana/env\n", "conda env list", "conda.sh"),
        (
            'Failed building wheel for fit\nCommand "python setup.py" failed with error code 1 in /tmp\n',
            "pip",
            "by hand",
        ),
        (UNOPENED + "Warning in <TFile::Init>: no keys recovered\n" * 120 + BREAK, "plots/a.root", "lines before"),
        (log(RUN, (7, f"Shadow exception!\n\t{UNINSPECTED}"), BY_HAND), "was stopped because Docker", "held"),
        (log(held(NO_COMMA, 13), BY_HAND), "commas", "would fail"),
        (UNOPENED.replace("plots", "/data/plots") + BREAK, "spelling", "empty folder"),
        ("executable = fit.sh\nout = fit.out\nlog = fit.log\nqueue\n", "Did you mean output", "error"),
        ("universe = docker\ndocker_image =\nexecutable = fit.sh\nqueue\n", "Name the image", "ignores"),
        (log(*[RUN, EVICTED] * 7), "Split it", "brief"),
        (
            log(
                RUN,
                held("Error from slot1@node4: Failed to execute 'a.sh': (errno=8: 'Exec format error')", 6),
                BY_HAND,
            ),
            "#!/bin/bash",
            "release",
        ),
        (
            log(
                RUN, using(2100), held("Job has gone over memory limit of 2048 megabytes. Peak usage: 9000 megabytes.")
            ),
            "used 9,000 MB",
            "2,100",
        ),
    ],
)
def test_the_advice_fits_the_error(text, says, never):
    assert says in answer(text)
    assert never not in answer(text)


def test_runs_of_a_few_minutes_are_not_to_be_split():
    minutes = log(*[RUN, EVICTED] * 6).replace("2026-03-14 00:", "2026-03-14 00:00:").replace(":00 Job", " Job")
    assert "Shorter jobs will not cure" in answer(minutes)


@pytest.mark.parametrize(
    ("error", "expected"),
    [
        ("urllib.error.URLError: <urlopen error timed out>", ("transfer-network", "guess")),
        ("RuntimeError: cuDNN error: CUDNN_STATUS_NOT_INITIALIZED", ("gpu-unsuitable", "guess")),
        ("ValueError: the folder runs was not found", ("input-missing", "guess")),
        ("RuntimeError: this needs h5py, so pip install it", ("python-import", "guess")),
        ("OSError: the device gave up", ("program-error", "guess")),
        ("KeyError: 'file not found'", ("program-error", "sure")),
    ],
)
def test_an_error_that_may_be_the_workers_doing_is_a_guess(error, expected):
    assert first(raised(error)) == expected


def test_an_error_long_before_an_untroubled_end_is_a_guess():
    full = "cp: error writing 'a.dat': No space left on device\n"
    assert first(WORK + full) == ("disk-full", "sure")
    assert first(full + WORK * 6) == ("disk-full", "guess")


@pytest.mark.parametrize(
    ("day", "end", "confidence"),
    [("15", ended(1), "sure"), ("15", BY_HAND, "guess"), ("14", ended(0), "sure")],
)
def test_a_failure_that_the_last_submission_did_not_repeat_is_a_guess(day, end, confidence):
    later = log(SUBMIT, RUN, end).replace("(040.", "(041.").replace("03-14", f"03-{day}")
    assert first(log(SUBMIT, RUN, ended(1)) + later) == ("job-failed", confidence)


def test_what_the_last_submission_died_of_leads():
    earlier = "".join(log(SUBMIT, RUN, ended(127), proc=proc) for proc in range(3))
    later = log(SUBMIT, RUN, ended(1)).replace("(040.", "(041.").replace("03-14", "03-15")
    assert first(earlier + later) == ("job-failed", "sure")


def test_a_script_that_ends_well_got_past_a_missing_folder_but_not_a_missing_program():
    end = "run.sh finished with exit status 0\n"
    assert first("run.sh: line 1: cd: /home/ana: No such file or directory\n" + end) is None
    assert first("run.sh: line 4: fit.py: No such file or directory\n" + end)[0] == "input-missing"


def test_a_traceback_that_python_ignored_does_not_hide_the_last_error():
    ignored = "Exception ignored in: <function close>\n" + raised("ValueError: odd") + WORK
    assert first(ignored) is None
    assert "fatal: bad object" in answer(ignored + "fatal: bad object HEAD\n")


def test_the_first_of_a_scripts_errors_leads():
    copy, unzip = "cp: cannot stat 'a.zip': No such file or directory\n", "run.sh: line 5: unzip: command not found\n"
    assert first(copy + unzip) == ("input-missing", "guess")
    assert first(unzip + copy) == ("command-not-found", "sure")


@pytest.mark.parametrize(
    ("line", "after"),
    [
        ("Could not read the grid", TIMED),
        ("calibration failed", "rm: cannot remove 'a.tmp': No such file or directory\n"),
        ("fatal: the index is in use", "Another process has it.\nEnd that and try again.\n"),
        ("aligner exited with status 3", ""),
        ("TypeError: fit is not a function", "    at main (/work/fit.js:3:1)\nNode.js v20.1.0\n"),
        (
            "gzip: stdin: not in gzip format",
            "tar: Child returned status 1\ntar: Error is not recoverable: exiting now\n",
        ),
        ("fit.c:3:1: error: unknown type name 'flot'", "    3 | flot x;\n      | ^~~~\n"),
    ],
)
def test_the_last_error_is_quoted_in_any_language(line, after):
    assert line in answer(f"{WORK}{line}\n{after}")
    assert first(f"{WORK}{line}\n{after}")[1] == "guess"


@pytest.mark.parametrize(
    "line",
    [
        "12 passed, 0 failed",
        "Could not read the cache, continuing",
        "id: cannot find name for group ID 4100",
        "mkdir: cannot create directory 'out': File exists",
    ],
)
def test_a_last_line_that_stops_nothing_is_no_finding(line):
    assert first(f"{WORK}{line}\n{TIMED}") is None


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ("a.csv b.csv", ("submit-syntax", "guess")),
        ("ref.fa* b.csv", ("submit-syntax", "guess")),
        ("a.csv, b.csv", None),
        ("my data.csv", None),
    ],
)
def test_input_files_need_commas(files, expected):
    assert first(f"executable = fit.sh\nlog = fit.log\ntransfer_input_files = {files}\nqueue\n") == expected


def submitted(cluster, *events):
    """A later cluster is submitted on a later day."""
    return log(SUBMIT, *events).replace("(040.", f"(0{cluster}.").replace("03-14", f"03-{cluster - 26}")


def test_a_removal_by_hand_does_not_bring_back_a_mended_failure():
    text = submitted(40, RUN, ended(126)) + submitted(41, RUN, ended(1)) + submitted(42, BY_HAND)
    found = [(each.cause, each.confidence) for each in report(text).findings]
    assert found[:2] == [("job-failed", "guess"), ("permission-denied", "guess")]


def test_the_evidence_of_restarts_is_not_the_removal_that_ended_them():
    assert report(log(*[RUN, EVICTED] * 7, BY_HAND)).findings[0].evidence == ("Job was evicted.",)


def test_a_syntax_error_is_no_finding_where_a_shell_read_python():
    text = "job7: line 1: from: command not found\njob7: line 3: syntax error near unexpected token `('\n"
    assert [each.cause for each in report(text).findings] == ["exec-format"]


def test_a_missing_dag_file_is_called_one():
    assert "the DAG file a.dag" in answer("ERROR: Failed to open a.dag: No such file or directory")


def test_a_step_that_slurm_ends_for_a_failed_task_was_not_removed():
    ended_for_it = "slurmstepd: error: *** STEP 7.0 ON wn1 CANCELLED AT 2026-03-14T09:26:53 ***\n"
    assert first(ended_for_it)[0] == "removed-by-user"
    assert first("srun: error: wn1: task 2: Exited with exit code 1\n" + ended_for_it) != first(ended_for_it)


def test_a_refused_connection_far_from_any_word_of_htcondor_is_no_daemons():
    assert first("viewer: Connection refused\n" + WORK + "saved in /var/lib/condor/execute/dir_7\n") is None


@pytest.mark.parametrize(
    ("hold", "leads"),
    [
        (held("Error from slot1@node4: Failed to execute 'a.sh': (errno=8: 'Exec format error')", 6), False),
        (held("Job has gone over memory limit of 2048 megabytes.", 34), True),
    ],
)
def test_a_later_start_mends_only_a_failure_to_start(hold, leads):
    findings = report(submitted(40, RUN, hold, BY_HAND) + submitted(41, RUN, EVICTED, BY_HAND)).findings
    assert [each.confidence for each in findings if each.cause != "removed-by-user"] == ["guess"]
    assert (findings[0].cause != "removed-by-user") == leads


def test_the_error_that_ends_the_output_leads_over_one_of_an_earlier_run():
    earlier = raised("KeyError: 'pt'") + "DEBUG read a batch\n" * 60
    assert "KeyError" in report(earlier).passed[0]
    assert "the table is empty" in answer(earlier + "Error: the table is empty\n")


def test_forced_requirements_get_a_remark():
    file = report("executable = fit.sh\nlog = fit.log\n+Requirements = HasDocker\nqueue\n").submit_files[0]
    assert not submit_findings(BOOK, file)
    assert "without the +" in submit_remarks(BOOK, file)[0]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("run.sh: line 2: Export: command not found\n", "in lower case, as export"),
        ("run.sh: line 2: ...: command not found\n", "stray or invisible characters"),
        ("run.sh: line 2: cd: /home/ana/fit: No such file or directory\n", "could not change to that folder"),
        ("Error in .External2(C_X11) : \n  unable to start device PNG\nExecution halted\n", '"cairo"'),
        (raised('  File "parser.pxi", line 6, in parse\nValueError: odd'), "fit.py, line 9"),
    ],
)
def test_the_advice_fits_what_the_line_shows(text, words):
    assert words in answer(text)


@pytest.mark.parametrize("count", ["N_JOBS", "{count}", "# once"])
def test_a_queue_statement_in_a_template_is_one(count):
    assert first(f"executable = fit.sh\nlog = fit.log\nerror = fit.err\nqueue {count}\n") is None


@pytest.mark.parametrize(
    ("text", "cause", "words"),
    [
        (raised("RuntimeError: Not compiled with CUDA support"), "gpu-unsuitable", "for CPUs only"),
        (raised("ValueError: numpy.dtype has the wrong size, try recompiling"), "python-import", "version of NumPy"),
        (raised("sqlite3.OperationalError: unable to open database file"), "input-missing", "Check the name"),
        (raised("RuntimeError: Table /data/runs does not exist"), "input-missing", "Check the name"),
        (raised("  ValueError: odd"), "program-error", "ValueError: odd"),
        (
            "tar: /data/in.tar: Cannot open: Not a directory\nmv: cannot stat 'out.h5': No such file or directory\n",
            "input-missing",
            "unpack /data/in.tar",
        ),
    ],
)
def test_an_error_that_says_what_is_lacking_is_told_so(text, cause, words):
    assert first(text)[0] == cause
    assert words in answer(text)


def test_the_output_does_not_end_with_an_error_that_another_program_follows():
    assert first("fatal: bad object HEAD\n[Plotter] Writing 40 bytes to fit.png\n") is None


def test_a_node_of_several_jobs_keeps_its_hold_when_they_are_removed():
    event = "03/14/26 09:00:00 Event: ULOG_JOB_{} for HTCondor Node fit (40.{}.0)\n"
    reason = "03/14/26 09:00:00   Hold reason: Job has gone over memory limit of 2048 megabytes.\n"
    holds = "".join(event.format("HELD", proc) + reason for proc in range(2))
    assert first(holds + "".join(event.format("ABORTED", proc) for proc in range(2)))[0] == "memory-exceeded"
