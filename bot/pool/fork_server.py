"""The process from which workers are forked. It loads the bindings once, and they share its memory."""

import multiprocessing
import multiprocessing.forkserver
import os
import sys
from typing import Any

_TASKS = ("reading", "listing", "matching", "forecasting", "sweeping", "startds", "changing", "history")
_MODULES = ("worker_process", "live", "recorded", *(f"tasks.{each}" for each in _TASKS))
_PRELOADED = ["bot.pool.preloading", "bot.cli", *(f"bot.pool.{name}" for name in _MODULES)]


def context() -> Any:
    # multiprocessing starts its helpers with `python -c`, which would put the current folder first on their path.
    os.environ.update(PYTHONSAFEPATH="1", PYTHONPATH=os.pathsep.join(sys.path))
    multiprocessing.set_forkserver_preload(_PRELOADED)
    return multiprocessing.get_context("forkserver")


def start() -> None:
    """Returns at once, so that it loads while this process does."""
    context()
    multiprocessing.forkserver.ensure_running()
