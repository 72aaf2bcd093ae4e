"""Time to read long pastes, beside HTCondor's own readers: python -m tests.benchmarks.pastes"""

import itertools
import tempfile
import time
from pathlib import Path

import classad2
import htcondor2

from rules.engine.rulebook import load_rulebook
from rules.paste.report import read_paste, text_findings
from tests.kit.recording import CAPTURES

MEGABYTES = (2, 20)
SLOTS = (CAPTURES / "arch-intel/slots.ad").read_text() + "\n"
UPDATE = (
    "006 ({:03}.000.000) 2026-03-14 09:26:53 Image size of job updated: 100\n"
    "\t3  -  MemoryUsage of job (MB)\n\t2200  -  ResidentSetSize of job (KB)\n...\n"
)


def read_events(path):
    return sum(1 for _ in htcondor2.JobEventLog(str(path)).events(stop_after=0))


def read_ads(path):
    return sum(1 for _ in classad2.parseAds(path.read_text()))


KINDS = {
    "stderr": (lambda number: f"Begin processing record {number} of run 7\n", None),
    "daemon log": (lambda number: f"03/14/26 09:26:53 (pid:7) Request {number:x} of user{number % 97} failed\n", None),
    "event log": (lambda number: UPDATE.format(number // 50), read_events),
    "slot ads": (lambda number: SLOTS, read_ads),
}


def filled(piece, size):
    pieces, length = [], 0
    while length < size:
        pieces.append(piece(len(pieces)))
        length += len(pieces[-1])
    return "".join(pieces)


def seconds(work, *arguments):
    start = time.process_time()
    work(*arguments)
    return f"{time.process_time() - start:.1f} s"


def main():
    rulebook = load_rulebook()
    for (kind, (piece, peer)), size in itertools.product(KINDS.items(), MEGABYTES):
        text = filled(piece, size * 1024**2)
        ours = seconds(lambda text: text_findings(rulebook, read_paste([text])), text)
        with tempfile.NamedTemporaryFile("w") as file:
            file.write(text)
            file.flush()
            theirs = seconds(peer, Path(file.name)) if peer else "no reader"
        print(f"{kind:10} {size:2} MB   condorbot {ours:7} bindings {theirs}", flush=True)


if __name__ == "__main__":
    main()
