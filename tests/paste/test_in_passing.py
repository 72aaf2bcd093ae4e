"""Errors that a job goes on after, those that it does not, and both in other languages."""

import pytest

from tests.paste.test_endings import first, raised, report

STEPS = "".join(f"fitted {number} of 3\n" for number in (1, 2, 3))
R_WARNING = "Warning message:\nIn library(package) :\n  there is no package called 'ape'\n"
CAUGHT = "org.lab.StepException: no better step\n\tat org.lab.Fit.step(Fit.java:14)\n"
AT_EXIT = (
    "Traceback (most recent call last):\n"
    '  File "/usr/lib/python3.11/multiprocessing/util.py", line 300, in _run_finalizers\n'
    "    finalizer()\nOSError: [Errno 16] Device or resource busy: '.nfs0041'\n"
)


@pytest.mark.parametrize(
    "text",
    [
        R_WARNING,
        'Warning messages:\n1: In normalizePath("~") :\n  path[1]="/home/ana": No such file or directory\n',
        "sh: timedatectl: command not found\n",
        "mv: failed to preserve ownership for '/data/a.root': Permission denied\n",
        "find: './lost+found': Permission denied\n" + STEPS,
        "Fontconfig error: No writable cache directories\n",
        "ERROR: fit 1.0 has requirement scipy<1.5, but you'll have scipy 1.6 which is incompatible.\n",
        "fatal: not a git repository (or any of the parent directories): .git\n",
        "run.sh: line 3: ulimit: stack size: cannot modify limit: Operation not permitted\n",
        "cannot chirp_connect to condor_starter\n\tError: 2 (No such file or directory)\n" + STEPS,
        "I0314 09:26:53.1 412 cuda_driver.cc:7] failed to allocate 9G: CUDA_ERROR_OUT_OF_MEMORY: out of memory\n",
        "ERROR: one input is empty\n" + STEPS,
        AT_EXIT,
        CAUGHT + "Continuing with the last step.\n",
        "slurmstepd: error: _cgroup_procs_check: failed on path (null)/cgroup.procs: No such file or directory\n",
    ],
)
def test_what_a_healthy_job_prints(text):
    assert first(text) is None


def test_a_warning_of_r_still_explains_the_error_after_it():
    assert first(R_WARNING + 'Error in rtree(4) : could not find function "rtree"\nExecution halted\n') == (
        "missing-library",
        "sure",
    )


@pytest.mark.parametrize(("after", "expected"), [(STEPS, None), ("See the manual.\n", ("command-not-found", "sure"))])
def test_a_few_lines_of_work_put_an_error_in_the_past(after, expected):
    assert first("run.sh: line 2: hadd: command not found\n" + after) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("ERROR: Lost atoms\nLast command: run 100\n", "ERROR: Lost atoms"),
        ("Fatal error:\nToo many warnings\nSee the manual\nfor more.\n", "Fatal error: Too many warnings"),
        ("Error: no tree named Events\ncp: cannot stat 'out.root': No such file or directory\n", "no tree named"),
        ("Error: no tree named Events\nmv: cannot stat 'out.root': No such file or directory\n", "no tree named"),
        ("awk: cmd. line:1: fatal: division by zero attempted\n", "division by zero"),
        ("sed: -e expression #1, char 5: unterminated `s' command\n", "unterminated"),
        ("hadd exiting due to error in a.root\n", "a.root"),
        ("lua: fit.lua:5: attempt to call a nil value\nstack traceback:\n\t[C]: in ?\n", "Lua code at fit.lua:5"),
        ("%MSG-s ArtException: PostEndJob\n---- Other BEGIN\n  no hits\n---- Other END\n%MSG\n", "code: no hits"),
        ("Error in `mutate()`:\nCaused by error:\n! object 'pt' not found\nExecution halted\n", "'pt' not found"),
    ],
)
def test_an_error_with_more_after_it_is_named(text, words):
    finding = report(text).findings[0]
    assert (finding.cause, words in finding.summary) == ("program-error", True)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("run.sh: Zeile 3: hadd: Kommando nicht gefunden.\n", "command-not-found"),
        ("run.sh: ligne 3: hadd\u00a0: commande introuvable\n", "command-not-found"),
        ("run.sh: línea 9:  4127 Violación de segmento  (`core' generado) ./fit\n", "job-crashed"),
        ("run.sh: riga 9:  4127 Ucciso                  ./fit\n", "memory-exceeded"),
        ("cat: runs.txt: Arquivo ou diretório inexistente\n", "input-missing"),
    ],
)
def test_a_shell_in_another_language(text, cause):
    assert first(text)[0] == cause


def test_a_persons_words_are_not_translated():
    assert first("Plan B: Abandon the fit\n") is None


@pytest.mark.parametrize("text", [CAUGHT, f'Exception in thread "main" {CAUGHT}Continuing with the next file.\n'])
def test_a_java_exception_counts_unless_its_program_goes_on(text):
    assert first(text) == ("program-error", "sure")


@pytest.mark.parametrize("between", ["", "12:00 starting\n"])
def test_what_every_run_prints_as_it_starts_is_not_the_cause(between):
    start = "Unable to open the site's log. Permission denied\n"
    assert first(start + raised("KeyError: 'pt'") + between + start)[0] == "program-error"
