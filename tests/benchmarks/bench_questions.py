"""Times every question, in chat and in the terminal, beside HTCondor's own tools on an untidy queue that changes.

python -m tests.benchmarks.bench_questions JOBS SLOTS [--seed N] [--only REGEX] [--rounds N] [--endurance QUESTIONS]

Seed 1 has clusters of ten, each in one state. Any other has clusters of 1 to 300, whose jobs are in all states.
"""

import random
import re
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

from tests.benchmarks.big_pool import big_pool
from tests.benchmarks.peers import Peers
from tests.benchmarks.untidy_queue import BIG, Untidy
from tests.chat.harness import Served
from tests.lab.pool import SCHEDD1

_SLOTS_KEPT_SECONDS = 31
_UNSWEPT = {"workers": None, "deadlines": None, "requests_per_minute": 10**6, "alerts": {"every": "1d"}}
_CAMPAIGN = f"q {BIG}; history {BIG}"
# Who asks, what, words of the answer, and the native commands. {held} is another such job of alice's in each round.
QUESTIONS = [
    ("alice", "status", "You have", "q alice"),
    ("alice", "why are my jobs held", "are held", "q -hold alice"),
    ("bob", f"progress {BIG}", "done", _CAMPAIGN),
    ("bob", f"why {BIG}", "held", _CAMPAIGN),
    ("bob", f"usage {BIG}", "(?i)memory", f"history {BIG} -af MemoryUsage RequestMemory RemoteWallClockTime"),
    ("sam", "triage", "held and", "q -allusers -hold"),
    ("alice", "why {failed}", "exit code", "history {failed}"),
    ("alice", "why {missing}", "I found no", "history {missing}"),
    ("alice", "why is {held} held", "removes it", "q -better-analyze {held}"),
    ("alice", "why is {idle} idle", "machine", "q -better-analyze {idle}"),
    ("alice", "details {held}", "Held", "q -better-analyze {held}"),
    ("alice", "show {held} RequestMemory", "RequestMemory", "q {held} -af RequestMemory"),
    ("alice", "recent", "have had|has had", "history alice -completedsince {yesterday}"),
    ("alice", "overview", "You have", "q alice"),
    ("alice", "proxy", "proxy", "q alice -af x509UserProxyExpiration"),
    ("alice", "limits", "Limits on", "config_val -schedd SYSTEM_PERIODIC_REMOVE"),
    ("alice", "pool", "The pool has", "status -total"),
    ("alice", "sites", "site", "status -af GLIDEIN_Site"),
    ("sam", "users", "the most", "q -allusers; history -completedsince {yesterday}"),
    ("sam", "machine node7.lab.test", "runs", "q -allusers -run; status node7.lab.test"),
    ("sam", "report", "I helped", "q -allusers -totals"),
]


