"""The chat process names its tasks, and never loads what they load."""

import pkgutil
import subprocess
import sys

from bot.pool import remote, tasks
from tests.kit.bot import ROOT


def test_every_module_of_tasks_can_be_named():
    assert remote.__all__ == [module.name for module in pkgutil.iter_modules(tasks.__path__)]
    assert remote.name_of(remote.reading.queue) == "reading:queue"  # its label in the metrics


def test_the_bindings_stay_out_of_the_chat_process():
    script = "import sys, bot.serve, bot.doctor.command; print({'htcondor2', 'classad2'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True) == "set()\n"
