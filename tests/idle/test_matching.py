"""Matching, against the library's own verdict on whole expressions."""

from dataclasses import replace
from types import SimpleNamespace

import classad2
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.pool.tasks import matching
from rules.bindings.ads import to_plain
from rules.bindings.analysis import analyse
from rules.bindings.match import Match
from rules.bindings.slots import SlotTable, row_of_classad
from rules.expr.expressions import expands_beyond
from rules.idle.matching import TOO_COSTLY
from rules.model.finding import Change
from rules.model.job import Ad

ATOMS = st.sampled_from(
    [
        *("true", "false", "undefined", "error", "Missing", "TARGET.Memory", "Flag", "MY.Flag", "TARGET.Flag"),
        *(
            "TARGET.Memory >= RequestMemory",
            "Memory < 3000",
            "2048 <= TARGET.Memory",
            "MY.Memory > TARGET.RequestMemory",
        ),
        *('Site == "A && B"', 'Site =?= "a"', 'Site isnt "(x"', "Derived > 2048", "Missing ?: Flag", "TARGET.Wants"),
        *('member(Site, {"a", "||"})', "[a = true && false].a", 'Site != "q\\" || ("', "Memory >= Memory"),
    ]
)
EXPRESSIONS = st.recursive(
    ATOMS,
    lambda inner: st.one_of(
        *(st.builds(form.format, inner, inner) for form in ("{} && {}", "({}) && ({})", "{} || {}", "({} && {})")),
        st.builds("!({})".format, inner),
        st.builds("{} ? {} : {}".format, inner, inner, inner),
        st.builds("ifThenElse({}, {}, {})".format, inner, inner, inner),
    ),
    max_leaves=8,
)
SLOTS = [
    'Memory = 1024; Site = "a"; Flag = true',
    'Memory = 2048; Site = "A && B"; Flag = false; Wants = TARGET.RequestMemory > 1',
    "Memory = 4096; Derived = Memory * 2; Nested = [a = 1; b = {1, 2}]",
    'Memory = 0; Site = "||"; Derived = 5',
]


def job_ad(requirements, more=""):
    return classad2.ClassAd(f"[RequestMemory = Base * 2; Base = 1024; Requirements = {requirements}; {more}]")


def table_of(*slots):
    return SlotTable([row_of_classad(classad2.ClassAd(f"[{slot}]")) for slot in slots])


def analysis_of(requirements, slots, more=""):
    return analyse(to_plain(job_ad(requirements, more)), table_of(*slots))


@given(EXPRESSIONS, EXPRESSIONS)
def test_the_split_clauses_together_evaluate_as_the_whole_on_both_sides(requirements, start):
    job = job_ad(requirements)
    texts = [f"{slot}; Start = {start}; Requirements = START" for slot in SLOTS]
    slots = [classad2.ClassAd(f"[{text}]") for text in texts]
    match = Match(to_plain(job), table_of(*texts))
    assert match.meeting(match.clauses) == {number for number, slot in enumerate(slots) if slot.matches(job)}
    assert match.willing(match.table.conditions) == {number for number, slot in enumerate(slots) if job.matches(slot)}


@given(EXPRESSIONS)
def test_every_remedy_fits_as_many_machines_as_it_says(requirements):
    match = Match(to_plain(job_ad(requirements)), table_of(*SLOTS))
    for remedy in analysis_of(requirements, SLOTS).remedies:
        changed = job_ad(match.after(remedy.change).job.stored("Requirements"))
        changed.update(dict(remedy.change.values))
        assert sum(classad2.ClassAd(f"[{slot}]").matches(changed) for slot in SLOTS) == remedy.fit.fitting > 0


def test_a_jobs_own_value_is_known_before_any_matching():
    assert Match(to_plain(job_ad("true")), table_of()).job_value("RequestMemory") == 2048


def test_a_claimed_static_slot_fits_but_is_not_free():
    fit = analysis_of("TARGET.Memory >= RequestMemory", ['Memory = 4096; State = "Claimed"']).fit
    assert (fit.fitting, fit.free) == (1, 0)


def test_gpus_that_are_in_use_are_waited_for():
    slot = "PartitionableSlot = true; GPUs = 0; TotalSlotGPUs = 2; AvailableGPUs = {}"
    requirements = "countMatches(MY.RequireGPUs, TARGET.AvailableGPUs) >= RequestGPUs"
    fit = analysis_of(requirements, [slot], "RequestGPUs = 1; RequireGPUs = Capability >= 7").fit
    assert (fit.fitting, fit.free) == (1, 0)


def test_a_smaller_request_is_one_that_the_machines_would_also_take():
    slots = ["Memory = 1500; Requirements = TARGET.RequestMemory < 1000", "Memory = 1900; Requirements = false"]
    [remedy] = analysis_of("TARGET.Memory >= RequestMemory", slots).remedies
    assert remedy.change.values == {"RequestMemory": 999}


def test_a_clause_that_alone_keeps_a_job_waiting_is_named():
    slots = ['Site = "a"; State = "Claimed"', 'Site = "b"']
    assert [remedy.change.drop_clause for remedy in analysis_of('Site == "a"', slots).remedies] == ['Site == "a"']


def test_evaluation_stops_when_its_time_is_up():
    assert analyse(to_plain(job_ad("Flag")), table_of(*SLOTS), lambda: True).problem == TOO_COSTLY


@pytest.mark.parametrize(("depth", "expected"), [(5, False), (40, True), (3000, True)])
def test_expressions_that_double_at_each_step_are_seen_without_evaluating_them(depth, expected):
    assert expands_beyond({f"a{n}": f"a{n + 1} + a{n + 1}" for n in range(depth)}, 100_000) is expected


def test_an_edit_finds_attributes_in_any_case_and_those_that_it_adds():
    job = Ad({"requestmemory": 9000}, {"requirements": "TARGET.Memory >= RequestMemory"})
    match = Match(job, table_of())
    assert match.job.get("RequestMemory") == 9000
    after = match.after(Change({"RequestMemory": 1, "RequestCpus": 2})).job
    assert (after.stored("requestmemory"), after.get("requestcpus")) == ("1", 2)
    assert after.stored("REQUIREMENTS") == "TARGET.Memory >= RequestMemory"


def test_stale_slots_are_fetched_ahead_only_where_a_job_has_needed_them(monkeypatch):
    asked = []
    daemons = SimpleNamespace(advertised=lambda *query: asked.append(query) or [classad2.ClassAd({"Flag": True})] * 900)
    monkeypatch.setattr(matching, "_kept", {})
    matching.refresh(daemons, "cm", "")
    assert not asked
    job = to_plain(job_ad("TARGET.Flag"))
    matching.analyse(daemons, "cm", "", job)
    matching.refresh(daemons, "cm", "")
    assert len(asked) == 1
    matching._kept["cm", ""] = replace(matching._kept["cm", ""], until=0)
    matching.refresh(daemons, "cm", "")
    assert len(asked) == 2
    assert matching.analyse(daemons, "cm", "", job).slots == 900
    assert len(asked) == 2
