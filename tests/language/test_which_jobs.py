"""What a message names beats the conversation's jobs, and a count is no id."""

import pytest

from handlers.language.job_words import parse
from tests.language.busy_day import bot  # noqa: F401
from tests.language.talk import talk  # noqa: F401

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
