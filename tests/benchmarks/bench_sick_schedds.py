"""How long a question that names a healthy schedd takes, from the moment at which six of twelve freeze.

python -m tests.benchmarks.bench_sick_schedds
"""

import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing

from bot.scheduler import Scheduler
from bot.store.database import Database
from bot.wiring import open_services
from handlers.app.registry import PERIODIC_TASKS
from handlers.core.settings import Settings
from tests.kit.bot import Bot
from tests.kit.waiting import wait_until
from tests.lab.pool import SCHEDD1, Lab
from tests.service.test_sick_schedds import POOL_CONFIG

SECONDS = 45


def main():
    with ExitStack() as stack:
        lab, folder = stack.enter_context(Lab(POOL_CONFIG)), stack.enter_context(tempfile.TemporaryDirectory())
        job = lab.submit("hold = true")
        wait_until(lambda: len(lab.run("condor_status", "-schedd", "-af", "Name").split()) == 12)
        database = stack.enter_context(closing(Database(f"sqlite:///{folder}/bot.db")))
        settings = {"accounts": {"slack:alice": "alice"}, "requests_per_minute": 10_000, "alerts": {"every": "10s"}}
        services = open_services(Settings.model_validate(settings), database, environment=lab.bot_env)
        bot = Bot(stack.enter_context(services))
        bot.ask(f"why {job}")
        scheduler = Scheduler(bot.services, PERIODIC_TASKS, lambda: True)
        stack.callback(scheduler.stop)
        others = stack.enter_context(ThreadPoolExecutor(50))
        for number in range(7, 13):
            stack.enter_context(lab.frozen(f"schedd{number}"))
        scheduler.start()
        times, end = [], time.monotonic() + SECONDS
        while (start := time.monotonic()) < end:
            if len(times) % 10 == 0:
                others.submit(bot.ask, "why are my jobs held")  # which asks every schedd
            assert bot.ask(f"why {job} on {SCHEDD1}").causes == ["submitted-on-hold"]
            times.append(time.monotonic() - start)
            time.sleep(0.3)
        print(f"{len(times)} questions: median {statistics.median(times):.2f} s, slowest {max(times):.2f} s")


if __name__ == "__main__":
    main()
