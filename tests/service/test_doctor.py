"""doctor against a real pool that has the shipped HTCondor configuration."""

import pytest

from tests.kit.bot import ROOT, condorbot
from tests.kit.waiting import free_port
from tests.lab.pool import SCHEDD1, SCHEDD2

POOL_CONFIG = f"""
DAEMON_LIST = MASTER COLLECTOR SCHEDD SCHEDD2
QUEUE_SUPER_USERS = root, condor
ALLOW_WRITE = root@*, condor@*, alice@*, bob@*
{(ROOT / "deploy/htcondor.conf").read_text()}
SCHEDD2.QUEUE_SUPER_USERS = root, condor, newbot
SCHEDD2.ALLOW_WRITE = *
"""


@pytest.fixture
def doctor(lab, tmp_path):
    def doctor(config="", *, token=None, **env):
        (tmp_path / "bot.yaml").write_text(f"deadlines: {{lookup: 60, listing: 60}}\n{config}")
        if token is not None:
            (tmp_path / "tokens").mkdir()
            (tmp_path / "tokens/bot").touch(mode=0o600)
            (tmp_path / "tokens/bot").write_text(lab.run("condor_token_create", *token) if token else "")
            env["_CONDOR_SEC_TOKEN_DIRECTORY"] = str(tmp_path / "tokens")
        return condorbot("doctor", "--config", tmp_path / "bot.yaml", env=lab.bot_env | env)

    return doctor


def test_a_good_set_up(doctor):
    result = doctor(f"pools: {{schedds: {SCHEDD1}, trusted_schedds: all}}")
    assert result.returncode == 0, result.stdout + result.stderr
    assert f"ok      {SCHEDD1}: reads work, and changes are allowed as condorbot@lab.test" in result.stdout
    assert "ok      condor_tail" in result.stdout


def test_each_wrong_link_gets_its_mend(doctor, tmp_path):
    result = doctor(
        f"pools: [{{trusted_schedds: schedd1}}, {{name: gone, collector: '127.0.0.1:{free_port()}'}}]\nsite: lcp",
        CONDORBOT_DATABASE=f"sqlite:///{tmp_path}/nowhere/bot.db",
    )
    assert result.returncode == 1
    for said in [
        "no profile is called 'lcp'",
        "failed  database: unable to open",
        "trusted_schedds names schedd1, which the collector does not list",
        "Mend: Add condorbot@lab.test to the schedd's QUEUE_SUPER_USERS",
        "failed  pool gone: its collector could not be reached",
    ]:
        assert said in result.stdout


def test_a_super_user_without_a_record_and_a_token_near_its_end(doctor):
    result = doctor(token=["-identity", "newbot@lab.test", "-lifetime", "7000"])
    assert f"failed  {SCHEDD1}: reads work, but a change would be refused" in result.stdout
    assert f"failed  {SCHEDD2}: newbot@lab.test has no user record" in result.stdout
    assert "tokens/bot expires in 1 h" in result.stdout


def test_a_token_that_may_only_read(doctor):
    result = doctor(token=["-identity", "condorbot@lab.test", "-authz", "READ"])
    assert f"failed  {SCHEDD1}: reads work, but a change would be refused" in result.stdout
    assert "Mend: On the schedd's host, as root: condor_token_create" in result.stdout


def test_the_shipped_configuration_binds_a_super_user_and_leaves_spooling_alone(lab):
    job = lab.submit("hold = true")
    for name, value in (("Cmd", '"/bin/other"'), ("RequestMemory", "99")):
        lab.run("condor_qedit", "-name", SCHEDD1, job, name, value, user="condorbot", check=False)
    assert (lab.ad(job)["Cmd"], lab.ad(job)["RequestMemory"]) == ("/bin/sleep", 99)
    lab.run("condor_qedit", "-name", SCHEDD1, job, "Args", '"5"', user="alice")
    assert lab.ad(job)["Args"] == "5"
    spooled = lab.submit(script="true", options=["-spool"])
    lab.wait_for(spooled, 1)
    assert lab.ad(spooled)["Cmd"] == "run.sh"


def test_what_would_leave_people_unwarned_is_named(lab, doctor):
    lab.reconfigure("SYSTEM_PERIODIC_HOLD", "JobStatus == 2 && CpusUsage > 99")
    said = doctor("accounts: {'slack:U1': condorbot, 'slack:U2': condorbto}", token=[]).stdout
    assert f"{SCHEDD1}: I cannot forecast a clause of SYSTEM_PERIODIC_HOLD: JobStatus == 2 && CpusUsage > 99" in said
    assert "knows the account condorbto\n        Mend: Did you mean condorbot?" in said and "slack:U1" not in said
    assert "HTCondor token: there is no token in" in said
