"""Times a question that names a healthy schedd, from the moment at which six of twelve freeze.

python -m tests.benchmarks.bench_sick_schedds
"""

import statistics
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

from tests.chat.harness import Served
from tests.kit.waiting import wait_until
from tests.lab.pool import SCHEDD1, Lab
from tests.service.test_sick_schedds import POOL_CONFIG

SECONDS = 45


def main():
    with ExitStack() as stack:
        lab, folder = stack.enter_context(Lab(POOL_CONFIG)), stack.enter_context(tempfile.TemporaryDirectory())
        job = lab.submit("hold = true")
        wait_until(lambda: len(lab.run("condor_status", "-schedd", "-af", "Name").split()) == 12)
        served = Served("slack-socket", lab, Path(folder), workers=5, deadlines={}, alerts={"every": "10s"})
        bot = stack.enter_context(served)

        def timed():
            start, before = time.monotonic(), len(bot.alice.messages)
            bot.alice.dm(f"why {job} on {SCHEDD1}")
            while not (answers := bot.alice.messages[before:]):
                time.sleep(0.005)
            assert "hold = true" in answers[0].text
            return time.monotonic() - start

        timed()
        for number in range(7, 13):
            stack.enter_context(lab.frozen(f"schedd{number}"))
        times, end = [], time.monotonic() + SECONDS
        while time.monotonic() < end:
            if len(times) % 10 == 0:
                bot.bob.dm("why are my jobs held")  # which asks every schedd
            times.append(timed())
            time.sleep(0.3)
        print(f"{len(times)} questions: median {statistics.median(times):.2f} s, slowest {max(times):.2f} s")


if __name__ == "__main__":
    main()
