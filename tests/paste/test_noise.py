import textwrap

import pytest

from rules.engine.rulebook import load_rulebook
from rules.paste.messages import findings_in

NOT_THERE = "cannot open shared object file: No such file or directory"
HARMLESS = [
    f"Could not load dynamic library 'libcudart.so'; dlerror: libcudart.so: {NOT_THERE}\nIgnore above cudart dlerror",
    "ERROR: ld.so: object 'libio.so' from LD_PRELOAD cannot be preloaded (cannot open shared object file): ignored.",
    f"mca_base_component_repository_open: unable to open mca_btl_openib: libibverbs.so.1: {NOT_THERE} (ignored)",
    "/srv/env/helpers.py:46: UserWarning: [Errno 28] No space left on device.  joblib will operate in serial mode",
    "cvmfs info repo: sw.lab.test not present",
    "03/14/26 09:26:53 Failed to write ToE tag to .job.ad file (13): Permission denied",
    "Error in <TSystem::ExpandFileName>: input: $HOME/.root.mimes, output: $HOME/.root.mimes",
    f"W dso_loader.cc:64] Could not load dynamic library 'libnvinfer.so.7'; dlerror: libnvinfer.so.7: {NOT_THERE}",
]
WARNINGS = [
    "WARNING: skipping mount of /cvmfs/sw.lab.test: no such file or directory",
    "/home/ana/.bashrc: line 12: module: command not found",
]
CRASH = "run.sh: line 9: 41 Segmentation fault (core dumped) ./fit"


def said(text):
    return [(finding.cause, finding.confidence) for finding in findings_in(load_rulebook(), text)]


@pytest.mark.parametrize("aside", HARMLESS + WARNINGS)
def test_the_real_error_stands_alone_however_the_lines_were_broken(aside):
    for text in (f"{aside}\n{CRASH}", f"{aside} {CRASH}", f"{textwrap.fill(aside, 60)}\n{CRASH}"):
        assert said(text) == [("job-crashed", "sure")]


@pytest.mark.parametrize("aside", HARMLESS)
def test_a_harmless_line_is_no_finding(aside):
    assert said(aside) == []


@pytest.mark.parametrize("warning", WARNINGS)
def test_a_warning_alone_is_a_guess(warning):
    assert [confidence for _, confidence in said(warning)] == ["guess"]


@pytest.mark.parametrize("aside", HARMLESS + WARNINGS)
def test_an_error_in_the_same_words_still_counts(aside):
    [finding] = findings_in(load_rulebook(), f"{aside}\nImportError: libHist.so: {NOT_THERE}")
    assert "libHist.so" in finding.summary


ANOTHER_SERVER = "%MSG-w XrdAdaptor: file_open\nFailed to open file at URL root://a.lab.test//b.root.\n%MSG\n"
OPENED = "Successfully opened file root://c.lab.test//b.root"
RECONNECTING = "(61.0) (871): Attempt to reconnect failed: Failed to connect to <192.0.2.7:9618>"
RETRYING = "Retrying node fit (retry #1 of 3)..."
OVERCOME = [
    (ANOTHER_SERVER, OPENED),
    (RECONNECTING, "(61.0) (871): Reconnect SUCCESS: connection re-established"),
    (RETRYING, "Node fit job proc (13.0.0) completed successfully."),
    ("03/14/26 09:26:53 Node fit job proc (12.0.0) failed with status 1.", "All jobs Completed!"),
    ("03/14/26 09:26:53 Warning: default node log file /tmp/scan.dag.nodes.log is in /tmp", "All jobs Completed!"),
]


@pytest.mark.parametrize(("setback", "success"), OVERCOME)
def test_a_setback_counts_until_a_success_follows(setback, success):
    assert said(f"{setback}\n{success}") == []
    assert said(f"{success}\n{setback}") == said(setback) != []


@pytest.mark.parametrize(("setback", "success"), OVERCOME)
def test_an_error_between_setback_and_success_counts(setback, success):
    assert said(f"{setback}\n{CRASH}\n{success}") == [("job-crashed", "sure")]


@pytest.mark.parametrize(
    ("setback", "success"),
    [
        (RECONNECTING, "(62.0) (872): Reconnect SUCCESS"),
        (RETRYING, "Node plot job proc (14.0.0) completed successfully."),
    ],
)
def test_the_success_of_another_job_undoes_nothing(setback, success):
    assert said(f"{setback}\n{success}") == said(setback)


def test_the_word_warning_in_a_path_hides_no_error():
    assert said(f"/srv/warn/fit.py: ImportError: libHist.so: {NOT_THERE}") == [("missing-library", "sure")]


def test_nothing_that_dagman_logged_counts_once_its_jobs_have_completed():
    trouble = "03/14/26 09:26:53 ERROR: Failed to connect to local queue manager\n"
    done = "03/14/26 10:00:00 All jobs Completed!\n"
    assert said(trouble + done) == []
    assert said(done + trouble) == said(trouble) != []


def test_the_variables_that_dagman_adds_are_no_typos():
    warning = "03/14/26 09:26:53 Submit warning: Submit:0:the line '{} = a' was unused by DAGMAN. Is it a typo?"
    assert said(warning.format("JOB")) == []
    assert said(warning.format("reqest_disk")) == [("submit-syntax", "guess")]


def test_a_plugin_that_the_starter_passes_over_failed_no_transfer():
    assert said("WARNING: Initializing plugins returned: FILETRANSFER:1:No output from box_plugin.py -classad") == []


def test_a_glideins_list_of_settings_tells_of_no_hold():
    assert said("LAB_HOLDREASON_DISK Disk of 80G exceeded\nWANT_HOLD_REASON ifThenElse(A,B,C)") == []
