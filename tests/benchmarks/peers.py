"""The running bot and HTCondor's own tools, timed in turn on one pool."""

import os
import queue
import re
import shlex
import sqlite3
import subprocess
import time
from contextlib import closing, suppress
from pathlib import Path

from prometheus_client.parser import text_string_to_metric_families

from tests.kit.bot import condorbot
from tests.lab.pool import SCHEDD1, descendants


class Peers:
    def __init__(self, lab, bot):
        self.lab, self.bot = lab, bot
        self._arrived = queue.SimpleQueue()
        show = bot.service.show

        def show_and_wake(*arguments, **content):  # the sender polls for its acknowledgement, and may wake later
            seen = show(*arguments, **content)
            self._arrived.put((time.perf_counter(), seen))
            return seen

        bot.service.show = show_and_wake

    def ask(self, person, question, expected):
        """Seconds from sending a slash command to its whole answer."""
        self.bot.service.seen.clear()
        start = time.perf_counter()
        getattr(self.bot, person).command(question)
        return self._answered(start, expected)

    def confirm(self, person, expected):
        """The same for pressing Confirm on the last answer."""
        start = time.perf_counter()
        getattr(self.bot, person).click(self._answer, "Confirm")
        return self._answered(start, expected)

    def _answered(self, start, expected):
        with suppress(queue.Empty):
            while True:
                at, self._answer = self._arrived.get(timeout=60)
                if at > start and self._answer.ephemeral and re.search(expected, self._answer.text):
                    return at - start
        raise AssertionError([each.text for each in self.bot.service.seen], self.bot.log[-2000:])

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

    def schedd_seconds(self):
        """Its CPU time so far, with that of the children that it forks for queries."""
        time.sleep(0.1)  # for the last of them to end
        return cpu_seconds(self.lab.pid_of("schedd"))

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

    def megabytes(self):
        """PSS of the chat process and all its workers."""
        total = 0
        for pid in (self.bot.process.pid, *descendants(self.bot.process.pid)):
            with suppress(OSError, TypeError):
                total += int(re.search(r"Pss: +(\d+)", Path(f"/proc/{pid}/smaps_rollup").read_text())[1])
        return round(total / 1024)


def cpu_seconds(pid):
    """Of a process and all that it has started, alive or not."""
    ticks = 0
    for each in (pid, *descendants(pid)):
        with suppress(OSError):
            ticks += sum(map(int, Path(f"/proc/{each}/stat").read_text().rpartition(")")[2].split()[11:15]))
    return ticks / os.sysconf("SC_CLK_TCK")
