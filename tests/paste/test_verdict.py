"""A file alone gets a finding only if its ending allows one, and a sure one only if its ending proves it."""

import subprocess
import sys

import pytest

from tests.paste.logs import RUN, SUBMIT, log
from tests.paste.test_endings import first, raised, report
from tests.paste.test_what_ended_it import advice

OUT_OF_TIME = "slurmstepd: error: *** JOB 7 ON wn1 CANCELLED AT 2026-03-14T09:26:53 DUE TO TIME LIMIT ***\n"
IN_SLURM = "srun: error: wn1: task 0: Exited with exit code 1\n"
LOGS = "python -c \"import logging; [logging.warning('bin %d is empty', n) for n in range(3)]\""
SUBMIT_FILE = "executable = fit\noutput = fit.out\n{}\nqueue\n"


@pytest.fixture
def printed(tmp_path):
    def run(script):
        (tmp_path / "run.sh").write_text(f'python() {{ "{sys.executable}" -I "$@"; }}\n{script}\n')
        environment = {"PATH": "/usr/bin:/bin", "LC_ALL": "C"}
        return subprocess.run(["bash", "run.sh"], cwd=tmp_path, env=environment, capture_output=True, text=True).stderr

    return run


@pytest.mark.parametrize(
    "chore",
    ["rmdir plots", "chmod +x logs/*", "df cache", "rm", "[ $UNSET == 1 ]", "unalias ls", "deactivate", "stty sane"],
)
def test_a_chore_that_fails_is_no_finding(printed, chore):
    text = printed(f"{chore} </dev/null")
    assert (bool(text), first(text)) == (True, None)


@pytest.mark.parametrize("step", ["fitkit", "cat cuts.txt", "cd runs", "python -c '1/0'"])
def test_an_error_is_a_finding_only_until_a_program_works_on(printed, step):
    assert first(printed(f"{LOGS}\n{step}"))[1] != "guess"
    told = report(printed(f"{step}\n{LOGS}"))
    assert (told.findings, len(told.passed), "stopped" in told.passed[0]) == ([], 1, False)
    assert first(printed(f"{step}\n{LOGS}") + IN_SLURM)


def test_a_pattern_that_matches_nothing_to_move_is_a_line(printed):
    assert "matched no file" in report(printed(f"{LOGS}\nmv *.pt models")).passed[0]
    assert first(printed(f"{LOGS}\nmv fit.pt models"))[0] == "output-missing"


def test_an_error_for_one_item_after_another_stops_nothing():
    assert first("Cannot open the video of run 1\n")[0] == "program-error"
    assert first("".join(f"Cannot open the video of run {run}\n" for run in range(6))) is None


@pytest.mark.parametrize(
    ("code", "confidence"),
    [
        ("open('in/cuts.txt')", "likely"),
        ("open('cuts.txt', MODE)", "likely"),
        ("open('out/cuts.txt', MODE)", "guess"),
        ("raise ValueError('odd bin')", "sure"),
        ("raise ValueError('nothing usable under /data/runs')", "guess"),
    ],
)
def test_it_is_sure_only_where_the_error_shows_its_cause(printed, tmp_path, code, confidence):
    (tmp_path / "fit.py").write_text(f"MODE = 'r'\n{code}\n")
    assert first(printed("python fit.py"))[1] == confidence


@pytest.mark.parametrize(("lines", "expected"), [(0, "sure"), (1, "guess"), (2, None)])
def test_a_traceback_that_the_program_caught_needs_less_after_it(printed, tmp_path, lines, expected):
    (tmp_path / "fit.py").write_text(
        "import logging, traceback\ndef fit():\n    try: 1 / 0\n    except Exception: traceback.print_exc()\n"
        f"fit()\nfor n in range({lines}): logging.warning('bin %d is empty', n)\n"
    )
    assert first(printed("python fit.py")) == (expected and ("program-error", expected))


@pytest.mark.parametrize(
    ("line", "words"),
    [("log = ~/fit.log", "$ENV(HOME)"), ("error = ${RUN}.err", "$ENV(RUN)"), ("error = fit.$Process", "$(Process)")],
)
def test_no_shell_reads_a_path_in_a_submit_file(line, words):
    assert words in advice(SUBMIT_FILE.format(line))


