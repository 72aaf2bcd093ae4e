"""Jobs that are described by a cause, a part of a name or their end, in questions and in changes."""

from contextlib import closing

import pytest

from bot.store.database import Database
from bot.wiring import open_services
from handlers.core.settings import Settings
from rules.model import reruns
from tests.conftest import PATIENT, PEOPLE
from tests.kit.bot import NO_POOL, Bot, FakeClock, pretend_to_apply
from tests.kit.recording import NOW, job, record
from tests.language.talk import HELD, talk  # noqa: F401

# ruff: noqa: F811
TRANSFER = (
    "Transfer input files failure at access point ap1 while sending files to execution point slot1@wn1. Details: "
)
MISSING = {"HoldReasonCode": 13, "HoldReasonSubCode": 2}
MISSING |= {"HoldReason": f"{TRANSFER}reading from file /home/alice/in.root: (errno 2) No such file or directory"}
FULL = {"HoldReasonCode": 12, "HoldReasonSubCode": 28}
FULL |= {
    "HoldReason": "Transfer output files failure at access point ap1 while receiving files from execution point "
    "slot1@wn1. Details: writing to file /home/bob/out.root: (errno 28) No space left on device"
}
PLUGIN = {"HoldReasonCode": 13, "HoldReason": "FILETRANSFER:1:non-zero exit (1) from curl_plugin. |Error: odd|"}
CHMOD = {"HoldReasonCode": 6, "HoldReasonSubCode": 13}
CHMOD |= {"HoldReason": "Error from slot1@wn1: Failed to execute '/home/alice/run.sh': (errno=13: 'Permission denied')"}


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    folder, skim = tmp_path_factory.mktemp("descriptions"), {"JobBatchName": "ttbar_skim_v3"}
    queue = [job("71.0", **HELD, **skim), job("71.1", **MISSING, **skim), job("71.2", 2, **skim)]
    queue += [job("72.0", 1, JobBatchName="wjets_2017"), job("73.0", 1, JobBatchName="wjets_2018", RequestMemory=9)]
    queue += [job("74.0", 1, JobBatchName="dy_nlo"), job("75.0", **MISSING), job("76.0", **PLUGIN)]
    queue += [job("77.0", 1, **{reruns.OF_CLUSTER: 75}), job("78.0", **CHMOD), job("79.0", **HELD)]
    queue += [job("80.0", 1, "bob"), job("81.0", 5, "bob", **FULL)]
    ended = {"CompletionDate": NOW - 600, "EnteredCurrentStatus": NOW - 600, "NumJobStarts": 1}
    history = [job("60.0", 4, ExitBySignal=True, ExitSignal=11, **ended)]
    settings = {"workers": 1, "requests_per_minute": 10_000} | PEOPLE | PATIENT
    settings = Settings.model_validate(settings | {"staff": ["slack:sam", "slack:bob"]})
    pool = record(folder / "pool", queue, history)
    with (
        closing(Database(f"sqlite:///{folder}/bot.db")) as database,
        open_services(settings, database, clock=FakeClock(NOW), environment=NO_POOL, recording=pool) as services,
    ):
        pretend_to_apply(services)
        yield Bot(services)


def ids(answer):
    return " ".join(sorted(str(each.id) for each in answer.reply.jobs))


@pytest.mark.parametrize("first", ["help", "why 80.0"])
@pytest.mark.parametrize("order", ["hold bob's idle jobs", "please put 80.0 on hold"])
@pytest.mark.parametrize(
    "reason", ["they ask for 64GB and no machine has that", "he asked for 64 GB of memory", "the other one has 8, too"]
)
def test_a_reason_is_kept_word_for_word(talk, first, order, reason):
    answer = talk.say(first, f"{order} because {reason}", by="sam")
    assert (ids(answer), answer.reply.previews.why) == ("80.0", reason)


@pytest.mark.parametrize(
    "words",
    [
        "get rid of the centos requirement on the 2017 wjets",
        "remove the CentOS7 requirement from wjets_2017",
        "remove 72.0's OS requirement",
        "drop that clause from 72",
        "is it safe to drop the CentOS7 requirement of wjets_2017?",
    ],
)
def test_dropping_a_requirement_is_no_removal(talk, words):
    answer = talk.say("why 79.0", words)
    assert (answer.reply.understood.command, ids(answer), answer.reply.previews) == ("why", "72.0", None)


