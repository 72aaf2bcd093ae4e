"""The files in deploy/, filled in for one host."""

import json
import re
from pathlib import Path

DEPLOY = Path(__file__).parents[2] / "deploy"


def configuration(*, schedd: str, collector: str, read_only: bool) -> str:
    text = _shipped("condorbot.yaml")
    if schedd:
        text = _switched_on(text, "trusted_schedds: .*", f"trusted_schedds: {json.dumps([schedd])}")
    if collector:
        text = _switched_on(text, "collector: .*", f"collector: {json.dumps(collector)}")
    if read_only:
        text = _switched_on(_switched_on(text, "actions:", "actions:"), "  read_only: .*", "  read_only: true")
    return text


def environment(condor_config: str) -> str:
    text = _shipped("environment")
    return _switched_on(text, "CONDOR_CONFIG=.*", f"CONDOR_CONFIG={condor_config}") if condor_config else text


def unit(program: Path) -> str:
    return _switched_on(_shipped("condorbot.service"), "ExecStart=.*", f'ExecStart="{program}" serve')


def htcondor_rights(*, lock_arguments: bool) -> str:
    text = _shipped("htcondor.conf")
    return text.replace("\n#IMMUTABLE_JOB_ATTRS", "\nIMMUTABLE_JOB_ATTRS") if lock_arguments else text


def _shipped(name: str) -> str:
    return (DEPLOY / name).read_text(encoding="utf-8")


def _switched_on(text: str, old: str, new: str) -> str:
    """Replaces the first line that matches `old`, whether it is commented out or not."""
    return re.sub(rf"(?m)^( *)#?{old}$", lambda line: line[1] + new, text, count=1)
