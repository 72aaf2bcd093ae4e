"""What a message names beats the conversation's jobs, and a count is no id."""

from dataclasses import replace
from unittest.mock import Mock

import pytest

from handlers.core.ports.pool import Gap
from handlers.language.job_words import parse
from rules.model.job import Status
from tests.jobs.test_plain_questions import DAG, manager, node, start  # noqa: F401
from tests.kit.recording import job
from tests.language.busy_day import _CHMOD, bot  # noqa: F401
from tests.language.talk import Talk, talk  # noqa: F401

# ruff: noqa: F811
ENDED_BADLY = "2.14 2.15 2.16 2.17 2.21 2.22 2.23 3.9 12.0"


def ids(answer):
    return " ".join(map(str, sorted(each.id for each in answer.reply.jobs)))


@pytest.mark.parametrize(
    ("words", "refs", "count"),
    [
        ("i ran 5 decay jobs", "", 0),
        ("cluster 9 should have made 5 result.txt files", "9", 0),
        ("dagman says 2 nodes failed, you say 1", "", 0),
        ("rerun those 3", "", 3),
        ("the two running ones", "", 2),
        ("show the 3 files", "", 0),
        ("no, the 8847", "8847", 0),
        ("the mail says 12", "12", 0),
        ("did 12 produce files", "12", 0),
        ("why 12 spawns jobs", "12", 0),
    ],
)
def test_counts_and_ids(words, refs, count):
    jobs = parse(words).jobs
    assert (" ".join(map(str, jobs.refs)), jobs.count) == (refs, count)


@pytest.mark.parametrize(
    ("first", "words", "jobs"),
    [
        ("why 2.21", "i ran 5 decay jobs but theres only one result.txt", "9.0 9.1"),
        ("why 5.0", "cluster 9 should have made 5 result.txt files but i only have one", "9.0 9.1"),
        ("hows the skim", "what's the program error in the 3", "2.21"),
        ("hows the skim", "why did the 3 fail", "2.21 2.22 2.23"),
        ("why 2.21", "which input files are missing", "2.33 2.34 6.0 6.1"),
        ("why 6.0", "did anything fail without going on hold?", f"{ENDED_BADLY} 20.0"),
        ("why 3.9", "who else uses calib_v2.db", "6.0 6.1"),
        ("why 6.0", "is that the same error for the other two?", "6.0 6.1"),
        ("why 6.0", "is anything wrong with it", "6.0"),
        ("why 6.0", "is that because of memory?", "6.0"),
        ("why 6.0", "why did the KeyError ones fail", "2.21 2.22 2.23"),
        ("progress calib", "did anything fail?", "6.0 6.1"),
        ("why 20.0", "ping me when the dag is done", "25.0"),
        ("why 2.21", "ping me when the dag is done", "25.0"),
        ("why 20.0", "what went wrong with the dag", "20.0"),
    ],
)
def test_questions(talk, first, words, jobs):
    answer = talk.say(first, words)
    found = answer.reply.findings if "without" in words else [answer.reply]
    assert " ".join(map(str, sorted({job.id for each in found for job in each.jobs}))) == jobs, answer.text


@pytest.mark.parametrize("first", ["help", "why 8.0"])
@pytest.mark.parametrize(
    ("words", "jobs"),
    [
        ("why is bob's sweep so slow", "15.0 15.1"),
        ("why is bobs sweep so slow", "15.0 15.1"),
        ("why is reco held", "7.0"),
        ("why did bfit fail", "13.0"),
        ("show me all jobs held for missing input", "2.33 2.34 6.0 6.1 7.0"),
        ("which users had jobs fail with the cvmfs error", "12.0 13.0"),
        ("why are jobs held for calib_v2.db", "6.0 6.1 7.0"),
        ("kill bob's gpu jobs, we have no gpus", "8.0 8.1"),
        ("remove bob's sweep jobs", "15.0 15.1"),
    ],
)
def test_staff_ask_about_anyones_jobs(talk, first, words, jobs):
    assert ids(answer := talk.say(first, words, by="sam")) == jobs, answer.text


@pytest.mark.parametrize(("by", "names"), [("sam", ("calib", "reco")), ("alice", ("calib", "toys"))])
def test_two_names(talk, by, names):
    answer = talk.say("why 8.0", "did the {} and {} jobs finish ok?".format(*names), by=by)
    assert answer.text.startswith("2 campaigns")
    assert all(name in answer.text for name in names)


def test_only_staff_are_answered_about_everyones_jobs(talk):
    assert ids(talk.say("which users had jobs fail with the cvmfs error", by="bob")) == "13.0"


