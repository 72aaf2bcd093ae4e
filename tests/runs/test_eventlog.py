"""The event log parser, on real logs as people paste them."""

import html

import htcondor2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.model.job import JobId
from rules.runs.eventlog import Kind, Resource, parse_events, runs
from rules.runs.timeline import timeline
from tests.kit.recording import CAPTURES

HELD = (CAPTURES / "memory-startd-hold/job.log").read_text()
REASON = "Error from slot1_1@localhost: memory usage exceeded request_memory"
PASTES = {
    "crlf": lambda log: log.replace("\n", "\r\n"),
    "unindented": lambda log: "\n".join(line.strip() for line in log.splitlines()),
    "among prose": lambda log: f"Hi, this is my log:\n```\n{log}```\nany idea?",
    "no last dots": lambda log: log.removesuffix("...\n") + "what does it mean?",
    "no dots at all": lambda log: log.replace("...\n", ""),
    "ellipses": lambda log: log.replace("...", "…"),
    "quoted": lambda log: "\n".join(f"> {line}" for line in log.splitlines()),
    "entities": lambda log: html.escape(log),
    "no year": lambda log: log.replace("2026-12-25", "12/25"),
    "iso": lambda log: log.replace("2026-12-25 ", "2026-12-25T"),
    "hard spaces": lambda log: log.replace(" ", "\xa0"),
}


def facts(events):
    return [(e.kind, e.job, e.at - events[0].at, e.reason, e.codes, e.memory, e.host, e.resources) for e in events]


@pytest.mark.parametrize("paste", PASTES)
def test_a_pasted_log_reads_as_the_file_does(paste):
    assert facts(parse_events(PASTES[paste](HELD))) == facts(parse_events(HELD))


def test_it_agrees_with_htcondors_own_reader_on_every_capture():
    for path in CAPTURES.glob("*/*.log"):
        theirs = [
            (int(e.type), (e.cluster, e.proc), e.get("ReturnValue"), e.get("TerminatedBySignal"))
            for e in htcondor2.JobEventLog(str(path)).events(stop_after=0)
        ]
        assert [(e.kind, e.job, e.exit_code, e.signal) for e in parse_events(path.read_text())] == theirs, path


def test_the_figures_of_a_hold():
    *_, evicted, held = parse_events(HELD)
    assert (held.kind, held.job, held.reason, held.codes) == (Kind.HELD, JobId(57, 0), REASON, (21, 102))
    assert evicted.resources["memory"] == Resource(202, 64, 128)
    assert evicted.reason == REASON


def test_a_log_that_lost_its_line_breaks_keeps_its_hold():
    held = parse_events(" ".join(HELD.split()))[-1]
    assert (held.reason, held.codes) == (REASON, (21, 102))


@given(st.integers(0, len(HELD)), st.integers(0, len(HELD)))
def test_a_cut_anywhere_loses_only_what_was_cut(start, end):
    piece = HELD[start:end]
    whole_first_lines = sum(line in piece for line in HELD.splitlines() if "(057.000.000)" in line)
    assert whole_first_lines <= len(parse_events(piece)) <= whole_first_lines + 1


def test_time_goes_on_over_new_year_without_a_year():
    first, second = parse_events("001 (1.0.0) 12/31 23:59:00 Job executing\n005 (1.0.0) 01/01 00:01:00 Job terminated.")
    assert second.at - first.at == 120


@pytest.mark.parametrize(
    "junk", ["0" * 300_000, "001 (" * 60_000, "001 (1.0.0) 99/99 99:99:99 x\n", "\0\xff" * 1000], ids=len
)
def test_what_is_no_log_has_no_events(junk):
    assert parse_events(junk) == []


def test_a_run_ends_at_the_event_that_ends_it():
    [run] = runs(parse_events(HELD))
    assert (run[0].kind, run[-1].kind) == (Kind.EXECUTING, Kind.EVICTED)


def test_a_timeline_tells_evictions_from_holds():
    assert [words.split(":")[0] for _, words in timeline(parse_events(HELD))][-2:] == ["memory 202 MB", "held"]
    loop = timeline(parse_events((CAPTURES / "proxy-delegation-loop/job.log").read_text()))
    assert loop[-1][1].startswith("evicted")


def test_a_run_that_ends_and_is_queued_again_is_no_eviction():
    log = (
        "004 (012.000.000) 2026-12-25 13:50:51 Job was evicted.\n\t(0) Job terminated and was requeued\n"
        "\t(1) Normal termination (return value 2)\n...\n"
    )
    assert timeline(parse_events(log)) == [("2026-12-25 13:50:51", "failed with exit code 2, and was queued again")]
