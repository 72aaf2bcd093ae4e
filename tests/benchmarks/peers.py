"""The running bot and HTCondor's own tools, timed in turn on one pool."""

import re
import shlex
import sqlite3
import subprocess
import threading
import time
from collections import Counter
from contextlib import closing, suppress
from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families

from tests.kit.bot import condorbot
from tests.lab.pool import SCHEDD1, descendants


class Peers:
    def __init__(self, lab, bot):
        self.lab, self.bot = lab, bot
        self._arrived = threading.Semaphore(0)
        show = bot.service.show

        def show_and_wake(*arguments, **content):  # polling would blur the time of arrival
            seen = show(*arguments, **content)
            self._arrived.release()
            return seen

        bot.service.show = show_and_wake

    def ask(self, person, question, expected):
        """Seconds from sending a slash command to its whole answer."""
        seen = self.bot.service.seen
        seen.clear()
        start = time.perf_counter()
        getattr(self.bot, person).command(question)
        return self._answered(start, expected)

    def confirm(self, person, expected):
        """The same for pressing Confirm on the last answer."""
        start = time.perf_counter()
        getattr(self.bot, person).click(self._answer, "Confirm")
        return self._answered(start, expected)

    def _answered(self, start, expected):
        seen = self.bot.service.seen
        while not (answers := [each for each in seen if each.ephemeral and re.search(expected, each.text)]):
            assert self._arrived.acquire(timeout=60), ([each.text for each in seen], self.bot.log[-2000:])
        self._answer = answers[0]
        return time.perf_counter() - start

    def in_terminal(self, person, question, expected):
        start, env = time.perf_counter(), self.lab.env | {"XDG_STATE_HOME": str(self.bot.folder)}
        result = condorbot("--config", self.bot.folder / "serve.yaml", "ask", "--user", person, question, env=env)
        assert re.search(expected, result.stdout), result.stdout + result.stderr
        return time.perf_counter() - start

    def native(self, commands):
        """Seconds for HTCondor's tools, as in "q -hold alice; history alice"."""
        start = time.perf_counter()
        for tool, *arguments in map(shlex.split, commands.split(";")):
            schedd = [] if tool in ("status", "userprio") else ["-name", SCHEDD1]
            subprocess.run(
                [f"condor_{tool}", *schedd, *arguments], env=self.lab.env, stdout=subprocess.DEVNULL, check=True
            )
        return time.perf_counter() - start

    def metric(self, name, **labels):
        for family in text_string_to_metric_families(self.bot.get("/metrics").text):
            for sample in family.samples:
                if (sample.name, sample.labels) == (name, labels):
                    return sample.value
        return 0

    def stored(self):
        """The number of finished jobs, and the bytes of the database."""
        with closing(sqlite3.connect(self.bot.folder / "serve.db")) as database:
            queries = ("SELECT count(*) FROM finished_jobs", "PRAGMA page_count", "PRAGMA page_size")
            jobs, pages, size = (database.execute(query).fetchone()[0] for query in queries)
        return jobs, pages * size

    def wait_for_history(self, jobs):
        """Returns the most megabytes that reading it took."""
        most = 0
        while self.stored()[0] < jobs or self.metric("condorbot_history_behind"):
            most = max(most, self.megabytes())
            time.sleep(1)
        return most

    def next_sweep(self):
        """Waits for one to finish, and returns its seconds."""
        finished = "condorbot_duty_last_success_timestamp_seconds"
        last = self.metric(finished, task="sweep")
        self.bot.wait_until(lambda: self.metric(finished, task="sweep") > last, "a sweep")
        return self.metric("condorbot_duty_seconds", task="sweep")

    def requests_during(self, work):
        """What the loaded schedd was asked, by its own log."""
        log = self.lab.folder / "log/SchedLog"
        before = log.stat().st_size
        work()
        commands = re.findall(r"Calling HandleReq .* for command \d+ \((\w+)\)", log.read_bytes()[before:].decode())
        return dict(Counter(command for command in commands if "QUERY" in command or "CONFIG" in command))

    def megabytes(self):
        """PSS of the chat process and all its workers."""
        total = 0
        for pid in (self.bot.process.pid, *descendants(self.bot.process.pid)):
            with suppress(OSError, TypeError):
                total += int(re.search(r"Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[1])
        return round(total / 1024)
