"""A conversation with the whole bot, on a small recorded pool."""

from contextlib import closing
from itertools import count

import pytest

from bot.store.database import Database
from bot.wiring import open_services
from handlers.core.plan import ids_of
from handlers.core.request import Place
from handlers.core.settings import Settings
from tests.conftest import PATIENT, PEOPLE
from tests.kit.bot import NO_POOL, Bot, FakeClock, pretend_to_apply
from tests.kit.recording import NOW, job, record

HELD = {"HoldReasonCode": 21, "HoldReason": "memory usage exceeded request_memory", "RequestMemory": 1024}
HELD |= {"RequestDisk": 1024**2, "RequestCpus": 1, "LastRemoteHost": "slot1@node17.example.org"}
FAILED = {"Cmd": "/home/alice/run.sh", "ExitCode": 1, "ExitBySignal": False, "RequestMemory": 1024}
_channels = count()


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("conversation")
    queue = [job(name, **HELD) for name in ("5001.0", "5001.1", "5002.0", "5003.0")]
    queue += [job("5002.1", **HELD | {"RequestMemory": 3000}), job("8847.0", 2), job("8847.1", 1)]
    queue += [job("6001.0", 2, "bob", RemoteHost="slot1@node18.example.org", JobBatchName="training")]
    queue += [job("6001.1", 1, "bob", LastRemoteHost="slot1@node19.example.org", JobBatchName="training")]
    settings = Settings.model_validate({"workers": 1, "requests_per_minute": 10_000} | PEOPLE | PATIENT)
    pool = record(folder / "pool", queue, [job(name, 4, **FAILED) for name in ("7001.0", "7001.1")])
    with (
        closing(Database(f"sqlite:///{folder}/bot.db")) as database,
        open_services(settings, database, clock=FakeClock(NOW), environment=NO_POOL, recording=pool) as services,
    ):
        pretend_to_apply(services)
        yield Bot(services)


class Talk:
    def __init__(self, bot):
        self.bot, self.place = bot, Place(f"slack:D{next(_channels)}", audience="direct")

    def say(self, *texts, by="alice"):
        return [self.bot.ask(text, by, place=self.place) for text in texts][-1]

    def press(self, button):
        return self.bot.press(button, place=self.place)

    def plan(self, answer):
        """What Confirm would do, as in "5001.0 5001.1 RequestMemory=4096 release"."""
        changes = [button.data["change"] for button in answer.reply.all_buttons if button.action == "confirm"]
        batches = [batch for each in changes for batch in self.bot.services.store.changes.proposed(each).batches]
        return "; ".join(
            " ".join([*map(str, ids_of(each.jobs)), *map("=".join, each.new.items()), each.then or ""]).strip()
            for each in sorted(batches, key=lambda batch: ids_of(batch.jobs))
        )


@pytest.fixture
def talk(bot):
    return Talk(bot)
