"""The shipped files and the manual agree with the program."""

import re
import shutil
import subprocess
import sys

import pytest
from pydantic import BaseModel

from bot.config import load_settings
from handlers.app.registry import COMMANDS
from handlers.core.settings import Settings
from tests.kit.bot import ROOT

EXAMPLE = ROOT / "deploy/condorbot.yaml"
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
MANUAL = "\n".join(page.read_text() for page in PAGES)


def test_the_example_configuration_is_the_defaults():
    assert load_settings(EXAMPLE).model_dump() == Settings().model_dump()


def test_the_example_configuration_loads_with_every_key_switched_on(tmp_path):
    (tmp_path / "all.yaml").write_text(re.sub(r"(?m)^( *)#(?=\S|  )", r"\1", EXAMPLE.read_text()))
    settings = load_settings(tmp_path / "all.yaml")
    assert [pool.name for pool in settings.pools] == ["default", "ce"]
    assert settings.actions.max_memory == 32768
    assert (settings.alerts.model_dump(), settings.retention.model_dump()) == (
        Settings().alerts.model_dump(),
        Settings().retention.model_dump(),
    )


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
