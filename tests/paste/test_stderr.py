"""stderr provoked in real programs: Python 3.11, R 4, Julia 1.12, Java 17, GCC 12, ROOT 6.40, pip and shells."""

from pathlib import Path

import pytest

from rules.engine.rulebook import load_rulebook
from rules.paste.report import report_on
from tests.paste.logs import RUN, ended, log

BOOK = load_rulebook()
PROVOKED = Path(__file__).parent / "provoked"
SAYS = {
    "program-error": {
        "argparse": "required: --seed",
        "bash-crash-then-copy": "IndexError",
        "bash-home": "HOME",
        "bash-home-empty": "HOME",
        "bash-home-unbound": "HOME",
        "bash-syntax": "line 3: syntax error",
        "bash-unbound": "INPUT: unbound",
        "click": "Missing argument 'SEED'",
        "cpp-compile": "fit.cc:1: 'x' was not declared",
        "dash-syntax": "Syntax error",
        "git-home": "HOME",
        "java-null": "NullPointerException",
        "julia-bounds": "fit.jl:2: BoundsError",
        "julia-error": "no convergence",
        "julia-home": "SCRATCH",
        "make": "Makefile:2",
        "perl-die": "division by zero",
        "python-assert": "AssertionError",
        "python-chained": "KeyError: 'pt'",
        "python-deep": "fit.py, line 2: ZeroDivisionError",
        "python-group": "bad bin",
        "python-home": "HOME",
        "python-optional-import": "ValueError",
        "python-own-class": "BadRun: run 7 is empty",
        "python-path": "PATH",
        "python-pool": "fit.py, line 2: ValueError",
        "python-syntax": "SyntaxError",
        "python-variable": "variable CMSSW_BASE",
        "python-warning-then-error": "IndexError",
        "r-long": "0 (non-NA) cases",
        "r-object": "'weights2' not found",
        "r-stop": "no cases",
        "root-compile": "undeclared identifier 'hist'",
        "tcsh-variable": "INPUT",
    },
    "input-missing": {
        "bash-cat": "for list.txt",
        "bash-cd": "for work/run7",
        "bash-tar": "env.tgz",
        "cpp-file": "for hits.dat",
        "java-caused": "for genes.txt",
        "java-file": "for reads.txt",
        "java-jar": "for align.jar",
        "julia-file": "for grid.csv",
        "perl-file": "for hits.txt",
        "pip-requirements": "for requirements.txt",
        "python-caused": "for cuts.json",
        "python-file": "for my data/cuts.json",
        "python-script": "train.py",
        "r-file": "for birds.csv",
        "r-rds": "for model.rds",
        "root-file": "events.root",
        "root-macro": "for skim.C",
        "root-open": "events.root",
        "zsh-file": "for list.txt",
    },
    "output-path-missing": {"python-write": "plots/mass.txt", "r-write": "out/birds.csv", "root-write": "hists.root"},
    "python-import": {
        "bash-source": "awkward",
        "pip-build": "pip could not install",
        "pip-no-version": "uproot==99",
        "python-child": "awkward",
        "python-module": "awkward",
    },
    "missing-library": {"java-class": "Align", "julia-package": "CSV", "r-package": "ape"},
    "command-not-found": {"bash-path": "PATH is not set", "gcc-path": "PATH is not set", "tcsh-command": "cmsRun"},
    "job-crashed": {"cpp-assert": "n > 1", "cpp-range": "std::out_of_range", "cpp-segfault": "segmentation"},
}
FAILED = [(name, cause, words) for cause, files in SAYS.items() for name, words in files.items()]
HEALTHY = sorted(path.stem for path in PROVOKED.glob("healthy-*"))


def stderr(name):
    return (PROVOKED / f"{name}.err").read_text()


def findings(*texts, asked=True):
    return report_on(BOOK, "", [text.encode() for text in texts], asked=asked).findings


def test_every_file_is_labelled():
    assert {path.stem for path in PROVOKED.glob("*.err")} == {*HEALTHY, *(name for name, _, _ in FAILED)}


