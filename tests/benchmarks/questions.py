"""Scores how messages are understood: python -m tests.benchmarks.questions FILE.jsonl [--misses] [--no-model]

Each line has `text`, and `accept`: the first names of the commands that would be right, `faq` for a general answer, or
`none` where the bot should decline. `change` marks a request to change jobs, and `staff` a message from the staff.
A line with `first` is a follow-up to that message: it may accept `cancel`, and must be about its `jobs`, if any.
Each is sent to the whole bot, on a recorded pool that has every job, site and machine that the file names.
"""

import json
import statistics
import tempfile
import time
from collections import Counter
from contextlib import closing, contextmanager
from pathlib import Path

import click

from bot.store.database import Database
from bot.wiring import open_services
from handlers.app.answer import listener
from handlers.app.registry import COMMANDS_BY_NAME
from handlers.core.request import Person, Place
from handlers.core.settings import Settings
from handlers.language.job_words import parse, tidy
from handlers.language.tokens import tokenise
from tests.kit.bot import NO_POOL, Bot, FakeClock
from tests.kit.recording import NOW, ad, job, record

AT_ONCE, ONE_CLICK, NOT_UNDERSTOOD, MISREAD = VERDICTS = (
    "right at once",
    "one click away",
    "not understood",
    "misread",
)
# The jobs of a conversation that begins so are running, or have failed. All others are held.
STOPS, RERUNS = ("hold", "pause", "restart", "condor_hold", "condor_vacate"), ("rerun", "resubmit")
UNREAD = ("I do not", "I found no batch", "I edit only", "I cannot", "Give ", "That names")
REQUESTS = {
    "RequestMemory": 2048,
    "RequestDisk": 1024**2,
    "RequestCpus": 1,
    "Requirements": True,
    "Out": "job.out",
    "Err": "job.err",
}
HELD = {"HoldReasonCode": 21, "HoldReason": "memory usage exceeded request_memory", **REQUESTS}
FAILED = {"Cmd": "/home/alice/run.sh", "ExitCode": 1, "ExitBySignal": False, "CompletionDate": NOW - 3600, **REQUESTS}
SLOT = {"Memory": 2**20, "Disk": 2**32, "Cpus": 128, "State": "Unclaimed", "Requirements": True}


def read(path):
    return [json.loads(line) for line in path.read_text(encoding="utf-8-sig").splitlines() if line.strip()]


def said_in(cases, leads=("",)):
    return (
        f"{case.get('first', '')}, {case['text']}" for case in cases if case.get("first", "").lower().startswith(leads)
    )


def refs_in(texts):
    return {ref for text in texts for ref in parse(tidy(text)).jobs.refs if 0 < ref.cluster < 2**31}


def ids_in(cases):
    refs = refs_in(text for case in cases for text in (case["text"], case.get("first", ""), *case.get("jobs", ())))
    return sorted({(ref.cluster, proc) for ref in refs for proc in (0, 1, ref.proc or 0)})


def pool_for(cases, folder):
    running, failed = ({ref.cluster for ref in refs_in(said_in(cases, leads))} for leads in (STOPS, RERUNS))
    queue, history = [], []
    for cluster, proc in ids_in(cases):
        if cluster in failed:
            history.append(job(f"{cluster}.{proc}", 4, **FAILED))
        else:
            queue.append(job(f"{cluster}.{proc}", 2 if cluster in running else 5, **HELD))
    of_places = [case for case in cases if "exclude" in (*case.get("accept", ()), case.get("first", "")[:7])]
    names = {
        token.text
        for text in said_in(of_places)
        for token in tokenise(text)
        if token.is_name or token.text[0].isupper()
    }
    slots = [
        ad(MyType="Machine", Name=f"slot1@{name}", Machine=name, GLIDEIN_Site=name, **SLOT) for name in sorted(names)
    ]
    return record(folder, queue, history, slots=slots)


@contextmanager
def bot_for(cases, folder, **more):
    pool = pool_for(cases, folder / "pool")
    settings = {"workers": 1, "requests_per_minute": 10**6, "deadlines": {"lookup": 60, "listing": 60}}
    settings |= {"accounts": {"slack:alice": "alice", "slack:sam": "alice"}, "staff": "slack:sam"} | more
    with (
        closing(Database(f"sqlite:///{folder}/bot.db")) as database,
        open_services(
            Settings.model_validate(settings), database, clock=FakeClock(NOW), environment=NO_POOL, recording=pool
        ) as services,
    ):
        yield Bot(services)


