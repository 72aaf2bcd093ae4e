"""What HTCondor's own tools print on a real pool, pasted as it is."""

import subprocess

import pytest

from tests.kit.waiting import wait_until

POOL_CONFIG = """
MAX_JOBS_PER_SUBMISSION = 20
SUBMIT_ALLOW_GETENV = false
SUBMIT_REQUIREMENT_NAMES = Project
SUBMIT_REQUIREMENT_Project = Project =!= "closed"
SUBMIT_REQUIREMENT_Project_REASON = "That project has ended."
"""
SUBMISSIONS = {
    "executable = nothing.sh": "executable-missing",
    "executable = empty.sh 10": "executable-missing",
    "executable = windows.sh": "windows-line-endings",
    "executable = empty.sh": "exec-format",
    "executable =": "submit-syntax",
    "universe = vanillla": "submit-syntax",
    "universe = standard": "submit-syntax",
    "universe = docker": "submit-syntax",
    "requirements = (Memory > ": "submit-syntax",
    "request_memory = 2 gigs": "submit-syntax",
    "request_cpu = 2": "submit-syntax",
    "transfer_inptu_files = a": "submit-syntax",
    "this line has no sign": "submit-syntax",
    'arguments = a "b" c': "submit-syntax",
    'environment = "A=1 B"': "submit-syntax",
    "notification = sometimes": "submit-syntax",
    "should_transfer_files = maybe": "submit-syntax",
    "should_transfer_files = no\ntransfer_input_files = empty.sh": "submit-syntax",
    "when_to_transfer_output = later": "submit-syntax",
    "accounting_group = two words": "submit-syntax",
    "max_retries = many": "submit-syntax",
    "queue x from nothing.txt": "input-missing",
    "initialdir = nowhere": "iwd-missing",
    "x509userproxy = nothing": "proxy-missing",
    "use_x509userproxy = true": "proxy-missing",
    "use_scitokens = true": "token-problem",
    "getenv = true": "submit-policy",
    '+Project = "closed"': "submit-policy",
    "queue 50": "submit-limit",
}
COMMANDS = {
    "condor_q -name nobody@lab": "daemon-unreachable",
    "condor_submit nothing.sub": "input-missing",
    "condor_submit empty.sh": "submit-syntax",
    "condor_submit -nonsense": "submit-syntax",
    "_condor_SEC_CLIENT_AUTHENTICATION_METHODS=IDTOKENS condor_submit a.sub": "auth-failed",
}


@pytest.fixture(scope="module")
def printed(lab):
    folder = lab.workdir(files={"windows.sh": b"#!/bin/sh\r\ntrue\r\n", "empty.sh": ""})

    def run(command, input=None):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "user": "alice", "group": "alice"}
        return subprocess.run(command, shell=True, cwd=folder, env=lab.env, input=input, text=True, **options).stdout

    return run


def test_refused_commands(start_bot, printed):
    bot = start_bot(requests_per_minute=1000)
    outputs = {
        line: printed("cat > a.sub; condor_submit a.sub", f"executable = /bin/true\n{line}\nqueue\n")
        for line in SUBMISSIONS
    }
    outputs |= {command: printed(command) for command in COMMANDS}
    expected = SUBMISSIONS | COMMANDS
    said = {given: bot.ask(output).causes[:1] for given, output in outputs.items()}
    misses = [f"{given}: {said[given]}: {outputs[given][:300]}" for given in said if said[given] != [expected[given]]]
    assert not misses, "\n".join(misses)


def test_every_view_of_a_held_job(lab, start_bot, printed):
    job = lab.submit("transfer_output_files = result.root", script="true")
    lab.wait_for(job, 5)
    bot = start_bot(lab)
    for view in ("-hold -wide", "-long", "-json", "-better-analyze", "-nobatch", "-af:j HoldReason"):
        answer = bot.ask(printed(f"condor_q {job} {view}"))
        assert answer.causes == ["output-missing"], view
        assert answer.reply.findings[0].jobs[0].schedd.name, view


def test_tables_are_read_without_the_pool(lab, start_bot, printed):
    held = lab.submit("hold = true", script="true")
    idle = lab.submit("requirements = false", script="true")
    lab.wait_for(held, 5)
    views = {f"{held} -hold -wide": "submitted-on-hold", f"{idle} -analyze:summary": "job-requirements-unmatched"}
    if "-hold-codes" in printed("condor_q -help"):
        views[f"{held} -hold-codes"] = "submitted-on-hold"
    bot = start_bot()
    assert {view: bot.ask(printed(f"condor_q {view}")).causes for view in views} == {
        view: [cause] for view, cause in views.items()
    }


@pytest.mark.parametrize(
    ("setting", "rule"),
    [
        ("transfer_input_files = *.dat", "transfer-input-taken-literally"),
        ("should_transfer_files = no\nremote_initialdir = /nowhere", "hold-iwd-on-worker"),
    ],
)
def test_a_missing_file_that_is_not_the_cause(lab, start_bot, setting, rule):
    job = lab.submit(setting, script="true")
    lab.wait_for(job, 5)
    assert [finding.rule for finding in start_bot(lab).ask(f"why {job}").reply.findings] == [rule]


def test_a_submit_file_against_the_real_machines(lab, start_bot):
    bot = start_bot(lab)
    wait_until(lambda: "meets its requests" in bot.ask("executable = a\nrequest_memory = 64\nqueue").text)
    answer = bot.ask('executable = a\nrequirements = Arch == "intel"\nqueue')
    assert answer.causes == ["job-requirements-unmatched"]
    assert "Machines offer Arch" in answer.text
