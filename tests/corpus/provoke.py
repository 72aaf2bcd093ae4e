"""Provokes the texts of the corpus in real programs. It needs root.

    python -m tests.corpus.provoke programs PREFIX
    CONDOR_SUITE=sid python -m tests.corpus.provoke pool

PREFIX holds the programs that programs.yaml lists. Each scenario is a shell script that alice runs in a new folder, and
its label was written with it. The text is what `run` prints, or what each command under `show` prints afterwards.
"""

import json
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import yaml

from tests.lab.pool import PREFIX, Lab

HERE = Path(__file__).parent
# The programs get a network of their own, with nothing in it but loopback.
_ISOLATED = ("unshare", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "-")
_AS_ALICE = ("setpriv", "--reuid=alice", "--regid=alice", "--clear-groups")


def provoke(scenario, prelude, env, names, launcher=()):
    """`names` maps this machine's paths to neutral ones."""
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder:  # DAGMan refuses /tmp
        shutil.chown(folder, "alice", "alice")
        Path(folder).chmod(0o755)

        def output(script):
            command = [*launcher, *_AS_ALICE, "bash", "-c", f"{prelude}\n{script}", "bash"]
            options = {"cwd": folder, "env": env | {"HOME": folder}, "text": True, "errors": "replace", "timeout": 200}
            done = subprocess.run(command, input="", stdout=subprocess.PIPE, stderr=subprocess.STDOUT, **options)
            return _neutral(done.stdout, {folder: "/home/alice/run", **names})

        printed = output(scenario["run"])
        texts = {f"/{name}": output(f'show_{name} "$(cat job.id)"') for name in scenario.get("show", ())}
    label = {key: scenario[key] for key in ("cause", "also_ok") if key in scenario}
    return [{"id": scenario["id"] + name, **label, "text": text} for name, text in (texts or {"": printed}).items()]


def _neutral(text, names):
    for here, there in names.items():
        text = text.replace(str(here), there)
    return re.sub(rf"\b{re.escape(socket.gethostname())}\b", "wn1", text).strip()


def write(name, book, side_by_side, **how):
    with ThreadPoolExecutor(side_by_side) as threads:
        found = threads.map(lambda scenario: provoke(scenario, book["prelude"], **how), book["scenarios"])
        cases = [case for each in found for case in each]
    silent = [case["id"] for case in cases if not case["text"]]
    assert not silent, f"nothing was printed for {silent}"
    (HERE / f"{name}.jsonl").write_text("".join(f"{json.dumps(case)}\n" for case in cases))


def main(kind, prefix=None):
    book = yaml.safe_load((HERE / f"{kind}.yaml").read_text())
    if kind == "programs":
        env = {"PATH": f"{prefix}/bin:/usr/bin:/bin:/usr/sbin", "LC_ALL": "C"}
        write(kind, book, 1, env=env, names={prefix: "/opt/conda"}, launcher=_ISOLATED)
        return
    with Lab(book["config"]) as lab:
        names = {lab.folder / "bin": "/usr/bin", lab.folder: "/var/lib/condor", PREFIX: ""}
        write(f"htcondor-{lab.version[0]}", book, 12, env=lab.env, names=names)


if __name__ == "__main__":
    main(*sys.argv[1:])
