"""CRAB's client: its log of many commands, and what crab status prints."""

import pytest

from tests.paste.test_endings import first, raised, report

EXISTS = "Working area '/work/ana/crab_skim' already exists \nPlease change the requestName in the config file"
DUMP = "Got information from status cache file: {'4': {'Error': [50664, 'Not retrying job due to wall clock limit']}}"
RUNNING = "\nJobs status:      finished \t 75.0% (30/40)\n\t\t\t\trunning \t 25.0% (10/40)"
PUBLISHED = "\nPublication status of 1 dataset(s):\tfailed \t 50.0% (20/40)"


def command(name, *records):
    records = [("DEBUG", f"Executing command: '{name}'"), *records]
    return "".join(f"{level} 2026-03-14 09:26:53.412 UTC: \t {words}\n" for level, words in records)


def status(*failures):
    table = "\nJobs status:      failed \t 25.0% (10/40)\n\t\t\t\tfinished \t 75.0% (30/40)"
    return table + "\n\nError Summary:\n\n" + "\n\n".join(failures)


def refused(words):
    return command("submit", ("ERROR", words), ("ERROR", "Caught ClientException exception\n" + raised(words)))


def told(text):
    return [(each.cause, " ".join([each.summary, *each.advice])) for each in report(text).findings]


@pytest.mark.parametrize("as_a_log", [True, False])
def test_each_exit_code_is_told_with_its_jobs_and_the_commonest_leads(as_a_log):
    text = status(
        " 1 jobs failed with exit code 8020",
        " 7 jobs failed with exit code 50660",
        " 2 jobs failed with exit code 8006",
    )
    found = told(command("status", ("DEBUG", DUMP), ("INFO", text)) if as_a_log else text)
    assert [cause for cause, _ in found] == ["memory-exceeded", "program-error", "remote-file-access"]
    assert found[0][1].startswith("7 of the CRAB task's 40 jobs failed with exit code 50660")
    assert "--maxmemory" in found[0][1]


@pytest.mark.parametrize(
    ("row", "cause", "words"),
    [
        ("10 jobs failed in postprocessing step", "remote-file-access", "checkwrite"),
        ("10 jobs failed with exit code 42", "job-failed", "exit code 42."),
        ("Could not find exit code details for 10 jobs.", "job-failed", "no exit code"),
        ("", "job-failed", "10 of"),
    ],
)
def test_failures_without_a_known_code(row, cause, words):
    [(found, said)] = told(command("status", ("INFO", status(row))))
    assert found == cause
    assert words in said


def test_only_the_last_status_counts_and_neither_its_dump_nor_publication():
    earlier = command("status", ("INFO", status("10 jobs failed with exit code 8001")))
    shown = report(refused(EXISTS) + earlier + command("status", ("DEBUG", DUMP), ("INFO", RUNNING + PUBLISHED)))
    assert not shown.findings
    assert "30 finished and 10 running" in shown.all_clear[0]


def test_a_later_command_that_went_well_does_not_hide_failed_jobs():
    failed = command("status", ("INFO", status("10 jobs failed with exit code 50664")))
    assert first(failed + command("checkusername", ("INFO", "Username is: ana"))) == ("runtime-exceeded", "sure")


def test_a_resubmission_is_told():
    records = ("INFO", status("10 jobs failed with exit code 8028")), ("INFO", "Resubmit request sent to the server.")
    assert "resubmission was requested" in told(command("resubmit") + command("status", *records))[0][1]


@pytest.mark.parametrize(
    ("error", "cause", "words"),
    [
        (EXISTS, "submit-syntax", "requestName"),
        ("CRAB configuration file skim.py not found.", "input-missing", "crab submit -c"),
        ("Invalid CRAB configuration: Section 'Site' is missing.", "submit-syntax", "Section 'Site'"),
        ("Failure message from server:\tNo such block", "unknown", "No such block"),
        ("the fit is odd", "program-error", "crab submit stopped on an error: the fit is odd"),
        (
            "Dry run failed to execute local test run:\n" + raised("KeyError: 'pt'") + raised("OSError: no a.root"),
            "job-failed",
            "KeyError",
        ),
    ],
)
def test_a_refusal_is_not_told_as_a_job_on_a_worker(error, cause, words):
    [(found, said)] = told(refused(error))
    assert found == cause
    assert words in said
    assert "worker" not in said
    assert not report(refused(error)).all_clear


def test_the_servers_reason_is_told():
    answer = [
        "The server answered with an error.",
        "Server answered with: Invalid input parameter",
        "Reason is: Bad lfn",
    ]
    assert "refused a setting: Bad lfn" in told(command("submit", *(("INFO", each) for each in answer)))[0][1]