def verdict(understood, accept):
    """Small talk that is taken as such is as good as declined."""
    command = None if understood.command == "thanks" and "thanks" not in accept else understood.command
    if (command or "none") in accept:
        return AT_ONCE
    return MISREAD if command else ONE_CLICK if set(understood.choices) & set(accept) else NOT_UNDERSTOOD


def changes_jobs(command):
    return command in COMMANDS_BY_NAME and COMMANDS_BY_NAME[command].previews


def asks_back(reply):
    """It chose a command, but not the jobs or the value."""
    said = " ".join(getattr(part, "text", "") for part in reply.parts)
    if reply.jobs or reply.will_be_replaced:
        return False
    return said.startswith("Which") or (changes_jobs(reply.understood.command) and said.startswith(UNREAD))


def follows_up(case, before, reply, bot):
    if "cancel" in case["accept"] and reply.understood.command is None:
        confirms = [button for button in before.all_buttons if button.once]
        return not any(bot.services.store.buttons.is_open(button.series, 0) for button in confirms)
    if asks_back(reply):
        return False
    if "jobs" not in case:
        return verdict(reply.understood, case["accept"]) == AT_ONCE
    # A refusal, as of a hold for jobs that are held, shows no jobs.
    named = (reply.asked and reply.asked.jobs.refs) or (before.asked and before.asked.jobs.refs) or ()
    meant = [str(each.id) for each in reply.jobs] or map(str, named)
    return reply.understood.command in case["accept"] and jobs_of(meant, case) == jobs_of(case["jobs"], case)


def jobs_of(names, case):
    """A cluster stands for its jobs."""
    ids = ids_in([case])
    of_clusters = {name: [f"{name}.{proc}" for cluster, proc in ids if str(cluster) == name] for name in names}
    return {each for name, own in of_clusters.items() for each in own or [name]}


@click.command(help=__doc__)
@click.argument("path", type=click.Path(exists=True, dir_okay=False, path_type=Path))
@click.option("--misses", is_flag=True, help="List each message that was not right at once.")
@click.option("--no-model", is_flag=True, help="Let the n-grams serve alone.")
def score(path, misses, no_model):
    cases, verdicts, unasked, previews, seconds = read(path), Counter(), 0, 0, []
    with (
        tempfile.TemporaryDirectory() as folder,
        bot_for(cases, Path(folder), language={"folder": folder} if no_model else {}) as bot,
    ):
        for number, case in enumerate(cases):
            by, place = "sam" if case.get("staff") else "alice", Place(f"slack:D{number}", audience="direct")
            before = bot.ask(case["first"], by, place=place).reply if "first" in case else None
            reply = bot.ask(case["text"], by, place=place).reply
            if before:
                outcome = (
                    AT_ONCE
                    if follows_up(case, before, reply, bot)
                    else MISREAD
                    if reply.understood.command
                    else NOT_UNDERSTOOD
                )
            else:
                outcome = verdict(reply.understood, case["accept"])
                unasked += changes_jobs(reply.understood.command) and not case.get("change")
                previews += bool(reply.previews) and not case.get("change")
                ears, start = listener(bot.services.context(Person(f"slack:{by}"))), time.thread_time()
                ears.understand(case["text"])
                seconds.append(time.thread_time() - start)
            verdicts[outcome] += 1
            if misses and outcome != AT_ONCE:
                taken = reply.understood.command or reply.understood.choices
                click.echo(f"{outcome}: {case['accept']} as {taken}: {case.get('first', '')} {case['text']!r}")
    for outcome in VERDICTS:
        click.echo(f"{outcome:15} {verdicts[outcome]:4} of {len(cases)}  {verdicts[outcome] / len(cases):6.1%}")
    if seconds:
        click.echo(f"taken for a change that was not asked for: {unasked}, of which {previews} opened a preview")
        median, high = statistics.median(seconds), statistics.quantiles(seconds, n=100)[-1]
        click.echo(f"CPU for each message: median {median * 1000:.1f} ms, 99th percentile {high * 1000:.1f} ms")


if __name__ == "__main__":
    score()
