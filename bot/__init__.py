"""The outside world: adapters and wiring.

Anyone may have left a rules.py or a condor_tail in the current folder. So before anything else is imported, that
folder leaves the search paths, where `python -m`, a "." or a stray colon has put it.
"""

# ruff: noqa: PTH100, PTH120  (pathlib would be imported from the unsafe path)
import os
import sys


def _forget_current_folder() -> None:
    relative = {os.curdir}
    for name in ("PYTHONPATH", "PATH", "LD_LIBRARY_PATH"):
        if name in os.environ:
            folders = os.environ[name].split(os.pathsep)
            relative.update(folder for folder in folders if name == "PYTHONPATH" and not folder.startswith("/"))
            os.environ[name] = os.pathsep.join(folder for folder in folders if folder.startswith("/")) or os.devnull
    ours = {os.path.dirname(__path__[0]), os.path.dirname(os.__file__)}
    foreign = set(map(os.path.realpath, relative)) - set(map(os.path.realpath, ours))
    sys.path[:] = [os.path.abspath(folder) for folder in sys.path if os.path.realpath(folder) not in foreign]


_forget_current_folder()