def test_an_incidents_number_is_not_the_topic(talk):
    assert ids(talk.say("why 7.0", "close incident 1", "why", by="sam")) == "7.0"


@pytest.mark.parametrize(
    ("messages", "jobs"),
    [
        (["the skim jobs that ran out of memory, give them 2GB and release"], "2.10 2.11"),
        (["why skim", "ok the ones that ran out of memory, give them 2GB and release"], "2.10 2.11"),
        (["why 2.10", "xrootd is back. resubmit the skim jobs that failed on it"], "2.14 2.15 2.16 2.17"),
        (["why 3.9", "cluster 4 was a typo, i meant 2000MB"], "4.0 4.1"),
        (["why 3.9", "rerun the skim jobs with the KeyError"], "2.21 2.22 2.23"),
        (["restart the two running skim jobs"], "2.30 2.31"),
        (["why 2.21-23", "rerun those 3"], "2.21 2.22 2.23"),
        (["why 2.21-23", "rerun those 3", "except 2.21"], "2.22 2.23"),
        (["give 2.21-23 4GB and retry, except 2.22"], "2.21 2.23"),
        (["hold 2.30", "no i want 2.30 gone completely"], "2.30"),
    ],
)
def test_changes(talk, messages, jobs):
    answer = talk.say(*messages)
    assert (ids(answer), bool(answer.reply.previews)) == (jobs, True), answer.text


@pytest.mark.parametrize(
    "messages",
    [
        ["why 2.30", "rerun those 3"],
        ["why 2.14-17", "rerun those 3"],
        ["restart the three running skim jobs"],
        ["why skim", "it is back. rerun the jobs that failed on it"],
        ["why 2", "the jobs that are running, leave them. remove those"],
        ["why 6", "kill them, my jobs that are idle can go first"],
        ["why 6", "the jobs that are running are fine, remove those"],
        ["why 2", "the ones that are running, fine. kill these"],
        ["why 6", "keep those. the jobs that are running, remove them"],
    ],
)
def test_a_description_that_does_not_fit_changes_nothing(talk, messages):
    answer = talk.say(*messages)
    assert (answer.reply.previews, answer.reply.will_be_replaced) == (None, False), answer.text


@pytest.mark.parametrize(
    ("by", "words", "label", "jobs"),
    [
        ("alice", "fixed the KeyError in skim.py. rerun those 3", "Rerun 3 of zmumu_skim…", "2.21 2.22 2.23"),
        ("alice", "I put WZ_1.txt back. release that one", "Release 1 of zmumu_skim…", "2.33"),
        ("sam", "I restored calib_v2.db. release everything that was waiting for it", "Release 2 of calib…", "6.0 6.1"),
    ],
)
def test_jobs_found_by_an_error_or_a_file_are_only_offered(talk, bot, by, words, label, jobs):
    answer = talk.say("why 2.0", words, by=by)
    assert not answer.reply.previews
    preview = bot.press(answer.button(label), by, place=talk.place)
    assert (ids(preview), bool(preview.reply.previews)) == (jobs, True), preview.text


@pytest.mark.parametrize(("job", "label"), [("5.0", "Release…"), ("3.9", "Rerun…")])
@pytest.mark.parametrize("words", ["i already did that!", "ok i did the chmod for {}, now what"])
def test_a_mended_cause_gets_its_next_step(talk, job, label, words):
    answer = talk.say(f"why {job}", words.format(job))
    assert answer.text.startswith("Then the next step")
    assert not answer.reply.previews
    assert ids(talk.press(answer.button(label))) == job


@pytest.mark.parametrize("words", ["can I get more time", "give them 2 minutes and release", "let it run longer"])
def test_more_time(talk, words):
    asked = talk.say("why 3.3", words).reply.asked
    assert (asked.command, asked.arguments) == ("faq", "more-time")


@pytest.mark.parametrize(("by", "command"), [("sam", "triage"), ("alice", "status")])
def test_news_with_no_earlier_question(talk, by, command):
    assert talk.say("any news?", by=by).reply.understood.command == command


def test_a_schedd_answers_the_question_which(talk):
    asked = talk.say("why 1.0", "the one on schedd1").reply.asked
    assert (asked.command, [(str(ref), ref.schedd) for ref in asked.jobs.refs]) == ("why", [("1.0", "schedd1")])