def test_an_error_that_a_package_caught_in_its_own_code_is_a_guess():
    text = raised("RuntimeError: no reply").replace("/work/", "/env/site-packages/")
    assert (first(text)[1], first(text.replace("<module>", "serve"))[1]) == ("sure", "guess")


def test_an_error_and_a_kill_are_both_told():
    text = raised("KeyError: 'pt'") + OUT_OF_TIME
    assert (first(text), "time limit" in advice(text)) == (("program-error", "guess"), True)


@pytest.mark.parametrize(
    ("error", "setting"),
    [
        ("FileNotFoundError: [Errno 2] No such file or directory: 'cuts.txt'", "transfer_input_files"),
        ("ModuleNotFoundError: No module named 'cuts'", "transfer_input_files"),
        ("MemoryError", "request_memory"),
        ("RuntimeError: CUDA out of memory.", "gpus_minimum_memory"),
        ("OSError: [Errno 28] No space left on device", "request_disk"),
    ],
)
def test_a_job_of_another_batch_system_gets_none_of_htcondors_settings(error, setting):
    assert setting in advice(raised(error))
    assert setting not in advice(raised(error) + IN_SLURM)


@pytest.mark.parametrize(("module", "words"), [("numpy", "another Python"), ("scipy.stats", "incomplete")])
def test_a_well_known_package_is_not_taken_for_the_askers_own(module, words):
    said = advice(raised(f"ModuleNotFoundError: No module named '{module}'"))
    assert (words in said, "your own" in said) == (True, False)


@pytest.mark.parametrize(("day", "expected"), [(16, ("runtime-exceeded", "sure")), (15, ("memory-exceeded", "guess"))])
def test_the_logs_clock_shows_which_part_of_a_policy_fired(day, expected):
    policy = "( RemoteWallClockTime > 47 * 60 * 60 ) || ( ResidentSetSize > 1024 * RequestMemory )"
    reason = f"Job was aborted.\n\tThe system macro SYSTEM_PERIODIC_REMOVE expression '{policy}' evaluated to TRUE"
    start, _, end = log(SUBMIT, RUN, (9, reason)).rpartition("03-14")
    assert first(f"{start}03-{day}{end}") == expected


# condor_submit 23.9 and 25.14 refuse each of these.
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("priority = high", "whole number"),
        ("stream_output = yes", "true or false"),
        ("should_transfer_files = IF_NEED", "if_needed"),
        ("notification = never # quiet", "comment"),
        ("request_gpus = 1GB", "whole number"),
        ("should_transfer_files = if_needed\nwhen_to_transfer_output = on_exit_or_evict", "= yes"),
        ('arguments = "a b', "not closed"),
        ('arguments = "a \'b"', "not closed"),
        ('arguments = "a" "b"', "in their middle"),
        ("requirements = (Cpus > 1) &&", "no valid expression"),
        ("requirements = (Cpus > 1) and (Memory > 2)", "no valid expression"),
        ("<<<<<<< HEAD\nlog = a.log\n=======\nlog = b.log\n>>>>>>> main", "merge conflict"),
    ],
)
def test_a_line_that_condor_submit_refuses(line, words):
    assert words in advice(SUBMIT_FILE.format(line))


@pytest.mark.parametrize(
    "text",
    [
        SUBMIT_FILE.format("should_transfer_files = True\nnotification = Complete\npriority = -5"),
        SUBMIT_FILE.format("log = $ENV(HOME)/$Fn(item).$$(Name).$RANDOM_INTEGER(1,9).log"),
        SUBMIT_FILE.format("priority = PRIORITY\nstream_output = $(live)"),
        SUBMIT_FILE.format('arguments = "say ""hi"" \'it\'\'s\'"'),
        SUBMIT_FILE.format("requirements = (Cpus > 1) && \\\n# (HasData) && \\\n(Memory > 2)"),
        "# condor_submit fit.sub -queue 5\nexecutable = fit\noutput = fit.out\nlog = fit.log\n",
    ],
)
def test_a_submit_file_that_only_looks_wrong(text):
    assert first(text) is None