@pytest.mark.parametrize(
    ("messages", "plan"),
    [
        (["give the memory ones in the skim 1.5 gigs and let them go"], "71.0 RequestMemory=1536 release"),
        (["why 79.0", "give the memory ones in the skim 2 gig and let them go"], "71.0 RequestMemory=2048 release"),
        (["release the ones with missing input"], "71.1 75.0 release"),
        (["why 71.2", "and release the held ones too"], "71.0 release; 71.1 release"),
        (["why 77.0", "and release the held ones too"], "75.0 release"),
        (["release the jobs held for transfer plug-in failed"], "76.0 release"),
        (["remove the 2017 wjets"], "72.0 remove"),
        (["remove 72.0 wrong requirements"], "72.0 remove"),
        (["oops the wjets 2018 memory was a typo, should be 2GB for all of them"], "73.0 RequestMemory=2048"),
        (
            ["why 79.0", "oops the wjets 2018 memory was a typo, should be 2GB for all of them"],
            "73.0 RequestMemory=2048",
        ),
        (["remove 71", "just procs 0 and 2"], "71.0 remove; 71.2 remove"),
        (["progress 72", "i have enough statistics already, remove whats left"], "72.0 remove"),
        (["release 71.0", "the one i want is 71.1, this one stays held"], "71.1 release"),
        (["why 79.0", "leave that one, but 75.0 you can delete"], "75.0 remove"),
        (["set 79.0 memory 4MB", "GB obviously"], "79.0 RequestMemory=4096"),
        (["why 79.0", "put the memory back at 8GB like the good run"], "79.0 RequestMemory=8192"),
        (["why 79.0", "give it 5GB first otherwise itll just die again"], "79.0 RequestMemory=5120"),
        (["why 79.0", "so only one core is used. change it to 2 cpus"], "79.0 RequestCpus=2"),
    ],
)
def test_changes(talk, messages, plan):
    assert talk.plan(answer := talk.say(*messages)) == plan, answer.text


@pytest.mark.parametrize("by", ["sam", "bob"])
def test_staff_release_everyones_jobs_by_their_cause(talk, by):
    assert ids(talk.say("release everyone's jobs held for disk full", by=by)) == "81.0"
    assert ids(talk.say("release everyone's jobs held for memory", by=by)) == "71.0 79.0"
    assert "only by their cause" in talk.say("remove everyone's jobs", by=by).text


def test_nobody_else_does(talk):
    assert "Only the support staff" in talk.say("release everyone's jobs held for memory").text


def test_a_mended_cause_gets_the_offer_of_a_release(talk):
    answer = talk.say("why 78.0", "ok i did the chmod thing now what")
    assert talk.plan(talk.press(answer.button("Release…"))) == "78.0 release"


def test_exceptions_go_by_id(talk):
    assert "Exceptions go by id, as in: except" in talk.say("remove everything from wjets_2018 except the first 5").text


@pytest.mark.parametrize("words", ["fine by me I guess, schedd2", "right, well, hmm", "yes the thing", "ok so the ap"])
def test_small_talk_is_never_offered(talk, words):
    assert not {"thanks", ""} & {*talk.say("release 79.0", words).reply.understood.choices}


def test_an_announcement_keeps_its_words(talk):
    answer = talk.say("why 80.0", "tell everyone that schedd2 is back at 11", by="sam")
    assert (answer.reply.asked.command, answer.reply.asked.arguments) == ("announce", "schedd2 is back at 11")


@pytest.mark.parametrize(
    ("first", "words", "command", "jobs"),
    [
        ("why 72", "why hasnt dy started", "why", "74.0"),
        ("why 79.0", "show me the stderr of the ones that segfaulted", "tail", "60.0"),
        ("why 79.0", "show me the stderr of the one that crashed", "tail", "60.0"),
        ("why 75.0", "which input files are missing", "why", "75.0"),
        ("why 60.0", "which one had the empty output", "why", "60.0"),
        ("help", "60.0 what is eoferror it works on my laptop", "why", "60.0"),
        ("why 71", "what about job 1 of it specifically", "why", "71.1"),
        ("progress 71", "show output of number 1", "tail", "71.1"),
        ("known problems", "could that be what hit 79.0", "why", "79.0"),
    ],
)
def test_questions_find_their_jobs(talk, first, words, command, jobs):
    answer = talk.say(first, words)
    assert (answer.reply.understood.command, ids(answer)) == (command, jobs), answer.text


def test_a_description_that_fits_no_job_is_not_answered_of_another(talk):
    answer = talk.say("why 79.0", "show me the stderr of the ones that timed out")
    assert answer.text.startswith("Which job?")


@pytest.mark.parametrize(
    ("messages", "command"),
    [
        (["which schedds are up?"], "pool"),
        (["who is affected by incident 1?"], "triage"),
        (["whats a #! line"], "faq"),
        (["how do i run a python file"], "faq"),
        (["summary of today please"], "recent"),
        (["recent", "go back 5 days"], "recent"),
        (["recent", "memory use of 79.0?"], "usage"),
        (["snooze 8h", "make it 2 days"], "snooze"),
    ],
)
def test_commands(talk, messages, command):
    assert talk.say(*messages, by="bob").reply.understood.command == command


@pytest.mark.parametrize(
    "words", ["Fatima please hold 72 until I'm done", "oh wonderful, release it so it can die a fourth time"]
)
def test_asides(talk, words):
    assert not talk.say("why 79.0", words).reply.previews
