"""What a day of the bot costs 30 real schedds: python -m tests.benchmarks.bench_many_schedds [JOBS_ON_EACH]

Each duty and each kind of question is run a few times. The schedds' own logs and clocks say what that cost them.
"""

import re
import sys
import time
from contextlib import closing

from bot.store.database import Database
from bot.wiring import open_services
from handlers.app.registry import PERIODIC_TASKS
from handlers.core.settings import Settings
from rules.text.units import DAY
from tests.benchmarks.big_pool import CONFIG
from tests.benchmarks.peers import cpu_seconds
from tests.kit.bot import Bot
from tests.kit.waiting import wait_until
from tests.lab.pool import Lab, more_schedds

SCHEDDS, ROUNDS = 30, 3
QUESTIONS_A_DAY = {"why {own}": 600, "status": 300, "why {others}": 100}
_DUTIES = ("sweep", "history", "incidents")


def cost(lab, work):
    """The queries and the CPU seconds of one run, for the average schedd."""
    logs = list(lab.folder.glob("log/SchedLog*"))
    pids = [lab.pid_of(name) for name in ("schedd", *(f"schedd{number}" for number in range(2, SCHEDDS + 1)))]

    def so_far():
        queries = sum(len(re.findall(r"Calling HandleReq .*\(QUERY_\w+\)", log.read_text())) for log in logs)
        return queries, sum(map(cpu_seconds, pids))

    work()
    before = so_far()
    for _ in range(ROUNDS):
        work()
    time.sleep(0.5)  # until the schedds have reaped their children
    return [(after - start) / ROUNDS / SCHEDDS for after, start in zip(so_far(), before, strict=True)]


def main(jobs=2000):
    settings = Settings.model_validate({"accounts": {"slack:alice": "alice"}, "staff": ["slack:sam"]})
    with (
        Lab(CONFIG + more_schedds(range(3, SCHEDDS + 1))) as lab,
        closing(Database(f"sqlite:///{lab.folder}/bot.db")) as database,
        open_services(settings, database, environment=lab.bot_env) as services,
    ):
        wait_until(lambda: len(lab.run("condor_status", "-schedd", "-af", "Name").split()) == SCHEDDS)
        waiting = "log =\ntransfer_executable = false\nhold = true"
        lab.reconfigure("SCHEDD7.SCHEDD_INTERVAL", "10", "schedd7@lab")  # so that the collector soon hears of alice
        ids = [lab.submit(waiting, user="bob", schedd=f"schedd{n}@lab", count=jobs) for n in range(1, SCHEDDS + 1)]
        named = {"own": lab.submit(waiting, schedd="schedd7@lab"), "others": ids[-1]}
        wait_until(lambda: "alice@" in lab.run("condor_status", "-submitters", "-af", "Name"))
        bot = Bot(services)
        work = {
            task.name: (lambda task=task: task.run(services), DAY / task.every(settings))
            for task in PERIODIC_TASKS
            if task.name in _DUTIES
        }
        for question, times in QUESTIONS_A_DAY.items():
            work[question] = lambda question=question: bot.ask(question.format(**named)), times
        print("| Work | Times a day | Queries a day | CPU a day |\n|---|---|---|---|")
        for name, (run, times) in work.items():
            queries, seconds = cost(lab, run)
            print(f"| {name} | {times:,.0f} | {queries * times:,.0f} | {seconds * times:,.1f} s |", flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
