"""What is the same for every bot, and so is made once in each test process."""

import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

from bot.store.database import Database


@cache
def _migrated():
    with tempfile.TemporaryDirectory() as folder:
        with closing(Database(f"sqlite:///{folder}/empty.db")) as database:
            database.migrate()
        return Path(folder, "empty.db").read_bytes()


def sqlite_url(path):
    """If the database does not exist yet, it starts as the migrations leave an empty one."""
    if not path.exists():
        path.write_bytes(_migrated())
    return f"sqlite:///{path}"


@cache
def scratch_folder():
    """For what a killed process leaves. It goes at exit, and unlike tmp_path its name is short enough for a socket."""
    return tempfile.TemporaryDirectory()
