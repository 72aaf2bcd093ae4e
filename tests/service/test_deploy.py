"""The shipped files and the manual agree with the program."""

import json
import re
import shutil
import subprocess
import sys
import tomllib
from contextlib import nullcontext

import jsonschema
import pytest
import yaml
from pydantic import BaseModel

from bot.config import load_settings
from bot.setup.schema import configuration_schema
from handlers.app.registry import COMMANDS
from handlers.core.settings import Settings
from tests.kit.bot import ROOT

EXAMPLE = ROOT / "deploy/condorbot.yaml"
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MANUAL = "\n".join(page.read_text() for page in PAGES)


SCHEMA = jsonschema.Draft202012Validator(json.loads(configuration_schema()))
EVERY_KEY = re.sub(r"(?m)^( *)#(?=\S|  )", r"\1", EXAMPLE.read_text())


def test_the_example_configuration_is_the_defaults():
    assert load_settings(EXAMPLE).model_dump() == Settings().model_dump()


def test_the_example_configuration_loads_with_every_key_switched_on(tmp_path):
    (tmp_path / "all.yaml").write_text(EVERY_KEY)
    settings = load_settings(tmp_path / "all.yaml")
    assert [pool.name for pool in settings.pools] == ["default", "ce"]
    assert settings.actions.max_memory == 32768
    assert (settings.alerts.model_dump(), settings.retention.model_dump()) == (
        Settings().alerts.model_dump(),
        Settings().retention.model_dump(),
    )


def test_the_schema_takes_every_example():
    SCHEMA.check_schema(SCHEMA.schema)
    pod = next(yaml.safe_load_all((ROOT / "deploy/kubernetes.yaml").read_text()))["data"]["condorbot.yaml"]
    blocks = [yaml.safe_load(block) for block in re.findall(r"```yaml\n(.*?)```", MANUAL, re.DOTALL)]
    examples = [block for block in blocks if isinstance(block, dict) and set(block) <= set(Settings.model_fields)]
    assert examples
    for example in (*examples, *map(yaml.safe_load, (pod, EXAMPLE.read_text(), EVERY_KEY))):
        Settings.model_validate(example)
        SCHEMA.validate(example)
    SCHEMA.validate(Settings().model_dump(mode="json", exclude_none=True))


@pytest.mark.parametrize(
    ("text", "valid"),
    [
        ("pools: {collector: cm, trusted_schedds: all, readable_paths: /home}", True),
        ("pools: {a: , b: {ce: true, readable_paths: {ap1: [/home], ap2: /data}}}", True),
        ("{staff: [slack: U1], alerts: {every: 300, running: 2h}, actions: , history: 3 days}", True),
        ("{accounts: {'slack:U1': [alice, bob]}, actions: {max_memory: 4096, disabled: remove}}", True),
        ("staf: []", False),
        ("staff: alice", False),
        ("visibility: all", False),
        ("pools: [{colector: cm}]", False),
        ("alerts: {every: often}", False),
        ("actions: {disabled: [delete]}", False),
        ("workers: 0", False),
    ],
)
def test_the_schema_and_the_program_agree(text, valid):
    assert SCHEMA.is_valid(yaml.safe_load(text)) == valid
    with nullcontext() if valid else pytest.raises(ValueError):
        Settings.model_validate(yaml.safe_load(text))


def test_the_image_is_built_from_all_that_the_wheel_holds():
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]["wheel"]
    assert set(wheel["packages"]) == set(re.findall(r"COPY (\w+) /src/", (ROOT / "deploy/Containerfile").read_text()))


def test_the_unit_is_valid(tmp_path):
    if not shutil.which("systemd-analyze"):
        pytest.skip("systemd-analyze is not installed")
    unit = tmp_path / "condorbot.service"
    unit.write_text(
        (ROOT / "deploy/condorbot.service").read_text().replace("/opt/condorbot/bin/condorbot", sys.executable)
    )
    result = subprocess.run(["systemd-analyze", "verify", unit], capture_output=True, text=True)
    assert (result.returncode, [line for line in result.stderr.splitlines() if unit.name in line]) == (0, [])


def keys_of(section):
    for name, value in section:
        yield name
        for inner in value if isinstance(value, tuple) else [value]:
            yield from keys_of(inner) if isinstance(inner, BaseModel) else ()


def test_the_manual_has_every_configuration_key():
    keys = keys_of(Settings.model_validate({"pools": {"ce": True}}))
    assert [key for key in keys if not re.search(rf"[` .{{]{key}[`:]", MANUAL)] == []


def test_the_guide_has_every_command():
    guide = (ROOT / "docs/commands.md").read_text()
    assert [command.names[0] for command in COMMANDS if command.example and f"| `{command.names[0]}" not in guide] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_between_pages_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http|#)([^)#]+)", page.read_text())
    assert [target for target in targets if not (page.parent / target).exists()] == []
