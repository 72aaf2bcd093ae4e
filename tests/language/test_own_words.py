"""Questions as people put them, on one recorded pool."""

from contextlib import closing

import pytest

from bot.store.database import Database
from bot.terminal.render import as_text, json_answer
from bot.wiring import open_services
from handlers.app.faq import general_answer
from handlers.app.registry import COMMANDS
from handlers.core.settings import Settings
from handlers.language.classifier.training import read_phrasings
from handlers.language.intent import intent_of, lone_name
from rules.engine import faq
from rules.model.site import load_site
from tests.conftest import PATIENT, PEOPLE
from tests.jobs.test_answers import READABLE, USUAL, slot
from tests.kit.bot import NO_POOL, Bot, FakeClock
from tests.kit.recording import NOW, Expr, capture, job, record

PHRASINGS = read_phrasings()
RERUN = {"NumJobCompletions": 4, "NumJobStarts": 4, "ExitCode": 127, "EnteredCurrentStatus": NOW - 5}
OUT_OF_MEMORY = {"HoldReasonCode": 34, "HoldReason": "Job has gone over memory limit of 2048 megabytes."}
SHARED = {"TotalSubmitProcs": 2, "Err": "job.err"}


def needing(clause):
    return USUAL | {"Requirements": Expr(f"{clause} && TARGET.Memory >= RequestMemory")}


@pytest.fixture(scope="module")
def bot(tmp_path_factory):
    folder = tmp_path_factory.mktemp("words")
    script = {"ClusterId": 9, "Owner": "bob", "User": "bob@lab.test", "Cmd": "/home/bob/run.sh", "ProcId": 0}
    queue = [
        job("1.0", 5, HoldReasonCode=15, HoldReason="submitted on hold at user's request", JobBatchName="skim"),
        job("2.0", 1, **USUAL | {"RequestMemory": 2_000_000}),
        job("3.0", 5, HoldReasonCode=1, HoldReason="via condor_hold (by user alice)", JobBatchName="fit"),
        job("6.0", 1, "bob", **USUAL | RERUN),
        job("7.0", 1, "bob", **needing("TARGET.HasDocker")),
        job("8.0", 1, "bob", **needing("TARGET.HAS_CVMFS_cms_cern")),
        job("11.0", 5, "carol", **USUAL | OUT_OF_MEMORY),
        capture("no-shebang/job.ad", **script, EnteredCurrentStatus=2 * NOW),
    ]
    history = [
        job("4.0", 4, ExitCode=3, QDate=NOW - 4000),
        job("10.0", 4, "bob", ExitCode=1, EnteredCurrentStatus=2 * NOW, **SHARED),
        job("10.1", 4, "bob", ExitCode=2, EnteredCurrentStatus=2 * NOW, **SHARED),
    ]
    files = {"/home/bob/job.err": "ModuleNotFoundError: No module named 'uproot'", "/home/bob/run.sh": "echo hi\n"}
    pool = record(folder / "pool", queue, history, slots=[slot(1, HAS_CVMFS_cms_cern_ch=True)], files=files)
    settings = {"workers": 1, "pools": READABLE, "requests_per_minute": 1000} | PEOPLE | PATIENT
    settings["accounts"] = settings["accounts"] | {"slack:carol": "carol"}
    with (
        closing(Database(f"sqlite:///{folder}/bot.db")) as database,
        open_services(
            Settings.model_validate(settings), database, clock=FakeClock(NOW), environment=NO_POOL, recording=pool
        ) as services,
    ):
        yield Bot(services)


