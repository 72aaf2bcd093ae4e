import pytest

from handlers.app.registry import COMMANDS
from handlers.core.invocation import JobRef
from handlers.language.intent import intent_of
from rules.model.job import Status
from tests.kit.language import meaning

PHRASES = {
    "why": [
        *("show me why 12.0 is held", "why is the output of 12.0 missing"),
        *("pool seems broken, why is 12.0 idle", "thanks, and why is 13.0 held?", "hold on, why is 12.0 held"),
        *("show me what's wrong with 12.0", "show me my held jobs", "remove reason for 12.0", "condor_q -hold"),
        *("condor_q -af:jh User HoldReason", "hold reason of 12.0"),
    ],
    "details": ["tell me more", "what does that mean?"],
    "limits": ["how much disk can I use"],
    "code": [
        "what does exit code 137 mean",
        "what is hold code 21 subcode 102?",
        "exit code 137",
        "hold code 34",
        "errno 122",
    ],
    "watch": ["notify me when 12.0 is held", "watch 12 and tell me if 12.3 is held"],
    "ssh": ["can I ssh to 12.0"],
    "status": [
        "show my jobs",
        "my jobs?",
        "what's the status of 12.0",
        "how many jobs do I have",
        "condor_q",
        "stauts",
        *("how do I check my jobs", "what is bob running", "condor_q -nobatch bob", "which schedd is my job on"),
    ],
    "tail": [
        *("and its stderr?", "show me the output of 12.0", "stdout 12.0", "tail 12.0 err", "condor_tail 12.0"),
        *("how do i see the end of the output of 12.0", "what's it printing"),
    ],
    "log": ["and its log?", "show the event log for job 12.0", "logs 12.0"],
    "show": [
        "show 12.0 Err",
        "show 12.0 UserLog JobStatus",
        "condor_q 12.0 -af RequestMemory",
        "requirements of 12.0",
        "who owns 12.0",
    ],
    "priority": [
        "what is my priority?",
        "who is ahead of me",
        "condor_userprio",
        "why is my priority so bad",
        "how many jobs are ahead of me",
    ],
    "pool": [
        "is condor down",
        "how busy is the pool",
        "show me the pool",
        "are there any gpus?",
        "is schedd2 up",
        "what is the biggest machine",
        "status of the pool",
    ],
    "known problems": ["is there an outage"],
    "sites": ["which sites have cvmfs?", "show sites with HAS_SINGULARITY"],
}


@pytest.mark.parametrize(("name", "phrase"), [(name, phrase) for name, own in PHRASES.items() for phrase in own])
def test_a_phrase_reaches_its_command(name, phrase):
    assert meaning(phrase, topic=[JobRef(12, 0)]).asked.command == name


@pytest.mark.parametrize(
    "text",
    [
        *("Why does my job number end in .0?", "status of my travel claim", "watch this video", "hold the door"),
        *("link to the slides is broken", "set a timer for 10 minutes", "pool party on friday", "show my jobs"),
        *("help, my job is stuck", "condor_q is slow today", "remove me from the list", "mute for 2 hours"),
    ],
)
def test_a_name_does_not_count_before_other_talk(text):
    assert intent_of(text, COMMANDS) is None


@pytest.mark.parametrize("command", [each for each in COMMANDS if each.example], ids=lambda each: each.name)
def test_each_example_is_settled_without_the_classifier(command):
    assert intent_of(command.example, COMMANDS).command == command.name


@pytest.mark.parametrize(
    ("line", "command", "user", "status"),
    [
        ("[bob@ap1 ~]$ condor_q -name ap1 -hold bob", "why", "bob", Status.HELD),
        ("condor_q -af User HoldReason", "why", "", None),
        ("condor_q -nobatch bob", "status", "bob", None),
    ],
)
def test_a_tools_options_are_read(line, command, user, status):
    asked = intent_of(line, COMMANDS)
    assert (asked.command, asked.jobs.user, asked.jobs.status) == (command, user, status)
