"""A pool that a test can change from one sweep to the next. The real tasks run on it, in this process."""

import pkgutil
import re
from concurrent.futures import Future
from contextlib import ExitStack, closing
from itertools import takewhile
from unittest.mock import patch

import classad2
import sqlalchemy as sa

from bot import wiring
from bot.pool.remote import name_of
from bot.pool.tasks import forecasting, reading
from bot.store.database import Database
from handlers.alerts.sweep import sweep
from handlers.core.ports.chat import ChatError
from handlers.core.ports.pool import JobFile, PoolError
from handlers.core.settings import Settings
from rules.engine.rulebook import load_rulebook
from tests.kit.bot import Bot, FakeClock, MemoryChat
from tests.kit.recording import NOW, job


def lpc_policy(running="86400*2", held="86400*7", idle="86400*30"):
    return (
        f"(JobUniverse == 5 && JobStatus == 2 && ((time() - EnteredCurrentStatus) > {running})) || (JobRunCount > 10)"
        f" || (JobStatus == 5 && (time() - EnteredCurrentStatus) > {held}) || (DiskUsage > 40000000)"
        " || (ResidentSetSize > (RequestMemory * 1000)"
        f" || (JobStatus == 1 && (time() - EnteredCurrentStatus) > {idle}) )"
    )


LPC = {"SYSTEM_PERIODIC_REMOVE": lpc_policy()}
OUT_OF_MEMORY = {
    "HoldReason": "Error from slot1@node7: memory usage exceeded request_memory",
    "HoldReasonCode": 21,
    "HoldReasonSubCode": 102,
    "RequestMemory": 2100,
    "MemoryUsage": 2460,
}
_RULEBOOK = load_rulebook("lpc")


class Daemons:
    def __init__(self):
        self.policy, self.jobs, self.past, self.modified = LPC, {}, [], {}
        self.is_down, self.slots, self.startds = False, [], {}
        self.is_listed, self.scans = True, []

    def advertised(self, collector, kind, constraint, projection):
        schedd = classad2.ClassAd({"Name": "schedd1", "MyAddress": "schedd1"})
        if kind == "Startd":
            return [ad for ad in self.slots if classad2.ExprTree(constraint).eval(ad) is True]
        return [schedd] if kind == "Schedd" and self.is_listed else []

    def _matching(self, ads, constraint):
        if self.is_down:
            raise PoolError("could not be reached")
        tree, no_target = classad2.ExprTree(constraint), classad2.ClassAd()
        return [ad for ad in ads if tree.eval(ad, no_target) is True]

    def queue(self, schedd, constraint, projection, limit=-1, *, clusters=False):
        found = self._matching(self.jobs.values(), constraint)
        self.scans.append((constraint, len(found)))
        return found[: None if limit < 0 else limit]

    def history(self, schedd, constraint, projection, limit, stop):
        newest_first = (ad for _, ad in reversed(self.past))
        end, no_target = classad2.ExprTree(stop or "false"), classad2.ClassAd()
        scanned = takewhile(lambda ad: end.eval(ad, no_target) is not True, newest_first)
        return self._matching(scanned, constraint)[: None if limit < 0 else limit]

    def epochs(self, *arguments):
        return []

    def users(self, schedd, constraint, projection):
        return []

    def config(self, address, pattern):
        if address in self.startds:
            if self.startds[address] is None:
                raise PoolError("did not give its configuration")
            return self.startds[address]
        if self.policy is None and "PERIODIC" in pattern:
            raise PoolError("did not give its configuration")
        settings = {"UID_DOMAIN": "lab.test", **(self.policy or {})}
        return {name: value for name, value in settings.items() if re.fullmatch(pattern, name)}

    def read_file(self, path, owner, folders, limit):
        assert limit == 0 or "x509" not in path, "a proxy must never be opened"
        return (
            JobFile(path, modified=self.modified[path])
            if path in self.modified
            else JobFile(path, problem="is not here")
        )

    def submit(self, lane, task, *arguments, **options):
        """Stands in for the workers."""
        result = Future()
        try:
            result.set_result(pkgutil.resolve_name(f"bot.pool.tasks.{name_of(task)}")(self, *arguments, **options))
        except PoolError as error:
            result.set_exception(error)
        return result

    def run(self, *arguments, **options):
        return self.submit(*arguments, **options).result()

    def close(self):
        self.scans.clear()


