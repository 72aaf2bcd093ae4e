import pytest

from handlers.app.registry import COMMANDS
from handlers.language.intent import intent_of

PHRASES = {
    "why": [
        *("show me why 12.0 is held", "why is the output of 12.0 missing", "show me the error"),
        *("pool seems broken, why is 12.0 idle", "thanks, and why is 13.0 held?", "hold on, why is 12.0 held"),
        *("show me what's wrong with 12.0", "show me my held jobs", "remove reason for 12.0", "condor_q -hold"),
        *("condor_q -af:jh User HoldReason", "hold code of 12.0", "why is my priority so bad that my jobs wait"),
    ],
    "details": ["tell me more", "what does that mean?"],
    "show_limits": ["how much disk can I use"],
    "explain_code": [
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
        "how busy is the pool",
        "show me the pool",
        "are there any gpus?",
        "is condor down",
        "is schedd2 up",
        "what is the biggest machine",
        "status of the pool",
    ],
    "sites": ["which sites have cvmfs?", "show sites with HAS_SINGULARITY"],
    None: [
        "how do i use condor_compile",
        "what is the exit code of 12",
        "stderr: Segmentation fault",
        "jobs are stuck",
        "queue 1 name from list.txt",
        "output = job.out",
    ],
}


@pytest.mark.parametrize(("name", "phrase"), [(name, phrase) for name, own in PHRASES.items() for phrase in own])
def test_a_phrase_reaches_its_command(name, phrase):
    intent = intent_of(phrase, COMMANDS)
    assert (intent and intent.command.run.__name__) == name
