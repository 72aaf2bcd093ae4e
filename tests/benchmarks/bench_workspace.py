"""Times `help` in a large, rate-limited Slack workspace: python -m tests.benchmarks.bench_workspace [PEOPLE]

It asks every two seconds from the bot's start, so while the list of people is being read, and a little beyond.
"""

import itertools
import statistics
import sys
import tempfile
import time
from pathlib import Path

from tests.chat.test_large_workspace import large

CALL, PAGE = 0.1, 0.8  # seconds that Slack is assumed to take
CHANNELS = {"general": "5", "support": "905", "lobby": "everyone"}


def main(people=30_000):
    times = {channel: [] for channel in CHANNELS}
    with tempfile.TemporaryDirectory() as folder:
        bot = large(Path(folder), people)
        service = bot.service
        service.delay = lambda path: PAGE if "users.list" in path else CALL
        with bot:
            began, beyond = time.monotonic(), 0
            service.join("bob", "staff")
            for channel in itertools.cycle(CHANNELS):
                start = time.monotonic()
                bot.alice.command("help", channel)
                while not service.seen:
                    time.sleep(0.005)
                times[channel].append(time.monotonic() - start)
                assert "HTCondor" in service.seen.pop().text
                if (beyond := beyond + (len(service.answered["users.list"]) > people // 1000)) > 9:
                    break
                time.sleep(2)
            listed = service.answered["users.list"][people // 1000] - began
    print(f"{people:,} people were listed in {listed:.0f} s. Answers with 429: {dict(service.too_fast)}")
    print("| People in the channel | Questions | Median | Slowest |\n|---|---|---|---|")
    for channel, own in times.items():
        print(f"| {CHANNELS[channel]} | {len(own)} | {statistics.median(own):.2f} s | {max(own):.2f} s |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
