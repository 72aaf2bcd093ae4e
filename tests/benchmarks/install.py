"""Follows docs/install.md word for word, from a new wheel: python -m tests.benchmarks.install

It needs root. It runs in a mount namespace with throw-away layers over /etc, /opt and /var/lib, so the host keeps
nothing. The pool is real and Slack is the loopback one. With no systemd, the unit's command stands in for systemctl.
"""

import os
import re
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

import httpx2

from tests.chat.slack import Slack
from tests.kit.bot import ROOT
from tests.kit.waiting import free_port, wait_until
from tests.lab.pool import Lab

POOL_CONFIG = "DAEMON_LIST = MASTER COLLECTOR SCHEDD\nQUEUE_SUPER_USERS = root, condor\n"


def follow(scratch):
    subprocess.run([sys.executable, "-m", "build", "--outdir", scratch, ROOT], check=True, capture_output=True)
    page = (ROOT / "docs/install.md").read_text()
    commands = re.search(r"```sh\n(.*?)```", page, re.DOTALL)[1].splitlines()
    with Lab(f"{POOL_CONFIG}LOCAL_CONFIG_DIR = /etc/condor/config.d") as lab, closing(Slack(socket_mode=True)) as slack:
        for name in ("etc", "opt", "var/lib", "usr/local/bin"):
            upper, work = (tempfile.mkdtemp(dir=scratch) for _ in range(2))
            Path(upper).chmod(0o755)
            layers = f"lowerdir=/{name},upperdir={upper},workdir={work}"
            subprocess.run(["mount", "-t", "overlay", "overlay", "-o", layers, f"/{name}"], check=True)
        Path("/etc/condor/config.d").mkdir(parents=True, exist_ok=True)
        for tool in (lab.folder / "bin").iterdir():  # as HTCondor's package would have them
            Path("/usr/local/bin", tool.name).symlink_to(tool)
        listen = f"127.0.0.1:{free_port()}"
        shell = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"} | lab.env
        for number, command in enumerate(commands, 1):
            print(f"\n{number}# {command}", flush=True)
            if command.startswith("vi "):
                with Path("/etc/condorbot/environment").open("a") as file:
                    variables = slack.environment | {"CONDORBOT_LISTEN": listen}
                    file.writelines(f"{name}={value}\n" for name, value in variables.items())
            elif command.startswith("systemctl "):
                start(listen)
            else:
                keyboard, terminal = os.openpty()
                os.write(keyboard, b"n\n")
                subprocess.run(command, shell=True, cwd=scratch, env=shell, stdin=terminal, check=True)


def start(listen):
    unit = Path("/etc/systemd/system/condorbot.service")
    subprocess.run(["systemd-analyze", "verify", unit], check=True)
    program = re.search(r'ExecStart="(.*)" serve', unit.read_text())[1]

    def is_ready():
        try:
            return httpx2.get(f"http://{listen}/readyz", trust_env=False).is_success
        except httpx2.HTTPError:
            return False

    with subprocess.Popen([program, "--as-service", "serve"]) as serve:
        try:
            wait_until(is_ready, "the service")
        finally:
            serve.terminate()
    print("It was ready, and stopped with", serve.returncode)
    assert Path("/opt/condorbot/share/condorbot/slack-manifest.yaml").exists()


if __name__ == "__main__":
    if sys.argv[1:]:
        subprocess.run(["mount", "-t", "tmpfs", "tmpfs", sys.argv[1]], check=True)
        follow(sys.argv[1])
    else:
        with tempfile.TemporaryDirectory() as folder:
            sys.exit(subprocess.call(["unshare", "--mount", sys.executable, "-m", __spec__.name, folder]))