@pytest.mark.parametrize(
    ("question", "causes"),
    [
        ("why are my jobs idle", ["job-requirements-unmatched"]),
        ("nothing is running!!", ["submitted-on-hold", "held-by-user", "job-requirements-unmatched"]),
        ("any held jobs?", ["submitted-on-hold", "held-by-user"]),
        ("why is fit held", ["held-by-user"]),
        ("what happened to my last job", ["job-failed"]),
        ("why did my jobs fail", ["submitted-on-hold", "held-by-user", "job-failed"]),
        ("why did 4.0 fail on node17", ["job-failed"]),
        ("how do I submit a job", []),
        ("I submitted a job 10 minutes ago and nothing happened", ["job-failed"]),
        ("did anything fail?", ["submitted-on-hold", "held-by-user", "job-failed"]),
        ("what does exit code 139 mean", ["job-crashed"]),
        ("what is hold code 21/102", ["memory-exceeded"]),
    ],
)
def test_a_question_finds_the_jobs_that_it_means(bot, question, causes):
    assert bot.ask(question, via="mention").causes == causes


def test_a_schedd_that_is_named_as_one_is_not_guessed_at(bot):
    assert "I know no schedd called ap9. I know" in bot.ask("why 4.0 on schedd ap9").text


@pytest.mark.parametrize("follow_up", ["how do I fix it?", "how do I release it", "check again"])
def test_a_follow_up_keeps_to_its_job(bot, follow_up):
    bot.ask("why 3.0")
    assert bot.ask(follow_up).causes == ["held-by-user"]


@pytest.mark.parametrize("entry", faq.entries().values(), ids=lambda entry: entry.id)
def test_a_general_question_gets_its_answer_even_amid_talk_of_a_job(bot, entry):
    bot.ask("why 3.0")
    assert bot.ask(PHRASINGS[f"faq:{entry.id}"][0]).text.startswith(entry.answer)
    assert all(intent_of(command, COMMANDS) for command in entry.buttons.values())


def test_a_general_answer_has_the_sites_own_command_and_note():
    def at_the_lpc(entry):
        return as_text(general_answer(entry, load_site("lpc"), COMMANDS))

    assert "voms-proxy-init --valid 192:00 -voms cms" in at_the_lpc("new-proxy")
    assert "CMS Storage Space Request" in at_the_lpc("grid-certificate")


def test_other_talk_is_declined(bot):
    answer = bot.ask("how was lunch", via="mention")
    assert (answer.reply.understood.command, answer.reply.understood.choices) == (None, ())
    assert answer.button("I need a person")


def test_the_pool_says_who_answers_and_that_it_has_no_gpus(bot):
    assert "answers me." in bot.ask("is the schedd answering?").text.splitlines()[0]
    assert ["GPUs", "0", "0"] in map(str.split, bot.ask("any free gpus?").text.splitlines())


def test_status_offers_the_fix_where_it_is_an_edit(bot):
    assert not any("…" in button.label for button in bot.ask("status").reply.all_buttons)
    preview = bot.press(bot.ask("status", by="carol").button("Raise"), by="carol")
    assert "11.0" in preview.text
    assert "RequestMemory" in preview.text


def test_priority_takes_a_users_name():
    assert lone_name(intent_of("priority of bob?", COMMANDS)) == "bob"


def test_status_takes_a_users_name(bot):
    assert bot.ask("status bob").text.startswith("User bob has 4 jobs")
    assert bot.ask("status please").text.startswith("You have 3 jobs")


def test_a_job_that_fails_and_is_queued_again_is_not_called_fine(bot):
    assert bot.ask("why is 6.0 idle").causes == ["command-not-found", "start-loop"]


def test_a_clause_that_the_job_needs_is_not_dropped(bot):
    [finding] = bot.ask("why 7.0").reply.findings
    assert (finding.fixes, "container" in finding.advice[0]) == ((), True)


def test_a_misspelt_attribute_is_mended(bot):
    assert bot.ask("why 8.0").reply.findings[0].fixes[0].label == "Require HAS_CVMFS_cms_cern_ch"


def test_a_shared_stderr_gives_one_cause_and_no_certainty(bot):
    [finding] = bot.ask("why 10", by="bob").reply.findings
    assert (finding.cause, finding.confidence, len(finding.jobs)) == ("python-import", "likely", 2)


def test_json_gives_a_cause_once(bot):
    findings = bot.ask("why 9.0", by="bob").reply.findings
    assert (len(findings), len(json_answer("", findings)["findings"])) == (2, 1)
