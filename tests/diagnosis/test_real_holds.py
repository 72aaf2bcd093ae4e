"""Holds provoked on a real pool, and mended with the commands that the bot offers."""

import pytest

from tests.kit.waiting import wait_until

POOL_CONFIG = """
SYSTEM_PERIODIC_HOLD = Limited =?= true && JobStatus == 2 && MemoryUsage > RequestMemory
SYSTEM_PERIODIC_HOLD_REASON = "see the house rules"
"""
HUNGRY = "exec perl -e '$x = \"a\"; $x x= 150e6; sleep 8'"
NEW_PROXY = "openssl req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=alice -keyout key -out cert && cat cert key > {0} && chmod 600 {0}"  # noqa: E501
NO_SHEBANG = {"run.sh": "echo hello\n"}
FINE = {"run.sh": "#!/bin/sh\necho hello\n"}
# The submit lines, the files, and what happens to them between the submission and the first start.
SCENARIOS = {
    "no-shebang": ("", NO_SHEBANG, ""),
    "in-place": ("transfer_executable = false\nshould_transfer_files = no", NO_SHEBANG, ""),
    "copied": ("copy_to_spool = true", NO_SHEBANG, ""),
    "crlf": ("", FINE, r"sed -i 's/$/\r/' run.sh"),
    "interpreter": ("", {"run.sh": "#!/bin/nosuchsh\n"}, ""),
    "executable-gone": ("", FINE, "rm run.sh"),
    "input": ("transfer_input_files = data", FINE | {"data": ""}, "rm data"),
    "proxy-missing": ("x509userproxy = cred", FINE, "rm cred"),
    "proxy-expiring": ("x509userproxy = cred\nperiodic_hold = x509UserProxyExpiration - time() < 3 * 86400", FINE, ""),
    "crash": ("transfer_output_files = out", {"run.sh": "#!/bin/sh\nnosuchtool\n"}, ""),
    "no-output": ("transfer_output_files = out", FINE, ""),
    "unwritable": ("", FINE, "touch job.out; chmod 444 job.out"),
    "no-folder": ("should_transfer_files = no\noutput = logs/out", FINE, "rm -r logs"),
    "on-exit": ("on_exit_hold = ExitCode =!= 0", {"run.sh": "#!/bin/sh\nexit 4\n"}, ""),
    "memory": ("+Limited = true", {"run.sh": f"#!/bin/sh\n{HUNGRY}\n"}, ""),
    "duration": ("allowed_execute_duration = 2", {"run.sh": "#!/bin/sh\nsleep 600\n"}, ""),
    "url": ("transfer_input_files = file:///nonexistent/a", FINE, ""),
}


class Held:
    def __init__(self, lab, description, files, spoil, options=()):
        self.lab, self.folder = lab, lab.workdir(files=files)
        self.shell("mkdir logs", *([NEW_PROXY.format("cred")] if "x509" in description else []))
        hold = "hold = true\n" if spoil else ""
        text = f"executable = run.sh\narguments =\n{hold}{description}"
        self.id = lab.submit(text, cwd=self.folder, options=options)
        if spoil:
            self.shell(spoil, f"condor_release {self.id}")

    def shell(self, *commands):
        self.lab.run("bash", "-ec", "\n".join(commands), user="alice", cwd=self.folder)

    def findings(self, bot):
        wait_until(lambda: self.lab.ad(self.id).get("HoldReasonCode") not in (None, 15, 16), f"{self.id} to be held")
        return bot.ask(f"why is {self.id} held").reply.findings

    def follow(self, finding):
        self.shell(*(command for fix in finding.fixes for command in fix.commands))

    def succeeds(self):
        self.lab.wait_for(self.id, 4)
        return self.lab.ad(self.id)["ExitCode"] == 0


@pytest.fixture(scope="module")
def jobs(lab):
    held = {name: Held(lab, *scenario) for name, scenario in SCENARIOS.items()}
    return held | {"spooled": Held(lab, "", NO_SHEBANG, "", options=["-spool"])}


@pytest.fixture
def bot(lab, start_bot):
    return start_bot(lab, pools=[{"readable_paths": [str(lab.folder / "home")]}])


def test_each_hold_gets_its_cause(jobs, bot):
    causes = {name: job.findings(bot)[0].cause for name, job in jobs.items()}
    assert causes == {
        **dict.fromkeys(["no-shebang", "in-place", "copied", "spooled"], "exec-format"),
        "crlf": "windows-line-endings",
        "interpreter": "command-not-found",
        "executable-gone": "executable-missing",
        "input": "input-missing",
        "proxy-missing": "proxy-missing",
        "proxy-expiring": "proxy-expired",
        "crash": "command-not-found",
        "no-output": "output-missing",
        "unwritable": "permission-denied",
        "no-folder": "output-path-missing",
        "on-exit": "exit-policy",
        "memory": "memory-exceeded",
        "duration": "runtime-exceeded",
        "url": "input-missing",
    }


def test_the_offered_commands_make_the_jobs_run(jobs, bot):
    names = ("no-shebang", "in-place", "crlf", "no-folder", "memory")
    for name in names:
        jobs[name].follow(jobs[name].findings(bot)[0])
    assert [name for name in names if not jobs[name].succeeds()] == []


def test_a_new_proxy_is_put_where_the_job_looks_and_its_end_is_recorded(jobs, bot):
    renew = NEW_PROXY.format("$X509_USER_PROXY").replace("-days 2", "-days 9")
    for name in ("proxy-missing", "proxy-expiring"):
        commands = [command for fix in jobs[name].findings(bot)[0].fixes for command in fix.commands]
        jobs[name].shell(f"voms-proxy-init() {{ {renew}; }}", *commands)
    assert jobs["proxy-missing"].succeeds()
    assert jobs["proxy-expiring"].succeeds()


def test_a_longer_duration_is_set(jobs, bot, lab):
    job = jobs["duration"]
    job.follow(job.findings(bot)[0])
    assert lab.ad(job.id)["AllowedExecuteDuration"] == 4


@pytest.mark.parametrize(("name", "warning"), [("copied", "copy_to_spool = true"), ("spooled", "was spooled")])
def test_a_release_does_not_pick_up_a_script_that_was_copied(jobs, bot, lab, name, warning):
    job = jobs[name]
    finding = job.findings(bot)[0]
    assert warning in " ".join(finding.advice)
    assert name != "spooled" or not any(fix.change for fix in finding.fixes)
    job.shell("sed -i '1i #!/bin/sh' run.sh", f"condor_release {job.id}")
    wait_until(lambda: (ad := lab.ad(job.id))["NumShadowStarts"] > 1 and ad["JobStatus"] in (4, 5))
    ignored = name == "copied" and lab.version >= (25, 8)  # copy_to_spool has gone from HTCondor
    assert lab.ad(job.id).get("HoldReasonSubCode") == (None if ignored else 8)
