"""A recorded pool where two users have several campaigns, with small ids and many causes."""

from contextlib import closing, contextmanager

import pytest

from bot.store.database import Database
from bot.wiring import open_services
from handlers.core.settings import Settings
from tests.conftest import PATIENT, PEOPLE
from tests.kit.bot import NO_POOL, Bot, FakeClock, pretend_to_apply
from tests.kit.recording import NOW, job, record
from tests.kit.reuse import sqlite_url
from tests.language.talk import HELD

_ENDED = {"CompletionDate": NOW - 600, "EnteredCurrentStatus": NOW - 600, "NumJobStarts": 1, "ExitBySignal": False}
_ASKS = {"RequestMemory": 1024, "RequestDisk": 1024, "RequestCpus": 1, "Cmd": "/home/alice/run.sh"}
_SKIM, _TOYS = {"JobBatchName": "zmumu_skim", "TotalSubmitProcs": 15}, {"JobBatchName": "limit_toys"}
_TOO_LONG = {"HoldReasonCode": 47, "HoldReason": "The job exceeded allowed execute duration of 0+00:00:25"}
_CHMOD = {"HoldReasonCode": 6, "HoldReasonSubCode": 13}
_CHMOD |= {"HoldReason": "Error from slot1@wn1: Failed to execute '/home/alice/a.py': (errno=13: 'Permission denied')"}
_DAG = {"JobBatchName": "hzz_mc", "JobUniverse": 7, "Cmd": "/usr/bin/condor_dagman", "DAG_NodesTotal": 2}
_DAG |= {"Arguments": "-f -Dag hzz.dag", "UserLog": "/home/alice/hzz.dag.dagman.log"}
_STDERR = {
    "xrootd": "Error in <TNetXNGFile::Open>: [ERROR] Operation expired\n",
    "key": "Traceback (most recent call last):\n  File \"skim.py\", line 88, in <module>\nKeyError: 'weight'\n",
    "cvmfs": "/cvmfs/sw.example.org/setup.sh: Transport endpoint is not connected\n",
}


def _missing(path):
    reason = "Transfer input files failure at access point ap1 while sending files to execution point slot1@wn1. "
    reason += f"Details: reading from file {path}: (errno 2) No such file or directory"
    return {"HoldReasonCode": 13, "HoldReasonSubCode": 2, "HoldReason": reason}


def _jobs(names, status=5, owner="alice", **attributes):
    return [job(name, status, owner, **_ASKS | attributes) for name in names.split()]


def _ended(names, stderr="", owner="alice", **attributes):
    return _jobs(names, 4, owner, **_ENDED | {"ExitCode": int(bool(stderr)), "Err": f"{stderr}1.err"} | attributes)


def _pool(folder):
    queue = [
        *_jobs("2.10 2.11", **HELD | _SKIM),
        *_jobs("2.30 2.31", 2, **_SKIM),
        *_jobs("2.33", **_missing("/home/alice/WZ_1.txt") | _SKIM),
        *_jobs("2.34", **_missing("/home/alice/WZ_2.txt") | _SKIM),
        *_jobs("3.3", **_TOO_LONG | _TOYS),
        *_jobs("4.0 4.1", 1, **_TOYS, RequestMemory=2_048_000),
        *_jobs("5.0", **_CHMOD),
        *_jobs("6.0 6.1", **_missing("/shared/calib_v2.db"), JobBatchName="calib"),
        *_jobs("7.0", 5, "bob", **_missing("/shared/calib_v2.db"), JobBatchName="reco"),
        *_jobs("8.0 8.1", 1, "bob", JobBatchName="train", RequestGPUs=1),
        *_jobs("15.0 15.1", 2, "bob", JobBatchName="sweep"),
        *_jobs("25.0", 2, **_DAG, QDate=NOW - 60),
    ]
    history = [
        *_ended("1.0", owner="carol"),
        *_ended("2.0 2.1", **_SKIM),
        *_ended("2.14 2.15 2.16 2.17", "xrootd", **_SKIM),
        *_ended("2.21 2.22 2.23", "key", **_SKIM),
        *_ended("3.9", **_TOYS, ExitCode=3),
        *_ended("9.0 9.1", Cmd="/home/alice/decay.py"),
        *_ended("12.0", "cvmfs", JobBatchName="fit"),
        *_ended("13.0", "cvmfs", "bob", JobBatchName="bfit"),
        *_ended("20.0", **_DAG | {"ExitCode": 1}),
    ]
    files = {f"/home/{owner}/{name}1.err": text for name, text in _STDERR.items() for owner in ("alice", "bob")}
    return record(folder, queue, history, files=files)


@contextmanager
def bot_in(folder):
    settings = {"workers": 1, "requests_per_minute": 10_000, "pools": [{"readable_paths": ["/home"]}]}
    settings, pool = Settings.model_validate(settings | PEOPLE | PATIENT), _pool(folder / "pool")
    with (
        closing(Database(sqlite_url(folder / "bot.db"))) as database,
        open_services(settings, database, clock=FakeClock(NOW), environment=NO_POOL, recording=pool) as services,
    ):
        pretend_to_apply(services)
        yield Bot(services)


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    with bot_in(tmp_path_factory.mktemp("busy-day")) as started:
        yield started
