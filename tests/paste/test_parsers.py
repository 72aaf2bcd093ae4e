"""Each reader on its own: right values for what it knows, and no failure on anything else."""

import json
from collections import Counter

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from rules.engine.rulebook import load_rulebook
from rules.model.job import JobId, Status
from rules.paste.ads import read_ads
from rules.paste.better_analyze import analysis_finding
from rules.paste.clean import clean
from rules.paste.report import read_paste, text_findings
from rules.paste.submit_file import read_submit_file
from rules.paste.tool_tables import queue_states
from rules.text.plain_text import decode
from rules.text.secrets import kinds_of_secret, redact
from tests.kit.recording import CAPTURES, ad, capture

RULES = load_rulebook()
SUMMARY = """\
044.000:  Run analysis summary ignoring user priority.  Of {} machines,
   {} are rejected by your job's requirements
   {} reject your job because of their own requirements
   0 match and are already running your jobs
   {} match but are serving other users
   {} are able to run your job
"""
STEPS = """\
Job 44.000 defines the following attributes:
    RequestMemory = 90000
Step    Matched  Condition
-----  --------  ---------
[0]           0  TARGET.Site == "north"
[1]           9  TARGET.Site == "south"
[2]           9  [0] || [1]
[5]           0  TARGET.Memory >= RequestMemory
"""
REVERSE = """\
Job 44.0 has the following attributes:
    TARGET.RequestMemory = 2048
The Requirements expression for this slot reduces to these conditions:
Step Matched Condition
[0] 0 TARGET.Origin is "ap1"

[1] 0 TARGET.RequestMemory < 2048
[2] 0 [0] || [1]
"""
SUBMIT = "executable = run.sh\nlog = run.log\n{}\nqueue\n"
SAMPLES = [
    *(SUMMARY.format(9, 4, 5, 0, 0), STEPS, REVERSE, SUBMIT.format("request_disk = $(a)\na = 2GB")),
    *((CAPTURES / name).read_text() for name in ("proxy-missing/job.ad", "memory-startd-hold/job.log")),
    '[{"ClusterId": 1, "JobStatus": 5, "A": [1, {"b": null}]}]',
    " 7.0 ana 3/14 09:26 0+00:00:00 H 0 0.0 run.sh",
]
names = st.from_regex(r"X[a-z]{1,8}", fullmatch=True)
words = st.text(st.characters(categories=["L", "N", "P"], exclude_characters="\\") | st.just(" "), max_size=20)
values = st.one_of(st.integers(-(2**62), 2**62), st.booleans(), words)
counts = st.integers(0, 9999)


@st.composite
def damaged(draw):
    text = draw(st.sampled_from(SAMPLES))
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        insert = draw(st.text(max_size=5) | st.sampled_from(["\n", '"', "9" * 5000, "(", "\\", " = ", *SAMPLES]))
        text = text[:start] + insert + text[start + draw(st.integers(0, 400)) :]
    return text


@given(damaged() | st.text())
@example("ClusterId = 1\nJobStatus = 1e99\nProcId = 1.0e99")
@example('{"JobStatus": ' + "[" * 5000)
@example("OWNER SUBMITTED DONE RUN IDLE TOTAL\nana 1/1 1:00 _ _ _ _ 1.0")
def test_no_damage_breaks_a_reader(text):
    assert all(finding.summary for finding in text_findings(RULES, read_paste([text])))


@given(st.binary())
def test_any_bytes_become_clean_text(content):
    assert not {"\r", "\0", "\x1b"} & set(clean(decode(content)))


@given(st.dictionaries(names, values), st.sampled_from([None, 2]))
def test_long_and_json_ads_give_their_values(attributes, indent):
    attributes |= {"ClusterId": 7, "ProcId": 3, "JobStatus": 1}
    for text in (ad(**attributes), json.dumps([attributes], indent=indent)):
        [job] = read_ads(f"Here it is:\n{text}\nThanks").jobs
        assert (job.id, job.ad.values) == ((7, 3), attributes)


def test_a_cut_json_ad_is_read_as_far_as_it_goes():
    whole = json.dumps([{"ClusterId": 7, "JobStatus": 1, "Rank": "/Expr(Memory)/", "Zone": "north"}], indent=2)
    [job] = read_ads(whole[: whole.index("north")]).jobs
    assert job.ad.stored("Rank") == "Memory"


def test_wrapped_and_double_spaced_ads_are_one_ad():
    text = 'ClusterId = 7\n\nHoldReason = "out of\nluck"\n\nRequirements = (A > 1) &&\n  (B == 2)\n\nProcId = 2'
    [job] = read_ads(text).jobs
    assert (job.id, job.status, job.ad.text("HoldReason")) == ((7, 2), Status.HELD, "out of luck")
    assert job.ad.stored("Requirements") == "(A > 1) && (B == 2)"