class Bench:
    def __init__(self, peers, queue, rounds):
        self.peers, self.queue, self.rounds = peers, queue, rounds
        self._chance = random.Random(queue.seed)
        self._parked = {}

    def _take(self, jobs):
        return jobs.pop(self._chance.randrange(len(jobs)))

    def _jobs(self):
        own = {state: self._chance.choice(self.queue.ids["alice", state]) for state in ("held", "idle", "failed")}
        return own | {"missing": f"{self._chance.randrange(10**6, 10**7)}.0", "yesterday": int(time.time()) - 86400}

    def churn(self):
        """Of alice's jobs and of bob's, some are held, some released, one is edited and one removed."""
        for owner in ("alice", "bob"):
            held, idle = (self.queue.ids[owner, state] for state in ("held", "idle"))
            released, self._parked[owner] = self._parked.get(owner, []), [self._take(idle), self._take(idle)]
            idle += released
            commands = [f"hold {' '.join(self._parked[owner])}", *(f"release {job}" for job in released)]
            commands += [f"qedit {self._chance.choice(held)} RequestMemory {self._chance.randrange(2000, 4000)}"]
            commands += [f"rm {self._take(held)}"] if len(held) > self.queue.jobs // 20 else []
            self.peers.native(";".join(commands))
        time.sleep(1)

    def _round(self, person, question, expected, native, *, pause=0):
        self.churn()
        time.sleep(pause)
        jobs, before = self._jobs(), self.peers.schedd_seconds()
        ours = self.peers.ask(person, question.format(**jobs), expected)
        share = self.peers.schedd_seconds() - before
        return ours, self.peers.native(native.format(**jobs)), share

    def question(self, person, question, expected, native):
        first = self._round(person, question, expected, native)[0]
        terminal = self.peers.in_terminal(person, question.format(**self._jobs()), expected)
        rounds = [self._round(person, question, expected, native) for _ in range(self.rounds)]
        _row(question, native, rounds, first, terminal)

    def cold_slots(self):
        person, question, expected, native = next(each for each in QUESTIONS if "{idle}" in each[1])
        rounds = [self._round(person, question, expected, native, pause=_SLOTS_KEPT_SECONDS) for _ in range(3)]
        _row(f"{question}, slots not cached", native, rounds)

    def beside_heavy_questions(self):
        """By how much they delay a light one, which asks no schedd."""

        def light():
            return self.peers.ask("alice", "help", "(?i)ask|help")

        alone, waits = statistics.median(light() for _ in range(9)), []
        for asker, question in (("sam", "triage"), ("bob", f"progress {BIG}")):
            self.peers.bot.service.seen.clear()
            with ThreadPoolExecutor(1) as thread:
                heavy = thread.submit(getattr(self.peers.bot, asker).command, question)
                until = time.monotonic() + 2
                while time.monotonic() < until or not heavy.done():
                    waits.append(light())
        typical, worst = ((each - alone) * 1000 for each in (statistics.median(waits), max(waits)))
        print(f"Heavy questions delay another's by {typical:.0f} ms, and by {worst:.0f} ms at most.")

    def endurance(self, questions):
        for number in range(1, questions + 1):
            self.peers.ask("alice", f"why {self._jobs()['held' if number % 2 else 'idle']}", "removes it")
            if number % (questions // 10) == 0:
                print(f"Memory after {number:,} questions: {self.peers.megabytes()} MB", flush=True)


def _row(question, native, rounds, first=None, terminal=None):
    ours, theirs, share = map(statistics.median, zip(*rounds, strict=True))
    times = ["" if each is None else f"{each * 1000:,.0f}" for each in (theirs, ours, share, first, terminal)]
    print("|", " | ".join([question, native, *times[:2], f"{theirs / ours:.2f}×", *times[2:]]), "|", flush=True)


@click.command()
@click.argument("jobs", type=int)
@click.argument("slots", type=int)
@click.option("--seed", default=1)
@click.option("--only", default="")
@click.option("--rounds", default=5)
@click.option("--endurance", default=0)
def main(jobs, slots, seed, only, rounds, endurance):
    queue = Untidy(jobs) if seed == 1 else Untidy(jobs, seed, (1, 1, 1, 3, 10, 20, 50, 300), mixed=True)
    with (
        big_pool(queue, slots) as lab,
        tempfile.TemporaryDirectory() as folder,
        Served("slack-socket", lab, Path(folder), **_UNSWEPT) as bot,
    ):
        bench = Bench(peers := Peers(lab, bot), queue, rounds)
        peers.wait_for_history(jobs)
        print(f"\n{jobs:,} jobs on {SCHEDD1}, {slots:,} slots, HTCondor {lab.run('condor_version').split()[1]}")
        print(
            "| Question | Against | Native | Chat | Speed | Schedd's CPU | First time | Terminal |\n" + "|---" * 8 + "|"
        )
        for each in QUESTIONS:
            if re.search(only, each[1]):
                bench.question(*each)
        if re.search(only, "slots not cached"):
            bench.cold_slots()
        if re.search(only, "heavy"):
            bench.beside_heavy_questions()
        peers.ask("alice", "could you tell me what the site lets a job do", ".")  # loads the model
        print(f"Memory, with the model loaded: {peers.megabytes()} MB")
        bench.endurance(endurance)


if __name__ == "__main__":
    main()
