"""setup on a real access point, with its folders moved. tests/benchmarks/install.py follows the whole page."""

import os
import stat
import tempfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.config import load_settings
from bot.pool.credentials import Token
from bot.pool.tasks import checking
from bot.setup import command
from bot.setup.host import variables_in
from tests.kit.bot import condorbot
from tests.lab.pool import SCHEDD1

POOL_CONFIG = """
DAEMON_LIST = MASTER COLLECTOR SCHEDD
QUEUE_SUPER_USERS = root, condor
LOCAL_CONFIG_DIR = $(LOCAL_DIR)/config.d
"""


@pytest.fixture
def setup(lab, tmp_path, monkeypatch):
    (lab.folder / "config.d").mkdir(exist_ok=True)
    for name, path in (("FOLDER", "etc"), ("STATE", "state"), ("UNIT", "unit")):
        monkeypatch.setattr(command, name, tmp_path / path)
    return lambda *options: CliRunner().invoke(command.setup, options, env=lab.env)


def test_it_writes_a_set_that_doctor_passes_and_keeps_edits(setup, lab, tmp_path):
    unasked = setup()
    assert unasked.exit_code == 2 and "binds owners too" in unasked.output and not (tmp_path / "etc").exists()

    assert setup("--lock-arguments").exit_code == 0
    config, environment, token = (
        tmp_path / "etc" / name for name in ("condorbot.yaml", "environment", "tokens.d/pool")
    )
    assert load_settings(config).pools[0].trusted_schedds == (SCHEDD1,)
    assert (stat.filemode(environment.stat().st_mode), environment.group()) == ("-rw-r-----", "condorbot")
    assert (stat.filemode(token.stat().st_mode), token.owner()) == ("-rw-------", "condorbot")
    job = lab.submit("hold = true")
    lab.run("condor_qedit", job, "Args", '"5"', user="alice", check=False)
    assert lab.ad(job)["Args"] == "600"

    moved = environment.read_text().replace("/etc/condorbot", str(config.parent))
    variables = variables_in(moved.replace("/var/lib/condorbot", str(tmp_path / "state")))
    config.write_text(config.read_text() + "deadlines: {lookup: 60, listing: 60}\n")
    os.chown(token, 0, 0)  # here doctor runs as root
    assert "changes are allowed as condorbot@lab.test" in condorbot("doctor", env=variables).stdout
    assert f"Kept {config} as you have it" in setup().output
    assert load_settings(config).deadlines.lookup == 60


def test_for_a_container_it_leaves_the_host_alone(setup, tmp_path):
    assert "needs --collector" in setup("--container").output
    result = setup("--container", "--collector", "127.0.0.1:9", "--read-only")
    assert "-authz READ > token" in result.output and "systemctl" not in result.output
    settings = load_settings(tmp_path / "etc/condorbot.yaml")
    assert (settings.pools[0].collector, settings.actions.read_only) == ("127.0.0.1:9", True)
    assert not (tmp_path / "unit").exists() and not any((tmp_path / "etc/tokens.d").iterdir())


def test_variables_are_read_as_systemd_reads_them():
    text = '# A=1\n\nB=smtp://u:p$&@h?x=1\r\n C = \'two words\' \nD=""\nE=\n;F=1\nG="'
    assert variables_in(text) == {"B": "smtp://u:p$&@h?x=1", "C": "two words", "D": "", "E": "", "G": '"'}


@pytest.mark.skipif(os.geteuid() != 0, reason="it changes its user")
@pytest.mark.parametrize(
    ("modes", "faulty", "problem"),
    [
        ((0o700, 0o755, 0o644), "tokens", "cannot be read: Permission denied"),
        ((0o755, 0o700, 0o644), "tokens", "cannot be read: Permission denied"),
        ((0o755, 0o755, 0o600), "tokens/pool", "cannot be read: Permission denied"),
        ((0o755, 0o755, 0o644), "tokens/pool", "is ignored by HTCondor, as it is not this user's alone"),
    ],
)
def test_doctor_names_tokens_that_cannot_be_used(monkeypatch, modes, faulty, problem):
    with tempfile.TemporaryDirectory() as name:
        top = Path(name)
        (top / "tokens").mkdir()
        (top / "tokens/pool").touch()
        for path, mode in zip((top, top / "tokens", top / "tokens/pool"), modes, strict=True):
            path.chmod(mode)
        monkeypatch.setattr(checking.htcondor2, "param", {"SEC_TOKEN_DIRECTORY": str(top / "tokens")})
        os.seteuid(65534)
        try:
            assert checking.tokens(None) == [Token(str(top / faulty), problem=problem)]
        finally:
            os.seteuid(0)
