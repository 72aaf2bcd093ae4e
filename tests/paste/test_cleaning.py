"""A paste gives the same result however it was saved, quoted or wrapped."""

import gzip
import html
import json
import textwrap

import pytest

from rules.engine.rulebook import load_rulebook
from rules.paste.clean import clean
from rules.paste.messages import findings_in
from rules.paste.passages import EACH_END
from rules.paste.report import read_paste, text_findings
from rules.text.plain_text import decode, is_binary
from tests.kit.recording import CAPTURES

RULES = load_rulebook()
MESSAGES = {
    "proxy-missing": "Error from slot1_3@node12.lab.test: SHADOW at 192.0.2.4 failed to send file(s) to"
    " <192.0.2.9:4021>: error reading from /home/ana/x509up_u1207: (errno 2) No such file or directory;"
    " STARTER failed to receive file(s) from <192.0.2.4:9618>",
    "missing-library": "./bin/reconstruct_events_with_calibration: error while loading shared libraries: libHist.so:"
    " cannot open shared object file: No such file or directory",
    "auth-failed": 'ERROR: Failed to connect to local queue manager\nSECMAN:2010:Received "DENIED" from server for user'
    " ana@lab.test using method IDTOKENS.",
    "runtime-exceeded": "Job failed to finish within 36 hours",
    "input-missing": 'Submitting job(s)\nERROR: Can\'t open "/home/ana/analysis/2024/cuts_tight.json" with flags 00'
    " (No such file or directory)",
}


def each_line(change):
    return lambda text: "\n".join(map(change, text.split("\n")))


def terminal(width):
    return each_line(lambda line: "\n".join(line[start : start + width] for start in range(0, len(line), width)))


DRESSINGS = {
    "prose": lambda text: f"Hi all, my jobs worked yesterday and I have enough memory.\n{text}\nAny idea why?",
    "one line": lambda text: f"I get {text} and don't see why",
    "lead-in": lambda text: f"Since Monday our jobs get this:\n\n{text}\n\nWhat can we do?",
    "inline code": lambda text: f"my job died with `{text}` any idea?",
    "prompt": lambda text: f"[ana@login2 fit]$ ./go.sh\n{text}\n[ana@login2 fit]$ ",
    "quoted": each_line(lambda line: f"> > {line}"),
    "fenced": lambda text: f"look:```bash\n{text}```",
    "entities": html.escape,
    "entities twice": lambda text: html.escape(html.escape(text)),
    "coloured": lambda text: "\x1b[1;31m" + text.replace(": ", ":\x1b[0m "),
    "crlf": lambda text: text.replace("\n", "\r\n") + "\r\n",
    "typographic": lambda text: text.replace("'", "’").replace(' "', " “").replace('" ', "” ").replace(" ", "\xa0"),
    "double spaced": lambda text: text.replace("\n", "\n\n"),
    "wrapped": each_line(lambda line: textwrap.fill(line, 52, break_long_words=False)),
    "wrapped and quoted": each_line(lambda line: textwrap.indent(textwrap.fill(line, 72), "> ")),
    "80 columns": terminal(80),
    "64 columns": terminal(64),
    "as Python prints it": lambda text: f"RuntimeError({'stderr:' + chr(10) + text!r})",
}


def causes(text):
    return [finding.cause for finding in findings_in(RULES, text)]


@pytest.mark.parametrize("dressing", DRESSINGS)
@pytest.mark.parametrize("cause", MESSAGES)
def test_dressing_changes_nothing(cause, dressing):
    assert causes(DRESSINGS[dressing](MESSAGES[cause])) == [cause]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"])
def test_encodings(encoding):
    content = "ERROR: für Zoë\n".encode(encoding)
    assert (is_binary(content), clean(decode(content))) == (False, "ERROR: für Zoë")


def test_a_stray_byte_or_a_run_of_nuls_is_still_text():
    content = b"\0" * 9000 + b"caf\xe9 closed\n" + b"\0" * 4096 + b"more"
    assert (is_binary(content), clean(decode(content))) == (False, "caf\ufffd closed\nmore")


@pytest.mark.parametrize(
    "content", [gzip.compress(b"log", mtime=0), b"\x89PNG\r\n", bytes(range(256)) * 4, bytes(5000)]
)
def test_binary_files_are_refused(content):
    assert is_binary(content)


def test_a_backslash_in_a_windows_path_stays():
    assert clean(r"failed to write to C:\condor\new\test.out") == r"failed to write to C:\condor\new\test.out"


