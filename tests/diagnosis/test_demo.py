import os
import shutil
import subprocess
import sys
import sysconfig
import venv

import pytest

from tests.kit.bot import ROOT, condorbot, condorbot_json

QUESTION = "why is 76596545.0 held"


def test_it_answers_the_first_question(snapshot):
    assert condorbot("demo", QUESTION).stdout == snapshot


def test_it_has_a_dozen_other_troubles():
    held = condorbot_json("demo", "why are my jobs held")["findings"]
    expected = {"proxy-missing", "memory-exceeded", "job-crashed", "exec-format", "input-missing", "quota-exceeded"}
    assert expected <= {finding["cause"] for finding in held}


def test_it_holds_a_conversation():
    result = condorbot("demo", input="why 76596550.0\nwhy 76596580\n")
    assert result.stdout.startswith("This is a recorded pool")
    assert "it used 2,440 MB" in result.stdout
    assert "quota" in result.stdout


def run(*command, **options):
    result = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_an_installed_copy_runs_outside_the_checkout(tmp_path, source):
    project, home = tmp_path / "project", tmp_path / "venv"
    for name in ("bot", "handlers", "rules"):
        shutil.copytree(ROOT / name, project / name, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".gitignore"):
        shutil.copy(ROOT / name, project)
    pip = [sys.executable, "-m", "pip", "--disable-pip-version-check"]
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, project)
        [package] = tmp_path.glob("*.whl")
    else:
        for words in ("init", "add .", "-c user.name=test -c user.email=test@example.org commit -m test"):
            run("git", *words.split(), cwd=project)
        package = f"git+{project.as_uri()}"
    venv.create(home)
    run(*pip, "--python", home / "bin/python", "install", "--no-deps", package)
    shutil.rmtree(project)
    # A plain path lends the dependencies, and not an editable install of the checkout, which is a .pth file itself.
    [packages] = home.glob("lib/*/site-packages")
    (packages / "dependencies.pth").write_text(sysconfig.get_path("purelib"))
    environment = {"PATH": os.environ["PATH"], "HOME": str(tmp_path)}
    assert "grid proxy is missing" in run(home / "bin/condorbot", "demo", QUESTION, cwd=tmp_path, env=environment)
