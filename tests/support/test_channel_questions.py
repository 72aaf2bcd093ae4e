import pytest
from hypothesis import given
from hypothesis import strategies as st

from handlers.language.channel_questions import given_as_asked, hear
from tests.kit.language import classifier


def jobs_meant(message):
    return hear(message, classifier()).asked


def what_is_missing(message):
    return hear(message, classifier()).missing


CHATTER = [
    "Pizza came to 12.50 a head, can you pay me back?",
    "Is anyone on Python 3.11 already?",
    "Python 3.11 is stuck at the import, why?",
    "ROOT 6.28 keeps crashing on my laptop",
    "3.11 crashes for me, is 3.12 any better?",
    "Why is 3.12 slower than 3.11?",
    "The meeting is held in room 12.0 today",
    "Hold on until 14.15, I am stuck in traffic",
    "Great job 2 all of you, any questions?",
    "Nice job on 24.0! What is next?",
    "Did the job 2 days ago fail?",
    "my cron job 12 is stuck",
    "The GitLab job 48213 failed again",
    "We upgrade the cluster to 24.0 on Monday, any problem with that?",
    "job 12.0 finished, thanks all",
    "never mind, job 12.0 is not held any more",
    "job 12.0 was stuck but it is running now",
    "2024 was stuck in review for ever",
    "Hi, 24.0 is held back by apt",
    "3.11 is not running on my laptop",
    "I love my job",
    "my job is to keep the printer running",
    "Can someone help me move a desk?",
    "condor_submit is my favourite command",
    "I cannot submit my thesis, the portal is down",
    "see section 4.2, it has an error",
    "the server at 192.0.2.15 is not running",
    "our cluster 2 is down, can someone look?",
    "is cluster 2 slow for everyone?",
    "cluster 101 is offline, why?",
    "Is 3.11 running on your laptop?",
    "I can help with condor if anyone needs it",
    "@slack:U2 my jobs are stuck too, did you get a reply?",
    "FYI my jobs are held because of the downtime",
    "condor_submit fails if you forget the queue line",
    "my job was killed, so I resubmitted and all is good",
    "how many jobs: 20 or 30?",
    "job 12.0 was held, works now but thanks anyway",
    "3.0 is in the queue for release",
    "Concur gives an error when submitting!",
    "job 12.0 running fine, thanks for the help!",
    "job 12.0 was held for a typo, my bad",
    "The release is out. 3.0 is stuck in review",
    "I get an error when submitting my travel claim",
]


@pytest.mark.parametrize("message", CHATTER)
def test_chatter_names_no_job_and_asks_for_nothing(message):
    assert jobs_meant(message) is None
    assert what_is_missing(message) is None


@pytest.mark.parametrize(
    ("message", "jobs"),
    [
        ("my job 3.11 is stuck", ["3.11"]),
        ("why is 5120.7 held", ["5120.7"]),
        ("Why is 5120.7 still idle?", ["5120.7"]),
        ("hi all, 5120.7 went on hold overnight", ["5120.7"]),
        ("`5120.7` won’t start", ["5120.7"]),
        ("5120.7 failed, any idea?", ["5120.7"]),
        ("why isn't 5120.7 running?", ["5120.7"]),
        ("why doesn't 12.0 start", ["12.0"]),
        ("can someone look at 5120.7? It has been idle for hours", ["5120.7"]),
        ("any idea why 12.0 is not running?", ["12.0"]),
        ("what's wrong with 12.0?", ["12.0"]),
        ("@slack:U1 12.0 is on hold again", ["12.0"]),
        ("job 12.0 ran out of memory", ["12.0"]),
        ("condor_q" + " -name" * 300 + " and why is 12.0 held", ["12.0"]),
        ("12.0 and 13.0 are held", ["12.0", "13.0"]),
        ("jobs 12.0, 12.1 and 13.0 keep getting evicted", ["12.0", "12.1", "13.0"]),
        ("could someone check cluster 5120?", ["5120"]),
        ("is 5120.7 running yet?", ["5120.7"]),
        ("has 12.0 started yet", ["12.0"]),
        ("when will 12.0 finish?", ["12.0"]),
        ("how is 12.0 doing?", ["12.0"]),
        ("what is the status of 5120.7?", ["5120.7"]),
        ("cluster 12 is still idle", ["12"]),
        ("the jobs in cluster 12 keep failing", ["12"]),
        ("what happened to 5120.7?", ["5120.7"]),
        ("job 12.0 needs Python 3.11 and is held", ["12.0"]),
        ("condor_q -better-analyze 12.0 makes no sense to me, help", ["12.0"]),
        ("12.0 on schedd2 is stuck", ["12.0"]),
        ("schedd1@lab#12.0#1798198019 failed", ["12.0"]),
        ("job 12.0 worked yesterday", ["12.0"]),
        ("My job 12.0 is held. I fixed the path but no change", ["12.0"]),
        ("why is job 12.0 held? locally it works fine", ["12.0"]),
        ("job 12.0 is held, not sure if it is my mistake", ["12.0"]),
        ("job 12.0 went to H state", ["12.0"]),
        ("12.0 has been sitting in the queue all day", ["12.0"]),
        ("job 12.0 finished but the output is empty", ["12.0"]),
        ("job 12.0 does not run any more", ["12.0"]),
        ("Job ID: 12.0\nit has been idle since Monday", ["12.0"]),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_question_about_jobs_gives_those_jobs_alone(message, jobs):
    assert [str(ref) for ref in jobs_meant(message).jobs.refs] == jobs


@pytest.mark.parametrize(
    ("message", "missing"),
    [
        ("my jobs are stuck, can anyone help?", "job"),
        ("All my condor jobs keep getting held", "job"),
        ("why aren't my jobs running", "job"),
        ("I have 300 jobs held since yesterday", "job"),
        ("Jobs are not starting for me", "job"),
        ("my job won't start", "job"),
        ("Hi all,\nmy jobs are stuck.\nThanks,\nCarol", "job"),
        ("all my jobs went to held", "job"),
        ("My jobs have been in the queue for hours", "job"),
        ("it worked yesterday and now my jobs just sit there", "job"),
        ("I get an error when submitting", "error"),
        ("my jobs don't run any more", "job"),
        ("condor_submit fails for me", "error"),
        ("I can't submit jobs since this morning", "error"),
        ("condor_q gives me a weird error", "error"),
        ("can anyone help me with condor?", "everything"),
        ("Hi all, I'm having trouble with HTCondor.", "everything"),
    ],
)
def test_a_call_for_help_lacks_one_thing(message, missing):
    assert what_is_missing(message) == missing


def test_a_bare_id_answers_the_question_which_job():
    assert [str(ref) for ref in given_as_asked("it's 12.0, thanks").jobs.refs] == ["12.0"]
    assert given_as_asked("lunch was 12.50") is None


@given(st.lists(st.sampled_from(["job", "12.0", "9" * 30, "is", "held", "?", "my", "#", ",", "\n", "on", "-"])))
def test_any_words_are_heard_without_an_error(words):
    message = " ".join(words)
    query = jobs_meant(message)
    assert query is None or all(str(ref.cluster) in message for ref in query.jobs.refs)
    assert what_is_missing(message) in (None, "job", "error", "everything")