@pytest.mark.parametrize("place", [0, 1, 2])
def test_an_error_is_found_anywhere_in_a_long_log(place):
    filler = "Begin processing record 1042 of run 7\n" * (EACH_END // 20)
    parts = [filler, filler]
    parts.insert(place, "run.sh: line 4: hadd: command not found\n")
    assert causes("".join(parts)) == ["command-not-found"]


def test_the_root_cause_leads():
    output = (
        "run.sh: line 2: /cvmfs/soft.lab.test/setup.sh: No such file or directory\n"
        "run.sh: line 3: cmsenv: command not found\n"
        "run.sh: line 4: 812 Segmentation fault ./fit\n"
    )
    assert causes(output) == ["cvmfs-unavailable", "command-not-found", "job-crashed"]


def test_the_evidence_is_the_message_and_not_what_surrounds_it():
    [finding] = findings_in(RULES, "Reading 40 files\nModuleNotFoundError: No module named 'hist'\nDone: 0 events")
    assert finding.evidence == ("ModuleNotFoundError: No module named 'hist'",)


def test_rows_of_one_cause_are_one_finding():
    row = "{:>8}   ana   3/14 09:26 Error from slot1_{}@node4: {}\n"
    memory = "Job has gone over cgroup memory limit of 2048 megabytes."
    table = row.format("70.0", 1, "Failed to execute '/x/run.sh': (errno=8: 'Exec format error')")
    table += "".join(row.format(f"71.{proc}", proc, memory) for proc in range(500))
    assert [(each.cause, len(each.jobs)) for each in findings_in(RULES, table)] == [
        ("memory-exceeded", 500),
        ("exec-format", 1),
    ]


@pytest.mark.parametrize("width", [64, 80, 97, 132])
def test_ads_and_logs_that_a_terminal_broke_read_as_whole_ones(width):
    ad, log = ((CAPTURES / "proxy-missing" / name).read_text() for name in ("job.ad", "job.log"))
    broken, whole = read_paste(map(terminal(width), [ad, log])), read_paste([ad, log])
    assert broken.jobs[0].ad == whole.jobs[0].ad
    assert text_findings(RULES, broken)[0].evidence == text_findings(RULES, whole)[0].evidence


def first(text):
    return next(((each.cause, each.confidence) for each in text_findings(RULES, read_paste([text]))), None)


def test_a_log_wrapped_once_between_words_keeps_the_space():
    log = (
        "012 (7.0.0) 03/14 09:26:53 Job was held.\n\tError from slot1_21@node2601.lab.test: Job failed to complete in\n"
    )
    assert first(log + "36 hours\n\tCode 21 Subcode 0") == ("runtime-exceeded", "sure")


@pytest.mark.parametrize("flatten", [json.dumps, lambda text: " ".join(text.split())])
def test_a_table_of_conditions_on_one_line(flatten):
    table = "Step  Matched  Condition\n---\n[0]  90  TARGET.HasBar\n[1]  0  TARGET.HasFoo\n[2]  0  [0] && [1]"
    assert first(flatten(table)) == ("job-requirements-unmatched", "sure")


def test_an_ad_and_an_event_in_xml():
    ad = (CAPTURES / "proxy-missing/job.ad").read_text()
    reason = html.escape(read_paste([ad]).jobs[0].ad.text("HoldReason"))
    numbers = {"ClusterId": 7, "ProcId": 0, "JobStatus": 5, "HoldReasonCode": 13}
    lines = [f'<a n="{name}"><i>{number}</i></a>' for name, number in numbers.items()]
    [job] = read_paste(["\n    ".join(["<c>", *lines, f'<a n="HoldReason"><s>{reason}</s></a>', "</c>"])]).jobs
    assert (str(job.id), job.ad.text("HoldReason")) == ("7.0", html.unescape(reason))
    assert first('<c>\n<a n="TerminatedBySignal"><i>11</i></a>\n</c>') == ("job-crashed", "sure")


@pytest.mark.parametrize(
    ("reason", "cause"),
    [
        ("Error from slot1_3@node2.lab.test: Job has g", "memory-exceeded"),
        ("Error from slot1_3@node2.lab.test: disk usag", "disk-exceeded"),
        ("Cannot access initial working dire", "iwd-missing"),
        ("Error from slot1@n1: Failed to open '/home/a", "output-path-missing"),
    ],
)
def test_a_reason_that_condor_q_cut_off_is_a_guess(reason, cause):
    assert first(f" 12.0   ana   3/14 09:26 {reason}") == (cause, "guess")


def test_a_reason_cut_off_before_it_says_anything_asks_for_the_rest():
    [finding] = findings_in(RULES, " 12.0   ana   3/14 09:26 Error from slot1_3@node2.lab.test: Job has")
    assert (finding.cause, finding.fixes[0].commands) == ("unknown", ("condor_q -hold -wide",))


def test_another_batch_systems_message_is_sure_only_beside_a_mark_of_htcondor():
    message = "slurmstepd: error: *** JOB 61 ON node4 CANCELLED AT 2026-03-14T09:26:53 DUE TO TIME LIMIT ***"
    assert first(message) == ("runtime-exceeded", "guess")
    assert first(f"glidein_12 starting\n{message}") == ("runtime-exceeded", "sure")
