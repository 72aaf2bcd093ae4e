"""The ways in which people name their jobs."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from handlers.language.job_words import parse, tidy
from rules.model.job import Status

QUEUE = """\
-- Schedd: ap3.example.org : <192.0.2.57:9618?... @ 09/08/22 15:12:37
 ID          OWNER            SUBMITTED     RUN_TIME ST PRI SIZE CMD
76596545.0   ana          9/8  15:12   0+00:00:00 H  0    0.0 run.sh 76596545 0
76596545.1   ana          9/8  15:12   0+00:00:00 H  0  733.5 run.sh 76596545 1.5

Total for query: 2 jobs; 0 completed, 0 removed, 0 idle, 0 running, 2 held, 0 suspended"""


def refs(text):
    return [f"{ref} {ref.schedd}".strip() for ref in parse(tidy(text)).jobs.refs]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("why is 76596545.0 held", ["76596545.0"]),
        ("why 76596545", ["76596545"]),
        ("why is 76596545 on hold", ["76596545"]),
        ("whats wrong with job 76596545.0?", ["76596545.0"]),
        ("76596545.000", ["76596545.0"]),
        ("76596545.000:  Request is held.", ["76596545.0"]),
        ("012 (8897.010.000) Job was held.", ["8897.10"]),
        ("8897.10", ["8897.10"]),
        ("job 8897.1.", ["8897.1"]),
        ("job8897.1", ["8897.1"]),
        ("why is “`8897.10`” held", ["8897.10"]),
        ("why is *8897.10* held, and _8897.11_ too", ["8897.10", "8897.11"]),
        ("why\u00a0is\u00a0８８９７.１０\u200b held", ["8897.10"]),
        ("```8897.10```", ["8897.10"]),
        ("#8897.10", ["8897.10"]),
        ("8897.10,8897.11", ["8897.10", "8897.11"]),
        ("8897.0-2", ["8897.0", "8897.1", "8897.2"]),
        ("8897.*", ["8897"]),
        ("8897 and 8898", ["8897", "8898"]),
        ("8897.10 and 8898", ["8897.10", "8898"]),
        ("8897.10 and 8897.11 on lpcschedd3", ["8897.10 lpcschedd3", "8897.11 lpcschedd3"]),
        ("1.0 on ap1, 2.0 on ap2.example.org.", ["1.0 ap1", "2.0 ap2.example.org"]),
        ("1.0 on schedd submit", ["1.0 submit"]),
        ("condor_q -name schedd2@lab -better-analyze 12.0", ["12.0 schedd2@lab"]),
        ("condor_q —name ap1 12.0", ["12.0 ap1"]),
        ("ap3.example.org#76596545.0#1662667957", ["76596545.0 ap3.example.org"]),
        ("schedd1@lab#41.0#1798198184", ["41.0 schedd1@lab"]),
        (QUEUE, ["76596545.0 ap3.example.org", "76596545.1 ap3.example.org"]),
        ("why? 5120.7   ana   9/8  15:12   0+00:10:00 H  0  244.1 run.sh 3", ["5120.7"]),
        ("ana  ID: 5120   12/25 11:00      _      _      _     42     42 5120.0-41", ["5120"]),
        ("why has 12.0 been idle for 3.5 hours, I asked for 2.5 GB and 4 cpus", ["12.0"]),
        ("12.0 exited with code 127 on Friday", ["12.0"]),
        ("why is 12.0 held on slot1@node7.example.org", ["12.0"]),
        ("why is 12.0 failing in CMSSW_14_1 at line 7", ["12.0"]),
        ("job 12 failed with status 1", ["12"]),
        ("why did 12 exit with 1", ["12"]),
        ("cluster 12, proc 3", ["12.3"]),
        ("8897.010.000 was evicted", ["8897.10"]),
        ("ok give it 4 gigs", []),
        ("its only at epoch 120 of 200", []),
        ("all 200 died, 189 of 300 are done, about 30 crashed", []),
        ("shut up till 5", []),
        ("more than 10% of 8801", ["8801"]),
        ("30 of 8801 failed", ["8801"]),
        ("what about 41", ["41"]),
        ("8801 cpu efficiency", ["8801"]),
        ("3 of them need 12 files and 8 threads", []),
        ("12.0 cpu efficiency", ["12.0"]),
        ("why are cluster 12 jobs held", ["12"]),
        ("the schedd is slow, why is 12.0 held", ["12.0"]),
        ("why are my 20,000 jobs held", []),
        ("why are 30 of my jobs held since 9/8 15:12", []),
        ("the printer is at 192.0.2.15", []),
        ("release 24.0.3 with python 3.11", []),
    ],
)
def test_jobs_are_picked_out(text, expected):
    assert refs(text) == expected


@pytest.mark.parametrize(
    ("text", "status", "mine", "user"),
    [
        ("why are my jobs held", Status.HELD, True, ""),
        ("why isn’t my job running", Status.IDLE, True, ""),
        ("why are bob's jobs on hold", Status.HELD, False, "bob"),
        ("why are the jobs of bob held", Status.HELD, False, "bob"),
        ("held jobs for bob", Status.HELD, False, "bob"),
        ("release my jobs from hold", Status.HELD, True, ""),
        ("why are the jobs from Monday held", Status.HELD, False, ""),
        ("why are uday's jobs held", Status.HELD, False, "uday"),
        ("when will my jobs start", Status.IDLE, True, ""),
        ("how do I fix it", None, False, ""),
        ("what's job 1.0 doing", None, False, ""),
        ("why did user ana.b get killed", Status.REMOVED, False, "ana.b"),
        ("is 1.0 above the threshold", None, False, ""),
    ],
)
def test_whose_jobs_and_which_state(text, status, mine, user):
    query = parse(tidy(text)).jobs
    assert (query.status, query.mine, query.user) == (status, mine, user)


@given(st.text(st.sampled_from("0123456789.-#@ on²٣\n") | st.characters(), max_size=200))
def test_any_text_can_be_parsed(text):
    assert all(ref.cluster >= 0 for ref in parse(tidy(text)).jobs.refs)