def test_an_ad_cut_above_its_id_still_gives_its_reason():
    text = capture("no-shebang/job.ad", ClusterId=None, GlobalJobId=None, PeriodicHoldReason="memory usage exceeded")
    assert [finding.cause for finding in text_findings(RULES, read_paste([text]))] == ["exec-format"]


@given(counts, counts, counts, counts)
def test_an_analysis_follows_its_counts(unfit, refusing, busy, free):
    finding = analysis_finding(RULES, SUMMARY.format(unfit + refusing + busy + free, unfit, refusing, busy, free))
    expected = "pool-busy" if busy or free else "slot-rejects-job" if refusing else "job-requirements-unmatched"
    assert (finding and finding.cause) == (expected if unfit + refusing + busy + free else None)


def test_an_analysis_blames_no_branch_of_a_choice_that_holds():
    assert analysis_finding(RULES, STEPS).evidence == (
        "No slot has: TARGET.Memory >= RequestMemory",
        "RequestMemory = 90000",
    )


def test_a_reverse_analysis_names_what_the_slot_wants():
    finding = analysis_finding(RULES, REVERSE)
    assert finding.cause == "slot-rejects-job"
    assert finding.evidence[1:] == ("The slot wants: TARGET.RequestMemory < 2048", "RequestMemory = 2048")


def test_old_analyses():
    suggestion = "Condition   Machines Matched    Suggestion\n1   ( TARGET.Memory >= 90000 )   0    MODIFY TO 24028"
    assert "24028" in analysis_finding(RULES, suggestion).evidence[0]
    oldest = "002.000:  Run analysis summary.  Of 4 resource offers,\n 4 do not satisfy the request's constraints"
    assert analysis_finding(RULES, oldest).cause == "job-requirements-unmatched"


def test_the_analysis_of_a_running_job_is_no_finding():
    assert analysis_finding(RULES, "044.000:  Job is running.\n" + SUMMARY.format(9, 0, 0, 0, 9)) is None


@given(st.integers(1, 10**6), st.sampled_from([("", 1), ("M", 1), (" GB", 1024), ("g", 1024), ("TB", 1024**2)]))
def test_requests_take_their_units(amount, unit):
    file = read_submit_file(SUBMIT.format(f"size = {amount}{unit[0]}\nRequestMemory = $(SIZE)"))
    assert file.request("memory") == amount * unit[1]


def test_macros_that_name_themselves_stay_small():
    file = read_submit_file(SUBMIT.format("requirements = " + "$(requirements)" * 600))
    assert len(file.value("requirements")) <= 10_000


@pytest.mark.parametrize("text", ["output = model(x)\nerror = output - y\nlog = True", "the queue\nqueue\nis long"])
def test_code_and_prose_are_no_submit_file(text):
    assert read_submit_file(text) is None


@given(st.lists(st.sampled_from("IRH"), min_size=1, max_size=30))
def test_a_table_gives_its_states(letters):
    table = "\n".join(
        f"  9.{proc}  ana  3/14 09:26  0+00:00:00 {each}  0  0.0 run.sh" for proc, each in enumerate(letters)
    )
    states, held = queue_states(table)
    assert states == Counter({"I": Status.IDLE, "R": Status.RUNNING, "H": Status.HELD}[each] for each in letters)
    assert held == [JobId(9, proc) for proc, each in enumerate(letters) if each == "H"]


def test_a_batch_table_gives_its_states():
    table = "OWNER BATCH_NAME SUBMITTED DONE RUN IDLE HOLD TOTAL JOB_IDS\nana ID: 9  3/14 09:26  _  2  _  3  5 9.0-4"
    assert queue_states(table)[0] == {Status.RUNNING: 2, Status.HELD: 3}


TOKEN = "eyJ" + "hbGciOiJub25lIn0" + "." + "eyJzdWIiOiJhbmEtYXQtbGFiIn0" + "." + "c2lnbmF0dXJlLW9mLW5vYm9keQ" * 3


@given(st.integers(40, 100), st.sampled_from(["", "> "]), st.sampled_from(["", "export T=", "my token: "]))
def test_no_piece_of_a_wrapped_token_is_left(width, quoting, lead):
    line = lead + TOKEN
    text = "".join(f"{quoting}{line[start : start + width]}\n" for start in range(0, len(line), width)) + "Why is that"
    assert kinds_of_secret(text) == ["token"]
    assert "bmF0dXJl" not in redact(text).replace("\n" + quoting, "")
    assert redact(text).endswith("Why is that")


@pytest.mark.parametrize(
    "text",
    ["BEARER_TOKEN_FILE=/run/user/7/bt_u7", "use_scitoken=false", "token=$(cat file)", "SEC_PASSWORD_FILE = /etc/pool"],
)
def test_settings_are_no_secrets(text):
    assert (kinds_of_secret(text), redact(text)) == ([], text)


