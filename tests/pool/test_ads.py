"""Ads become plain data, and come back."""

import pickle

import classad2
from hypothesis import given
from hypothesis import strategies as st

from rules.bindings.ads import evaluate, to_classad, to_plain
from rules.bindings.tables import to_jobs, to_tables
from rules.model.job import NO_SCHEDD, columns, present_in, values_in
from rules.model.packed_jobs import PackedJobs
from rules.model.sorting import grouped, grouped_by

texts = st.text(
    st.sampled_from('"\\\n= 1') | st.characters(exclude_categories=["Cs"], exclude_characters="\0"), max_size=12
)
values = texts | st.integers(-(2**62), 2**62) | st.booleans() | st.floats(allow_nan=False, allow_infinity=False)


@given(st.dictionaries(st.sampled_from(["A", "Owner", "x_1", "RequestMemory"]), values))
def test_values_come_through_exactly(attributes):
    plain = to_plain(classad2.ClassAd(attributes))
    assert {name: (type(value), value) for name, value in plain.values.items()} == {
        name: (type(value), value) for name, value in attributes.items()
    }


def test_a_value_cannot_pose_as_another_attribute():
    plain = to_plain(classad2.ClassAd({"Owner": "bob", "Z": 'x"\nOwner = "alice', "A": 'x"\nOwner = "alice'}))
    assert plain.text("Owner") == "bob"


EXPRESSIONS = ["2 * A", "x_1 + 1", 'eval("A")', "undefined", "error", "{1}", "MemoryUsage"]
NAMES = ["A", "a", "Owner", "x_1", "RequestMemory", "MemoryUsage"]
entries = values | st.integers(0, 3) | st.sampled_from(EXPRESSIONS).map(classad2.ExprTree)


@st.composite
def similar_ads(draw):
    shared = draw(st.dictionaries(st.sampled_from(NAMES), entries, min_size=2))
    own = st.dictionaries(st.sampled_from([*shared, *shared, "x_1"]), st.integers(0, 3) | entries, max_size=2)
    return [classad2.ClassAd(shared | each) for each in draw(st.lists(own, min_size=4, max_size=16))]


@given(similar_ads())
def test_ads_read_together_are_the_same_as_read_alone(ads):
    def exactly(ad):
        return {name: (type(value), value) for name, value in ad.values.items()}, ad.expressions

    together = to_jobs(ads, NO_SCHEDD, in_queue=False)
    assert [exactly(job.ad) for job in together] == [exactly(to_plain(ad)) for ad in ads]


def test_jobs_share_one_table_and_each_has_its_own_memory_use():
    text = '[ClusterId = 7; ProcId = {}; Rss = {}; Used = Rss + 1023; MemoryUsage = Used / 1024; Owner = "bob"]'
    ads = [classad2.ClassAd(text.format(proc, 2048 * (proc % 2))) for proc in (3, 0, 4, 1, 2)]
    assert [set(table.columns) for table in to_tables(ads)] == [{"ProcId", "Rss", "MemoryUsage"}]
    told = [(str(job.id), job.ad.get("memoryusage"), job.owner) for job in to_jobs(ads, NO_SCHEDD)]
    assert told == [(f"7.{proc}", 2 * (proc % 2), "bob") for proc in range(5)]


def test_expressions_are_kept_as_stored_and_only_requests_are_worked_out():
    ad = classad2.ClassAd(
        '[RequestMemory = 2 * MY.Base; Base = 8; Requirements = "a" == "b"; Gone = undefined; Bad = error; L = {1}]'
    )
    plain = to_plain(ad)
    assert (plain.get("requestmemory"), plain.stored("RequestMemory")) == (16, "2 * MY.Base")
    assert (plain.get("Requirements"), plain.stored("Requirements")) == (None, '"a" == "b"')
    assert [plain.get(name) for name in ("Gone", "Bad", "L")] == [None] * 3
    assert evaluate("RequestMemory", to_classad(plain)) == 16


@given(similar_ads())
def test_what_is_worked_out_for_a_family_of_ads_holds_for_each_of_them(ads):
    packed = PackedJobs(NO_SCHEDD, to_tables(ads), in_queue=False)
    jobs, names = packed.jobs, ["a", "Owner", "MemoryUsage"]

    def key(job):
        return tuple(map(job.ad.get, names))

    assert grouped_by(jobs, names, key) == grouped(jobs, key)
    assert [set(each) for each in values_in(jobs, *names)] == [set(each) for each in columns(jobs, *names)]
    assert present_in(jobs, *names) == [name for name in names if any(name in job.ad for job in jobs)]
    others = packed.only(lambda job: key(job) != key(jobs[0])).jobs
    assert [job.ad for job in others] == [job.ad for job in jobs if key(job) != key(jobs[0])]
    assert [job.ad for job in pickle.loads(pickle.dumps(jobs))] == [job.ad for job in jobs]
