"""A path in a job ad is the user's choice."""

import getpass
import os

import pytest

from bot.pool.job_files import read_job_file
from handlers.core.ports.pool import FileProblem

ME = getpass.getuser()


@pytest.fixture
def home(tmp_path):
    (tmp_path / "home").mkdir()
    (tmp_path / "home/job.err").write_bytes(b"bad \xff byte")
    (tmp_path / "secret").write_text("secret")
    (tmp_path / "home/link").symlink_to(tmp_path / "secret")
    (tmp_path / "home2").mkdir()
    (tmp_path / "home2/job.err").write_text("secret")
    os.mkfifo(tmp_path / "home/pipe")
    return tmp_path / "home"


def test_the_owners_file_is_read(home):
    assert read_job_file(f"{home}/job.err", ME, [home], 100).text == "bad \ufffd byte"


@pytest.mark.parametrize(
    ("name", "owner", "problem"),
    [
        ("../secret", ME, FileProblem.OUT_OF_REACH),
        ("../nothing", ME, FileProblem.OUT_OF_REACH),
        ("../home2/job.err", ME, FileProblem.OUT_OF_REACH),
        ("link", ME, FileProblem.OUT_OF_REACH),
        ("pipe", ME, "is not a regular file"),
        (".", ME, "is not a regular file"),
        ("job.err", "nobody", "does not belong to the job's owner"),
        ("job.err", "no-such-user", "belongs to a user whom my machine does not know"),
        ("nothing", ME, "does not exist where I run"),
    ],
)
def test_anything_else_is_not(home, name, owner, problem):
    file = read_job_file(f"{home}/{name}", owner, [home], 100)
    assert (file.text, file.problem) == ("", problem)


def test_a_long_file_is_read_from_both_ends(home):
    (home / "long").write_text("start" + "." * 10_000 + "end")
    file = read_job_file(f"{home}/long", ME, [home], 100)
    assert (file.text[:5], file.text[-3:], file.size) == ("start", "end", 10_008)
    assert len(file.text) < 110


@pytest.mark.parametrize("limit", [100, 100_000])
def test_a_file_in_utf_16_is_read_like_an_upload(home, limit):
    (home / "windows.err").write_text("start" + "." * 10_000 + "énd", "utf-16")
    text = read_job_file(f"{home}/windows.err", ME, [home], limit).text
    assert (text[:5], text[-3:]) == ("start", "énd")