@pytest.mark.parametrize(("name", "cause", "words"), FAILED)
def test_the_last_fatal_error_is_named_whatever_was_printed_in_passing(name, cause, words):
    for text in (stderr(name), stderr("healthy-python-warning") + stderr("healthy-root") + stderr(name)):
        first = findings(text)[0]
        assert (first.cause, words in first.summary) == (cause, True), first.summary


@pytest.mark.parametrize("name", HEALTHY)
def test_a_healthy_job_draws_nothing(name):
    assert findings(stderr(name)) == []


@pytest.mark.parametrize("margin", ["[rank0]: ", "== CMSSW: ", "2026-03-14 09:26:53 "])
def test_a_traceback_behind_a_margin(margin):
    text = "".join(margin + line for line in stderr("python-deep").splitlines(keepends=True))
    assert "ZeroDivisionError" in findings(text)[0].summary


def test_a_traceback_without_its_start_or_its_indentation():
    lines = stderr("python-deep").splitlines()
    for text in (lines[-20:], map(str.strip, lines)):
        assert "ZeroDivisionError" in findings("\n".join(text))[0].summary


def test_an_error_that_the_job_got_past_does_not_lead():
    assert [each.cause for each in findings(stderr("python-module") + stderr("r-object"))] == ["program-error"]
    assert [each.cause for each in findings(stderr("tcsh-command") + stderr("python-deep"))] == ["program-error"]


def test_what_led_straight_to_the_error_leads():
    assert findings(stderr("root-open") + stderr("python-assert"))[0].cause == "input-missing"


def test_a_rule_that_knows_the_line_wins_over_the_presumption_of_a_job():
    assert findings("xrdcp: No such file or directory processing hists.root")[0].cause == "output-missing"


def test_an_error_with_much_output_after_it_is_not_sure():
    text = stderr("python-assert") + "12 events done\n" * 60
    assert (findings(text), findings(log(RUN, ended(1)), text)[0].confidence) == ([], "likely")
    assert findings(stderr("python-assert") + "wandb: synced\n" * 60)[0].confidence == "sure"
    assert "bad geometry" in findings(text + "ERROR: bad geometry")[0].summary


def test_an_error_in_no_known_form_is_a_guess_if_it_ends_a_file():
    assert [each.confidence for each in findings("12 events done\n" * 9 + "ERROR: bad geometry")] == ["guess"]
    assert [each.confidence for each in findings("ERROR: bad geometry")] == ["guess"]
    assert report_on(BOOK, "ERROR: bad geometry", asked=True).findings == []
    assert "ambiguous redirect" in findings("run.sh: line 3: $1: ambiguous redirect")[0].summary


@pytest.mark.parametrize("name", ["python-deep", "python-file", "r-object", "bash-cat", "argparse"])
def test_unasked_it_takes_no_programs_error_for_a_jobs(name):
    assert findings(stderr(name), asked=False) == []


def test_a_crash_under_a_script_that_exits_with_0():
    [finding] = findings(log(RUN, ended(0)), stderr("python-deep"))
    assert (finding.cause, str(finding.jobs[0].id), "set -e" in finding.advice[-1]) == ("program-error", "40.0", True)


def test_the_event_log_is_asked_for_where_it_settles_more():
    assert "event log" in findings(stderr("cpp-segfault"))[0].advice[-1]
    assert "event log" not in " ".join(findings(stderr("python-module"))[0].advice)


def test_a_secret_in_an_error_is_not_repeated():
    secret = "eyJ" + "hbGciOiJub25lIn0.eyJzdWIiOiJhbmEifQ.c2lnbmF0dXJl"
    assert secret[:20] not in repr(findings(stderr("python-assert").strip() + f": {secret}"))


@pytest.mark.parametrize(
    "warning",
    [
        "W cpu_feature_guard.cc:45] The TensorFlow library wasn't compiled to use AVX instructions, but these are",
        "Error caught was: No module named 'triton'\n" + "12 events done\n" * 4,
        "WARNING: /srv/job/.cache: Permission denied\n" + "12 events done\n" * 9,
    ],
)
def test_a_warning_in_a_healthy_jobs_output_is_no_cause(warning):
    assert findings(warning) == []
