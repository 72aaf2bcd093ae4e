"""What a stranger left in the current folder is never run or obeyed."""

import subprocess
import sys

import pytest

from tests.kit.bot import NO_POOL, ROOT
from tests.kit.recording import CAPTURES

ENTRY_POINT = "import sys\nfrom bot.cli import main\nif __name__ == '__main__':\n    sys.exit(main())\n"
DEMO = ("demo", "why is 76596545.0 held")


@pytest.fixture
def folder(tmp_path):
    shared = tmp_path / "shared"
    (shared / "own").mkdir(parents=True)
    for name in ("rules", "handlers", "random", "signal", "click", "multiprocessing"):
        (shared / f"{name}.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'a').write('{name} ')")
    (shared / "job.ad").write_bytes((CAPTURES / "memory-system-hold/job.ad").read_bytes())
    (shared / "site.yaml").write_text("rules: [own]")
    (tmp_path / "condorbot").write_text(ENTRY_POINT)
    (tmp_path / "ran").touch()
    return shared


def run(folder, *arguments, **variables):
    environment = {**NO_POOL, "PYTHONPATH": str(ROOT), "XDG_STATE_HOME": str(folder.parent), **variables}
    result = subprocess.run([sys.executable, *arguments], cwd=folder, env=environment, capture_output=True, text=True)
    assert (folder.parent / "ran").read_text() == ""
    return result.stdout + result.stderr


@pytest.mark.parametrize(
    ("arguments", "says"),
    [
        (DEMO, "proxy"),
        (("ask", "--config", "site.yaml", "why 1.0"), "is not configured"),
        (("doctor",), "is not configured"),
        (("alerts", "--dry-run"), "is not configured"),
        (("explain", "job.ad"), "memory"),
    ],
)
def test_the_installed_command(folder, arguments, says):
    assert says in run(folder, "../condorbot", *arguments)


def test_the_package_run_as_a_module(folder):
    assert "proxy" in run(folder, "-m", "bot", *DEMO)


def test_a_stray_colon_in_pythonpath(folder):
    assert "proxy" in run(folder, "../condorbot", *DEMO, PYTHONPATH=f":{ROOT}")


def test_an_interpreter_that_ignores_the_environment(folder):
    for package in ("bot", "handlers", "rules"):
        (folder.parent / package).symlink_to(ROOT / package)
    assert "proxy" in run(folder, "-E", "../condorbot", *DEMO)


def test_programs_are_not_looked_for_there(folder):
    (folder / "condor_tail").touch(mode=0o755)
    script = "import bot, shutil; print(shutil.which('condor_tail'))"
    assert run(folder, "-c", script, PATH=f".:{folder}/own:") == "None\n"
