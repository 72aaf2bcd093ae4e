"""Follows two campaigns of 300 jobs to their ends, on a real pool with the LPC's policy: one owner on each platform.

python -m tests.benchmarks.whole_campaign FOLDER [--quick]

It takes 35 minutes, since a job is called hung only after 30. With --quick the jobs are short, and the start of the
hung ones is set back. It prints the conversations, and leaves each message's payload in FOLDER/messages.json.
"""

import json
import math
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from rules.campaigns.estimate import Run
from tests.benchmarks import skim_campaign as skim
from tests.benchmarks.bench_estimates import replayed
from tests.benchmarks.logged_campaigns import Life
from tests.chat.harness import PLATFORMS, Served
from tests.kit.waiting import wait_until
from tests.lab.pool import Lab

NAME = "ttbar_skim_v3"
FAILING = len(skim.BIG + skim.HUGE + skim.NO_SERVER + skim.CRASHING)


def is_alert(seen):
    return any(label.startswith(("Snooze", "Mute")) for label in seen.buttons)


class Story:
    """What one owner does, from submitting to the last output."""

    def __init__(self, lab, bot, owner, is_quick):
        self.lab, self.bot, self.owner, self.is_quick = lab, bot, getattr(bot, owner), is_quick
        self.payloads, self.faults = {}, []
        self.cluster, self.folder = skim.submit(lab, owner, 4 if is_quick else 88)

    def tell(self):
        self.look_at_a_quarter()
        self.hold_a_dying_campaign()
        self.hear_of_the_hung_jobs()
        self.replay_the_estimate()
        first = skim.outputs(self.folder)
        skim.mend(self.folder)
        self.rerun_by_pasting()
        self.rerun_by_confirming()
        self.restart_and_release()
        last = skim.outputs(self.folder)
        assert len(last) == skim.SIZE and first.items() <= last.items(), "an output is missing or was written again"

    def look_at_a_quarter(self):
        self.until(lambda: len(list(self.folder.glob("skim_*.txt"))) >= skim.SIZE / 4)
        # The jobs that hang have outlasted the others, and a least time left of under 5 min is not told.
        self.ask(f"how is {NAME} going", "No estimate of the end" if self.is_quick else " left", "quarter")

    def hold_a_dying_campaign(self):
        description = "batch_name = wjets\npriority = 10\nmax_materialize = 5"
        job = self.lab.submit(description, user=self.owner.name, script="sleep 5; cmsRun wjets.py", count=200)
        self.confirm(self.press(self.hear("wjets is failing", "dying"), "Hold", "wjets", "hold"), "held", "held")
        cluster = job.partition(".")[0]
        self.until(lambda: all(ad["JobStatus"] == 5 for ad in self.lab.ads(cluster)))
        self.check(len(self.lab.ads(cluster, tool="condor_history")) < 100, "the hold to stop wjets")
        self.ask("progress wjets", "of 200 done", "wjets")
        self.lab.run("condor_rm", cluster, user=self.owner.name)

    def hear_of_the_hung_jobs(self):
        hung = [f"{self.cluster}.{proc}" for proc in skim.HUNG]
        if self.is_quick:
            start = str(int(time.time()) - 3600)
            self.lab.run("condor_qedit", *hung, "JobCurrentStartDate", start, "EnteredCurrentStatus", start)
        self.until(lambda: any("look hung" in seen.text for seen in self.owner.messages))
        self.hear("look hung", "hung")
        self.until(lambda: len(self.lab.ads(self.cluster, tool="condor_history")) > max(skim.HUGE) + 32)
        told = self.ask(f"progress {NAME}", f"of {skim.SIZE} done", "progress")
        for words in (f"{FAILING} failed", "3 held", "12 ran out of memory", f"{hung[0]} and {hung[1]} look hung"):
            self.check(words in told.text, words)
        self.press(told, "Last output", f"opening the input of part {skim.HUNG[0]}", "last-output")
        self.ask(f"why {NAME}", "hung", "why")
        self.ask(f"details {NAME}", "out of memory", "details")
        self.check(len(self.owner.file("failed-arguments.txt").splitlines()) == FAILING, "each failed job's arguments")

    def replay_the_estimate(self):
        self.counts_agree("first-pass")
        ads = self.lab.ads(self.cluster, tool="condor_history")
        runs = [(Run(ad["JobCurrentStartDate"], ad["EnteredCurrentStatus"]), ad.get("ExitCode") != 0) for ad in ads]
        for share in (0.25, 0.5, 0.75):
            found, left = replayed([Life([run], run.end, fails) for run, fails in runs], share)
            said = found and f"{found.soonest:.0f} to {math.inf if found.is_open else found.latest:.0f} s"
            print(f"{self.bot.platform}: with {share:.0%} ended, the estimate was {said}, and {left} s were left")

    def rerun_by_pasting(self):
        self.ask(f"rerun the ones of {NAME} that ran out of memory with 200MB", "Rerun 12 jobs", "rerun-pasted")
        self.lab.run("sh", user=self.owner.name, input=self.owner.file("rerun.sh").decode())
        told = self.counts_agree("after-pasting")
        self.check("6 ran out of memory" in told.text, "that 6 need still more memory")

    def rerun_by_confirming(self):
        self.bot.restart(actions={"submit_as_owner": True})
        told = self.ask(f"progress {NAME}", f"of {skim.SIZE} done")
        self.confirm(self.press(told, "Rerun with", "Rerun 6 jobs", "rerun-memory"), "Submitted 6 jobs", "submitted")
        self.hear(f"The rerun of {NAME} has finished: 6 succeeded", "rerun-ended")
        rest = self.ask(f"rerun {NAME}", "remote file not found (8) and signal 11 (4)", "rerun-rest")
        self.confirm(rest, "Submitted 12 jobs")
        self.hear("12 succeeded")
        self.check("failed" not in self.counts_agree("after-confirming").text, "no failure to be left")

    def restart_and_release(self):
        self.ask(f"watch {NAME}", "watching", "watch")
        self.confirm(self.ask(f"release {NAME}", "(held)", "release"), "released")
        told = self.ask(f"progress {NAME}", "look hung")
        self.confirm(self.press(told, "Restart", "restart", "restart"), "told to restart", "restarted")
        self.hear(f"{skim.SIZE} of {skim.SIZE} done", "finished")
        self.counts_agree("end")

    def counts_agree(self, name):
        """Once nothing but the hung and the held jobs is left."""
        stuck = f"ClusterId == {self.cluster} && member(ProcId, {set(skim.HUNG + skim.NO_INPUT)})"
        self.until(lambda: not self.lab.run("condor_q", self.owner.name, "-const", f"!({stuck})", "-af", "ProcId"))
        return self.ask(f"progress {NAME}", f": {len(skim.outputs(self.folder))} of {skim.SIZE} done", name)

    def until(self, condition):
        wait_until(lambda: time.sleep(2) or condition(), patience=3600)

    def ask(self, words, expected, name=""):
        return self.exchange(words, lambda: self.owner.dm(words), expected, name)

    def press(self, seen, label, expected, name=""):
        if "By cause" in seen.buttons and not any(each.startswith(label) for each in seen.buttons):
            seen = self.press(seen, "By cause", NAME, "by-cause")
        return self.exchange(f"[{label}]", lambda: self.owner.click(seen, label), expected, name)

    def confirm(self, preview, expected, name=""):
        return self.press(preview, "Confirm", expected, name)

    def exchange(self, words, send, expected, name):
        for seen in self.owner.messages:
            if not (seen.read or is_alert(seen)):
                self.show(seen, "")
        print(f"{self.owner.name}> {words}", flush=True)
        send()
        answer = self.show(self.bot.take(lambda seen: seen.text and not is_alert(seen), f"an answer to {words}"), name)
        self.check(expected in answer.text, f"{expected!r} in the answer to {words}")
        return answer

    def hear(self, expected, name=""):
        return self.show(self.owner.next(expected), name)

    def check(self, holds, what):
        """The story goes on, since a run is long."""
        self.faults += [] if holds else [f"{self.bot.platform}: expected {what}"]

    def show(self, seen, name):
        seen.read = True
        self.payloads |= {f"{self.bot.platform}-{name}": seen.raw} if name else {}
        print(f"--- to {self.owner.name}, {time.strftime('%T')}\n{seen.text}\n{seen.buttons}\n", flush=True)
        return seen


def main(folder, is_quick):
    stories = []

    def follow(lab, platform, owner):
        settings = {
            "site": "lpc",
            "accounts": {f"chat:{owner}": owner},
            "pools": [{"readable_paths": [str(lab.folder / "home")]}],
            "alerts": {"every": "15s", "own_policies_every": "30s"},
        }
        with tempfile.TemporaryDirectory() as state, Served(platform, lab, Path(state), **settings) as bot:
            stories.append(story := Story(lab, bot, owner, is_quick))
            story.tell()

    folder.mkdir(parents=True, exist_ok=True)
    try:
        with Lab(skim.POOL_CONFIG) as lab, ThreadPoolExecutor() as threads:
            list(threads.map(follow, [lab, lab], PLATFORMS, ("alice", "bob")))
    finally:
        payloads = {name: payload for story in stories for name, payload in story.payloads.items()}
        (folder / "messages.json").write_text(json.dumps(payloads))
        faults = [fault for story in stories for fault in story.faults]
        print(*faults, sep="\n")
    assert not faults
    print(f"On both platforms, all {skim.SIZE} outputs are right, and the counts agreed with them at each step.")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--quick" in sys.argv)
