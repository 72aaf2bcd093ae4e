"""What a job printed before and after an error decides whether that error ended it, and what to do about it."""

import subprocess
import sys

import pytest

from tests.paste.test_advice import NOT_ACTIVE, answer
from tests.paste.test_endings import first, raised, report

STEPS = "".join(f"Reading block {number}\n" for number in range(6))
KILLED = "run.sh: line 9: 412 Killed python3 fit.py\n"
NO_MODULE = raised("ModuleNotFoundError: No module named 'scipy'")
BAD_SYNTAX = '  File "fit.py", line 3\n    print(f"{cuts}")\n                  ^\nSyntaxError: invalid syntax\n'
NOT_COPIED = "cp: cannot stat 'old.txt': No such file or directory\n"


def provoked(code, tmp_path):
    (tmp_path / "fit.py").write_text(code)
    return subprocess.run([sys.executable, "-I", "fit.py"], cwd=tmp_path, capture_output=True, text=True).stderr


@pytest.mark.parametrize(
    "error",
    [
        raised("ValueError: bad row"),
        "CUDA out of memory, so the batch is halved\n",
        "cache: write failed: Disk quota exceeded\n",
        "Run: [ERROR] Server responded with an error: [3011] No such file or directory (source)\n",
        "ERROR: No matching distribution found for fitkit\n",
    ],
)
def test_an_error_that_work_follows_is_a_line_or_a_guess(error):
    assert first(STEPS + error)[1] != "guess"
    told = report(error + STEPS)
    is_of_a_resource = "memory" in error or "quota" in error
    assert [each.confidence for each in told.findings] == ["guess"] * is_of_a_resource
    [said] = [*told.passed, *(each.summary for each in told.findings)]
    assert "stopped" not in said


def test_a_job_that_was_killed_had_got_past_earlier_errors():
    missed = "run.sh: line 2: nvcc: command not found\n"
    assert first(missed + KILLED) == ("memory-exceeded", "guess")
    assert "nvcc" in answer(missed + KILLED)
    assert "GPU" not in answer(raised("RuntimeError: CUDA out of memory.") + STEPS + KILLED)


@pytest.mark.parametrize("error", [NO_MODULE, BAD_SYNTAX])
@pytest.mark.parametrize(
    ("step", "says"),
    [
        (NOT_ACTIVE, "conda.sh"),
        ("run.sh: line 2: conda: command not found\n", "conda.sh"),
        ("run.sh: line 2: env/bin/activate: No such file or directory\n", "sets up the job's software"),
        ("tar: env.tar.gz: Cannot open: No such file or directory\n", "unpack env.tar.gz"),
    ],
)
def test_a_failed_set_up_is_named_however_early(step, says, error):
    text = step + "".join(f"Module {name} is loaded\n" for name in "abcdefghijklmnop") + error
    assert len(report(text).findings) == 1
    assert says in answer(text)


def test_what_the_script_missed_does_not_lead_over_the_programs_own_error():
    assert first(NOT_COPIED + raised("ZeroDivisionError: division by zero")) == ("program-error", "sure")
    assert "old.txt" in answer(NOT_COPIED + raised("ZeroDivisionError: division by zero"))
    assert "old.txt" not in answer(NOT_COPIED + raised("NameError: name 'cuts' is not defined"))


@pytest.mark.parametrize(
    ("code", "says"),
    [
        ("import sys\nseed = sys.argv[1]", "arguments in the submit file"),
        ("[][0]", "shorter"),
        ("{}['pt']", "no such key"),
        ("None.size", "returned nothing"),
        ("import os\nos.mkdir('.')", "exist_ok"),
        ("open('.')", "is a folder"),
        ("b'\\xe9'.decode('ascii')", "LC_ALL"),
        ("import sqlite3\nsqlite3.connect('a.db').execute('select * from hits')", "makes an empty one"),
        ("import subprocess\nsubprocess.run('false', check=True)", "Its own error"),
        ("import json.hits", "If json is your own"),
        ("try:\n    1 / 0\nexcept Exception as e:\n    raise RuntimeError('step 4 failed') from e", "by zero"),
    ],
)
def test_the_advice_is_for_the_kind_of_error(code, says, tmp_path):
    assert says in answer(provoked(code, tmp_path))


def test_a_module_that_a_package_wants_is_not_taken_for_the_owners():
    text = NO_MODULE.replace("/work/fit.py", "/env/site-packages/hist/axis.py").replace("main()", "import scipy")
    assert "transfer_input_files" not in answer(text)


def test_a_script_that_was_edited_while_it_ran():
    assert "edited" in answer(STEPS * 3 + "run.sh: line 7: ts/summer.csv: No such file or directory\n")


def test_a_set_up_scripts_probe_is_no_finding():
    assert first("setup.sh: line 12: manpath: command not found\n") is None


@pytest.mark.parametrize("lines", [3, 30_000])
def test_a_java_message_of_any_length(lines):
    words = "".join(f"word={number}\n" for number in range(lines))
    text = f'Exception in thread "main" java.lang.IllegalStateException: known:\n{words}The lists differ\n'
    [finding] = report(text + "\tat Align.main(Align.java:7)\n").findings
    assert finding.confidence == "sure"
    assert "IllegalStateException: known: … The lists differ" in finding.summary


@pytest.mark.parametrize("step", [KILLED, raised("KeyError: 'pt'").replace("fit", "sim")])
def test_a_file_that_is_missed_after_a_step_died_is_a_guess_that_names_the_step(step):
    text = step + raised("FileNotFoundError: [Errno 2] No such file or directory: 'sim.out'")
    [finding] = [each for each in report(text).findings if each.cause == "input-missing"]
    assert finding.confidence == "guess"
    assert step.splitlines()[-1] in finding.summary


def test_a_crash_leads_over_the_file_that_it_cost():
    missed = raised("FileNotFoundError: [Errno 2] No such file or directory: 'sim.out'")
    assert first("run.sh: line 4: 412 Segmentation fault ./sim\n" + missed) == ("job-crashed", "sure")


def test_a_copy_that_fails_after_a_traceback_is_no_part_of_it():
    copy = "Run: [ERROR] Local error: no such file or directory: (source)\n"
    assert first(raised("KeyError: 'pt'") + copy) == ("program-error", "sure")


@pytest.mark.parametrize(
    "text",
    [
        "run.sh: line 2: module: command not found\n",
        "run.sh: line 2: env/bin/activate: No such file or directory\n",
    ],
)
def test_a_script_may_have_done_without(text):
    assert first(text)[1] == "guess"


def test_a_traceback_in_the_text_of_a_warning_is_no_finding(tmp_path):
    code = "import traceback, warnings\ntry:\n    1 / 0\nexcept Exception:\n"
    code += "    warnings.warn('Left out:\\n' + traceback.format_exc())"
    assert first(provoked(code, tmp_path)) is None


@pytest.mark.parametrize(
    "text",
    [
        "WARN could not bind\njava.net.BindException: Address already in use\n\tat Ui.start(Ui.java:4)\nINFO started\n",
        "rm: cannot remove 'notes.txt': Permission denied\n",
        "Connecting to data.lab.test:80... failed: Connection timed out.\nRetrying.\n'a.csv' saved [10/10]\n",
    ],
)
def test_a_file_with_only_a_setback_or_a_chore_has_no_finding(text):
    assert first(text) is None
