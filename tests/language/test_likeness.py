"""Messages that no command's name or cue settles."""

import pytest

from handlers.app.answer import meant_by
from handlers.app.registry import COMMANDS
from handlers.core.invocation import JobRef
from handlers.language.intent import Intent
from handlers.language.job_words import parse
from handlers.language.likeness import Likeness
from handlers.language.suggest import Suggestion, spelt_out
from handlers.language.understanding import phrasings

TOPIC = "7.0 on schedd default/ap1"


def meant(text, topic="", by_staff=False):
    return meant_by(text, parse(topic).jobs.refs, by_staff=by_staff)


def test_rare_words_count_most_whatever_their_ending_spelling_or_synonym():
    groups = {"tea": ["please brew the tea", "the kettle is boiling"], "door": ["please lock the door"]}
    likeness = Likeness(groups, [["lock", "bolt"]])
    sentences = ("please boil the ketlte", "please bolt it", "the locked doors")
    assert [likeness.ranked(each)[0][0] for each in sentences] == ["tea", "door", "door"]
    assert [likeness.ranked(each)[0][1] for each in ("", "?", "zebra")] == [0, 0, 0]


def test_every_phrasing_is_for_a_command():
    assert set(phrasings().commands) <= {command.names[0] for command in COMMANDS if command.names}


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("has 55.2 printed something so far", "tail"),
        ("I'd like a terminal inside 55.2", "ssh"),
        ("whats the cap on wallclock", "limits"),
        ("is the farm crowded at the moment", "pool"),
        ("buzz me once 5500 has finished", "watch"),
        ("no clue what is wrong, 55.2 prints nothing and is held", "why"),
        ("55.2 is acting up", "why"),
        ("nothing of mine is moving, whats the deal", "why"),
        ("explain that in simpler words", "details"),
        ("explain frobnication", "explain"),
    ],
)
def test_a_question_goes_to_the_command_whose_phrasings_it_is_like(text, name):
    assert meant(text).command.names[0] == name


@pytest.mark.parametrize(
    ("text", "shown", "typed"),
    [
        ("get rid of 55.2", "remove 55.2", "remove 55.2"),
        ("just nuke it", "remove 7.0", "remove 7.0 on schedd default/ap1"),
        ("get rid of all my idle jobs", "remove my idle jobs", "remove my idle jobs"),
        ("give it 6 gigs and then release", "set 7.0 memory 6gigs and release", None),
        ("give cluster 5500 30GB of disk", "set cluster 5500 disk 30GB", None),
        ("get rid of 55.2 on ap2", "remove 55.2 on schedd ap2", None),
        ("get rid of my held jobs on schedd3", "remove my held jobs on schedd schedd3", None),
        ("freeze the idle part of 5500", "hold cluster 5500 idle", None),
        ("remvoe it", "remove 7.0", None),
        ("give it 2GB more", "set 1234.0 memory 4GB and release", ""),
        ("don't run 55.2 on wn042, it's broken", "exclude machine wn042 for 55.2", "exclude machine wn042 for 55.2"),
        ("remind me in 5 hours", "snooze 5 hours", "snooze 5 hours"),
        ("double it", "set 1234.0 memory 4GB and release", ""),
        ("give it 4GB of memory and 9GB of disk", "set 1234.0 memory 4GB and release", ""),
    ],
)
def test_a_change_in_a_persons_own_words_is_only_suggested(text, shown, typed):
    suggestion = meant(text, TOPIC)
    assert suggestion.shown == shown
    assert suggestion.typed == (shown.replace("7.0", TOPIC) if typed is None else typed)


@pytest.mark.parametrize(
    "jobs",
    [
        *("my held jobs except 55.2", "my failed jobs", "my jobs that are not held", "bob's jobs", "them"),
        *("the old ones", "half of 5500", "my jobs from yesterday", "the held ones on ap2"),
    ],
)
def test_a_suggestion_never_names_more_jobs_than_were_meant(jobs):
    [remove] = [command for command in COMMANDS if "remove" in command.names]
    assert spelt_out(remove, parse(f"get rid of {jobs}"), [JobRef(7, None, "default/ap1")]).typed == ""


def test_a_state_narrows_the_clusters_that_a_conversation_remembers():
    topic = "cluster 7 on schedd default/ap1"
    assert meant("clean up the held ones", topic).typed == f"remove {topic} held"


def test_a_long_list_of_ids_is_not_cut_short():
    assert not isinstance(meant("remvoe " + ", ".join(f"5120.{proc}" for proc in range(10, 32))), Suggestion)


@pytest.mark.parametrize("text", ["help remove 1234", "? remove 1234"])
def test_asking_for_help_with_a_change_does_not_make_it(text):
    assert meant(text).command.names[0] == "help"


def test_no_phrasing_of_a_change_is_run_on_likeness_alone():
    for command in (each for each in COMMANDS if each.changes):
        for text in phrasings().commands.get(command.names[0], ()):
            meaning = meant(text, TOPIC)
            assert not (isinstance(meaning, Intent) and meaning.by == "likeness" and meaning.command.changes), text


@pytest.mark.parametrize("text", ["should I get rid of 55.2", "what happens if I delete it", "who killed 55.2"])
def test_a_question_about_a_change_suggests_none(text):
    assert not isinstance(meant(text, TOPIC), Suggestion)


def test_only_staff_are_sent_to_a_staff_command():
    question = "are many users hit by this problem"
    assert meant(question, by_staff=True).command.names[0] == "triage"
    assert getattr(meant(question), "command", None) not in [each for each in COMMANDS if each.access == "staff"]


@pytest.mark.parametrize("text", ["who wants coffee", "my wifi password stopped", "purple monkey dishwasher"])
def test_chatter_means_nothing(text):
    assert meant(text) is None