@pytest.mark.parametrize(
    "text",
    [
        "r = gufunc(a, b, signature=signature, extobj=extobj)",
        "    return login(user, password=self.password)",
        "download(repo, token=use_auth_token, api_key=get_key())",
        "export BEARER_TOKEN=<your-token-here>",
        "use_token=True, max_token=100000",
        "postgresql://user:password@host/db",
        "Enter password: Operation failed",
        "password = sys.argv[2]",
        "getpwnam /etc/passwd: uid=1000 not found",
        "Failed to authenticate using PASSWORD: errno=13",
    ],
)
def test_variables_and_placeholders_are_no_secrets(text):
    assert (kinds_of_secret(text), redact(text)) == ([], text)


@pytest.mark.parametrize(
    "text",
    [
        "login(user, password='mypassword')",
        "login(token=hushhush9)",
        "password=mypassword",
        "refused login with password: Hush2hush",
        "MyProxyPassword = Hush2hush",
        "password: h2hush",
        "API_KEY=<unset>,DB_PASSWORD=hushhush",
        "PASSWORD=your_hush1987!",
        "fetch --password hush2hush now",
        "fetch --password 'hush2hush!' now",
        "hf_" + "hush" * 9,
        "password=hushhush, and it fails",
        "password=hushsecret, and it fails",
        "login(user, password=hush_secret)",
        "Credential=ana/s3, Signature=hushhush",
        'oauth_signature="hushhush"',
        "https://s3.example.org/f?X-Amz-Signature=hushhush",
        "https://s3.example.org/f?Expires=1&Signature=hushhush",
    ],
)
def test_values_that_look_like_words_are_secrets(text):
    assert len(kinds_of_secret(text)) == 1
    assert "hush" not in redact(text)
    assert "mypass" not in redact(text)


def test_a_summary_analysis_sorts_its_idle_rows():
    table = """\
               Autocluster    Matches     Machine     Running     Serving
 JobId        Members/Idle Requirements Rejects Job  Users Job  Other User Available Owner
------------- ------------ ------------ ----------- ----------- ---------- --------- -----
40.0          9/9                     0           0           0          0         0 ana
41.0          2/2                    30          30           0          0         0 ana
42.0          5/4                    30           3         1/1         26         0 ana
43.0          1/0                     0           0         1/1          0         0 ana
"""
    found = {each.cause: [str(job.id) for job in each.jobs] for each in text_findings(RULES, read_paste([table]))}
    assert found == {"job-requirements-unmatched": ["40.0"], "slot-rejects-job": ["41.0"], "pool-busy": ["42.0"]}


@pytest.mark.parametrize(
    ("text", "causes"),
    [
        (" 61.0   ana   3/14 09:26   26/0   The job has hung", ["job-stalled"]),
        (" 61.0   ana   3/14 09:26   15     not yet", ["submitted-on-hold"]),
        (" 61.0   ana   3/14 09:26   34/102 2048 MB used", ["memory-exceeded"]),
        (" 61.0   ana   3/14 09:26 16 GB were too little", []),
        ("We saw $(Item) and No space left on device last week", []),
        ("(61.0) (871): Trying to reconnect to disconnected job\n(61.0) (871): Reconnect SUCCESS", []),
        ("004 (061.000.000) 2026-03-14 09:26:53 Job was evicted. Code 1007 Subcode 0\n...", ["start-failed"]),
        (" 61.0   ana   3/14 09:26              X              fit.sh", []),
        ("waiting for the new calibrations (by user sam)\nthanks!", ["held-by-user"]),
        ("ERROR: Parse error in expression:\n\tTitle = My fit", ["submit-syntax"]),
        (
            SUMMARY.format(3, 0, 0, 3, 0) + "Reason for last match failure: no match found",
            ["pool-busy"],
        ),
        (
            "HoldReason = \"Failed to execute '/x/dir_1/a.sh': (errno=2: 'No such file or directory')\"\n"
            "HoldReasonCode = 6\nHoldReasonSubCode = 2",
            ["windows-line-endings"],
        ),
        (
            "03/14/26 09:26:53 (61.0) (871): attempt to connect to <192.0.2.7:9618> failed: Connection refused\n"
            "03/14/26 09:26:53 (61.0) (871): locateStarter(): Failed to connect to startd <192.0.2.7:9618>",
            ["worker-disconnected"],
        ),
        (
            "03/14/26 09:26:53 DC_AUTHENTICATE: it did not result in a valid mapped user name\n"
            "03/14/26 09:26:53 DC_AUTHENTICATE: reason for authentication failure: AUTHENTICATE:1003:Failed",
            ["auth-failed"],
        ),
    ],
)
def test_what_belongs_together_is_read_together(text, causes):
    assert [each.cause for each in text_findings(RULES, read_paste([text]))] == causes
