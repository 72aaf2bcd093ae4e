"""Errors that a job lived past, errors that others only pass on, and advice that has to fit the error's details."""

import pytest

from tests.paste.test_endings import first, raised, report

NO_MODULES = "run.sh: line 2: /opt/modules/bin/modulecmd: No such file or directory\n"
NO_FILE = "FileNotFoundError: [Errno 2] No such file or directory: 'out/a.txt'"
SUBMIT = "executable = fit\noutput = fit.out\n{}\nqueue\n"


def served(*minutes, words="Answered request"):
    return "".join(f"[I 09:{minute:02}:00.120 FitApp] {words} {minute}\n" for minute in minutes)


def advice(text):
    finding = report(text).findings[0]
    return " ".join([finding.summary, *finding.advice, finding.check])


@pytest.mark.parametrize(
    "text",
    [
        served(1) + raised("RuntimeError: no reply") + served(2, 4, 9, 30),
        served(*range(50)) + raised("KeyboardInterrupt") + served(50, 51, 52, 59),
        NO_MODULES + served(1),
        NO_MODULES + served(1) + "    open the page in a browser\n" * 11,
        "fitting\nCould not save glyph cache [Errno 122] Disk quota exceeded\n",
        "slurmstepd: error: couldn't chdir to `/fit': No such file or directory: going to /tmp instead\n" + served(1),
    ],
)
def test_an_error_that_the_job_lived_past_is_no_finding(text):
    assert first(text) is None


@pytest.mark.parametrize("after", [served(1, 2), served(1, 4, 9, 30, words="Uploading part")])
def test_a_wrapper_that_winds_up_does_not_hide_the_error(after):
    assert first(raised("RuntimeError: no reply") + after)[0] == "program-error"


def test_a_report_of_logging_is_known_without_its_heading():
    cut = raised("TypeError: not enough arguments for format string") + "Call stack:\n"
    assert first(cut + '  File "/work/fit.py", line 2, in <module>\n    log.info("%s %s", 1)\n') is None


def test_a_pool_only_raises_its_workers_error_anew():
    worker = raised(NO_FILE).replace("main()", "open(name, 'w')")
    text = f'"""\n{worker}"""\nThe above exception was the direct cause of the following exception:\n{raised(NO_FILE)}'
    assert first(text)[0] == "output-path-missing"


def test_a_crash_that_repeats_keeps_its_cause_where_the_first_is_cut_off():
    library = "fit: /lib64/libc.so.6: version `GLIBC_2.38' not found (required by libfit.so)\n"
    crash = " *** Break *** segmentation violation\n" + "#4 0x00 in main ()\n" * 15
    cancelled = "slurmstepd: error: *** JOB 7 ON wn1 CANCELLED AT 2026-03-14T09:26:53 ***\n"
    assert first(crash + (library + crash) * 3)[0] == "missing-library"
    assert first((library + crash) * 3 + cancelled) == ("missing-library", "guess")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "make: *** [Makefile:2: fit] Error 1\nrun.sh: line 4: ./fit: No such file or directory\n"
            "slurmstepd: error: Detected 2 oom_kill events in StepId=7.batch.\n",
            "memory-exceeded",
        ),
        ("run.sh: line 3: 41 Killed ./fit\nmv: cannot stat 'a.txt': No such file or directory\n", "memory-exceeded"),
        ("run.sh: line 3: ./bin/fit: No such file or directory\n", "command-not-found"),
        ("09:00:01 INFO bash: line 1: hadd: command not found\n", "command-not-found"),
        ("bash: -c: line 1: unexpected EOF while looking for matching `''\n", "program-error"),
        ("WorkflowError in line 4 of /work/Snakefile:\nno such profile\n", "program-error"),
        (raised("fit.ReadError: 1 problem\n  maps/a.png; No such file or directory"), "input-missing"),
        ("fitting\nsrun: error: wn1: tasks 0-3: Exited with exit code 2\n", "job-failed"),
    ],
)
def test_the_cause(text, cause):
    assert first(text)[0] == cause


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (NO_MODULES, "without modules"),
        ("python3: can't open file 'fit_*.py': [Errno 2] No such file or directory\n", "No file matched"),
        ("usage: fit.py [-h]\nfit.py: error: unrecognized arguments:  \n", "space after a backslash"),
        (
            "run.sh: line 2: cd: fits: No such file or directory\n"
            "python3: can't open file 'fit.py': [Errno 2] No such file or directory\n",
            "could not change to that folder",
        ),
        (
            raised("ModuleNotFoundError: No module named 'ana'").replace("/work/", "/work/ana/tools/"),
            "PYTHONPATH in the job's script: /work.",
        ),
        ("terminate called after throwing an instance of 'E'\n  what():  NCCL timeout\n", "other ranks"),
        (SUBMIT.format("requirements = OpSys == 'LINUX'"), 'Write "LINUX"'),
        (SUBMIT.format("arguments = -v < cases.txt"), "input = cases.txt"),
    ],
)
def test_the_advice_fits_the_details(text, words):
    assert words in advice(text)


def test_a_missing_file_with_no_name_is_not_named_after_its_exception():
    assert "= fit.LinkError" not in advice(raised("fit.LinkError: No such file or directory"))


@pytest.mark.parametrize("line", ["requirements = Owner == \"o'neil\" && 'a b' == 1", "arguments = \"-c 'fit < a'\""])
def test_quotes_that_are_meant_are_no_mistake(line):
    assert first(SUBMIT.format(line)) is None


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            "fit.c:(.text+0x1a): undefined reference to `area'\nrun.sh: line 3: ./fit: No such file or directory\n",
            "linked",
        ),
        ("! LaTeX Error: File `lab.cls' not found.\n! Emergency stop.\nERROR: no report\n", "lab.cls"),
        ("ValueError in line 4 of /work/Snakefile:\nno samples\n", "no samples"),
        ("{Too many output arguments.\nError in fit (line 3)\n}\n", "MATLAB code at fit (line 3)"),
        ("fitting\nCommand '['fit']' returned non-zero exit status 2.\n", "a command failed"),
        ("fitting\nERROR: cannot open file /data/a.root\n", "did not find a file"),
        ("Error in <ACLiC>: Executing 'rootcling fit.C' failed!\n", "shared folder"),
        ("ImportError: No module named site\n" + raised(NO_FILE), "The job looked for out/a.txt"),
        (
            "ERROR: No matching distribution found for fitlib\n"
            + raised("ModuleNotFoundError: No module named 'fitlib'"),
            "pip",
        ),
    ],
)
def test_the_error_that_explains_the_ending_is_told(text, words):
    assert words in advice(text)


def test_a_command_that_the_program_says_it_does_without_is_no_finding():
    assert first("fitting\nfatal: bad object HEAD\nWARNING:fit:no version, skipping the stamp\n") is None


@pytest.mark.parametrize(
    ("megabytes", "cause"), [(2048, "memory-exceeded"), (3000, "memory-exceeded"), (3217, "job-crashed")]
)
def test_a_request_that_only_follows_the_use_shows_no_lack_of_memory(megabytes, cause):
    log = (
        "005 (061.000.000) 2026-03-14 09:26:53 Job terminated.\n\t(0) Abnormal termination (signal 9)\n"
        "\tPartitionable Resources :    Usage  Request Allocated\n"
        f"\t   Memory (MB)          :     {megabytes}     {megabytes}      {megabytes}\n...\n"
    )
    assert first(log)[0] == cause