class FlakyChat(MemoryChat):
    def __init__(self, clock):
        super().__init__()
        self.clock, self.error, self.errors, self.tries = clock, None, {}, 0

    def _fail(self, channel):
        self.tries += 1
        if error := self.error or self.errors.get(channel):
            raise ChatError(str(error), permanent=error.permanent, retry_after=error.retry_after)

    def post(self, channel, message, **options):
        self._fail(channel)
        posted = super().post(channel, message, **options)
        sent = self.sent[int(posted.id)]
        sent.at, sent.first_text = self.clock(), sent.text
        return posted

    def update(self, posted, message):
        self._fail(posted.channel)
        super().update(posted, message)


class World:
    def __init__(self, database_url, **settings):
        self.pool, self.clock, self._url = Daemons(), FakeClock(NOW), database_url
        self.chat = FlakyChat(self.clock)
        self._open = ExitStack()
        self._settings = {"accounts": {"slack:alice": "alice", "slack:bob": "bob"}, "staff": ["slack:sam"]}
        self.restart(**settings)

    def restart(self, **settings):
        self.close()
        self._settings |= settings
        database = self._open.enter_context(closing(Database(self._url)))
        if database.is_sqlite:  # a simulated week makes thousands of commits, and no power cut comes
            sa.event.listen(database.engine, "connect", lambda raw, _: raw.execute("PRAGMA synchronous = OFF"))
        with patch.multiple(wiring, Workers=lambda *_: self.pool, load_rulebook=lambda *_: _RULEBOOK):
            settings = Settings.model_validate(self._settings)
            self.services = self._open.enter_context(
                wiring.open_services(settings, database, clock=self.clock, unix_user="nobody")
            )
        self.bot = Bot(self.services)
        self.bot.chat, self.services.chats = self.chat, {"slack": self.chat}

    def close(self):
        reading._settings.clear()
        forecasting._last_read.clear()
        self._open.close()

    def put(self, job_id, status, owner="alice", *, since=0, **attributes):
        """A job that has been in its state for `since` seconds."""
        entered = int(self.clock.now - since)
        text = job(job_id, status, owner, **{"EnteredCurrentStatus": entered, "QDate": entered} | attributes)
        self.pool.jobs[job_id] = classad2.parseOne(text, classad2.ParserType.Old)

    def add_machine(self, name, config, **attributes):
        """With None for its configuration it does not answer."""
        slot = {"Name": f"slot1@{name}", "MyAddress": name, "PartitionableSlot": True}
        self.pool.slots.append(classad2.ClassAd(slot | attributes))
        self.pool.startds[name] = config

    def set(self, job_id, **attributes):
        self.pool.jobs[job_id].update(attributes)

    def end(self, job_id, status=4, **attributes):
        ad = self.pool.jobs.pop(job_id)
        if ad["JobStatus"] == 2 or status == 4:  # a schedd's own policy leaves this as it was
            ad["EnteredCurrentStatus"] = int(self.clock.now)
        ad.update({"LastJobStatus": ad["JobStatus"], "JobStatus": status, "JobFinishedHookDone": int(self.clock.now)})
        ad.update(attributes)
        self.pool.past.append((self.clock.now, ad))

    def sweep(self, after=0):
        """The messages that pinged someone."""
        before = len(self.chat.sent)
        self.clock.now += after
        sweep(self.services)
        return self.chat.sent[before:]