@pytest.mark.parametrize("words", ["no, all of them on schedd1", "and all the others on schedd1"])
def test_a_schedd_does_not_hide_that_more_jobs_are_meant(talk, words):
    assert ids(talk.say("release 2.10", words)) == "2.10 2.11 2.33 2.34"


@pytest.mark.parametrize("words", ["what about my other jobs on schedd1", "what about my jobs on schedd1"])
def test_a_question_about_other_jobs_on_a_schedd(talk, words):
    assert "2.10" in ids(talk.say("why 2.30", words)).split()


@pytest.mark.parametrize(
    ("first", "words"),
    [
        ("why 2.10", "ok now what"),
        ("why 5.0", "i did not do the chmod yet"),
        ("why 5.0", "i can't chmod it, now what"),
        ("why 5.0", "the chmod didn't work, now what"),
    ],
)
def test_no_next_step_while_nothing_is_mended(talk, first, words):
    answer = talk.say(first, words)
    assert ("Then the next step" in answer.text, answer.reply.previews) == (False, None)


def test_the_next_step_covers_every_job_that_it_counts(start):
    talk = Talk(start(*(job(f"70.{proc}", **_CHMOD) for proc in range(201))))
    answer = talk.say("why 70", "i already did that!")
    assert "release 201 jobs" in answer.text
    assert len(talk.press(answer.button("Release…")).reply.jobs) == 201


def test_the_log_of_that_dag_is_of_the_run_that_was_talked_of(talk):
    assert not any(ref.cluster == 25 for ref in talk.say("why 20.0", "show the log of that dag").reply.asked.jobs.refs)


@pytest.mark.parametrize(
    ("words", "states"),
    [("why is 4.0 idle without being held", (Status.IDLE,)), ("did any die without being held", (Status.COMPLETED,))],
)
def test_without_being_held(words, states):
    assert parse(words).jobs.states == states


def test_gpu_jobs_are_all_those_that_ask_for_one_only_in_the_plural(start):
    gpu = {"RequestGPUs": 1}
    bot = start(job("60.0", 2, **gpu), job("61.0", 2, **gpu), job("62.0", **gpu | _CHMOD), job("63.0", 2))
    assert ids(Talk(bot).say("remove my gpu jobs")) == "60.0 61.0 62.0"
    for words in ("kill my gpu job", "remove my jobs held for gpu", "rerun my failed gpu jobs"):
        answer = Talk(bot).say("why 60.0", words)
        assert (answer.reply.previews, answer.reply.asked.jobs.refs) == (None, ()), answer.text


@pytest.mark.parametrize("words", ["kill bob's gpu jobs", "which users had jobs fail with the segfault error"])
def test_a_silent_schedd_is_not_passed_over(talk, bot, monkeypatch, words):
    listing, gap = bot.services.pool.listing, Gap("lab", "schedd", "did not answer", "schedd2")
    monkeypatch.setattr(bot.services.pool, "listing", lambda *a, **k: replace(listing(*a, **k), gaps=[gap]))
    answer = talk.say(words, by="sam")
    assert not answer.reply.previews
    assert "schedd2 did not answer" in answer.text


def test_a_count_of_a_dags_nodes(start):
    history = [manager(20, DAG_NodesDone=1, DAG_NodesFailed=2), node(21, "b", 1), node(22, "c", 1)]
    bot = start(history=history, files={"mc.dag": DAG})
    assert "mc.dag can carry on" in Talk(bot).say("rerun the 2 failed nodes").text
    assert "I find 2 failed nodes" in Talk(bot).say("rerun the 3 failed nodes").text


def test_a_cause_that_nobodys_jobs_have_takes_one_listing(talk, bot, monkeypatch):
    pool = bot.services.pool
    for name in ("listing", "queue"):
        monkeypatch.setattr(pool, name, Mock(wraps=getattr(pool, name)))
    answer = talk.say("which users had jobs fail with the segfault error", by="sam")
    assert answer.text.startswith("I found no job that is held or has failed")
    assert pool.listing.call_count == 1
    asked = [(call.args[0], call.kwargs.get("limit")) for call in pool.queue.call_args_list]
    assert not [each for each, limit in asked if each.where or not (limit or each.ids or each.clusters)]


@pytest.mark.parametrize(
    "wish", ["so the old held one can be removed", "the old one can go", "old one should be killed"]
)
def test_the_job_that_took_anothers_place_is_not_the_one_to_remove(talk, wish):
    answer = talk.say("why 2.10", f"I resubmitted it as 6.0 with more memory, {wish}")
    assert not answer.reply.previews or [str(job.id) for job in answer.reply.jobs] == ["2.10"]
