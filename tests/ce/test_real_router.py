"""A real condor_job_router between two schedds, under the CE's hold policy."""

from pathlib import Path
from types import SimpleNamespace

import pytest

from handlers.ce.watch import watch_ces
from handlers.send.outbox import flush
from tests.kit.bot import condorbot_json
from tests.kit.waiting import wait_until
from tests.lab.pool import SCHEDD1, SCHEDD2

POOL_CONFIG = Path(__file__).with_name("router.config").read_text()


def submit(lab, route, more="", **options):
    """No slot meets the source job's Requirements, which is what misleads condor_q -better-analyze."""
    return lab.submit(f'+WantRoute = "{route}"\nrequirements = TARGET.Nope =?= true\n{more}', **options)


def copy_of(lab, job):
    return wait_until(lambda: lab.ad(job).get("RoutedToJobId"), f"{job} to be routed")


@pytest.fixture(scope="module")
def jobs(lab):
    for user in ("alice", "bob"):  # a schedd takes routed jobs only of users whom it knows
        lab.run("condor_rm", "-name", SCHEDD2, lab.submit("hold = true", user=user, schedd=SCHEDD2))
    jobs = SimpleNamespace(
        routed=submit(lab, "open"),
        finished=submit(lab, "open", script="exit 3"),
        copy_held=submit(lab, "open", "transfer_input_files = absent.dat"),
        fills_route=submit(lab, "small"),
        no_route=submit(lab, "nowhere"),
        no_route_held=submit(lab, "nowhere", "+Patience = 1"),
        targeted=submit(lab, "targeted"),
        refused=submit(lab, "refusing", user="bob"),
        refused_held=submit(lab, "refusing", user="bob"),
        ordinary=lab.submit("requirements = TARGET.Nope =?= true"),
    )
    copy_of(lab, jobs.fills_route)
    jobs.full, jobs.full_held = submit(lab, "small"), submit(lab, "small", "+Patience = 1")
    wait_until(lambda: lab.ad(jobs.refused_held).get("Managed") == "Schedd", "a failed submission")
    lab.run("condor_qedit", "-name", SCHEDD1, jobs.refused_held, "Patience", "-1")
    for job in (jobs.no_route_held, jobs.full_held, jobs.refused_held, jobs.copy_held):
        lab.wait_for(job, 5)
    for job in (jobs.routed, jobs.fills_route):
        lab.wait_for(job, 2)
    lab.wait_for(jobs.finished, 4)
    return jobs


@pytest.fixture
def bot(start_bot, lab, jobs):
    return start_bot(lab, pools={"ce": {"ce": {"logs": lab.folder / "log"}}}, staff_channel="slack:STAFF")


def rules(answer):
    return [(finding.cause, finding.rule) for finding in answer.reply.findings]


def test_a_routed_job_is_followed_to_its_copy(bot, lab, jobs):
    answer = bot.ask(f"why is {jobs.routed} not running")
    assert f"by Open to {SCHEDD2} as {copy_of(lab, jobs.routed)}, which is running" in answer.text
    assert answer.causes == []
    held = bot.ask(f"why {jobs.copy_held}")
    assert held.causes == ["input-missing"]
    assert [str(job.id) for job in held.reply.findings[0].jobs] == [copy_of(lab, jobs.copy_held)]


def test_the_three_causes_of_one_hold_are_told_apart_before_it_and_after(bot, lab, jobs):
    assert len({lab.ad(job)["HoldReason"] for job in (jobs.no_route_held, jobs.full_held, jobs.refused_held)}) == 1
    expected = {
        (jobs.no_route, jobs.no_route_held): ("ce-no-route", "ce-no-matching-route", 'Open needs WantRoute == "open"'),
        (jobs.full, jobs.full_held): ("ce-no-route", "ce-route-full", "Small is at MaxJobs = 1"),
        (jobs.refused, jobs.refused_held): ("ce-batch-submit-failed", "ce-route-refused", "SetEffectiveOwner(bob"),
    }
    for pair, (cause, rule, evidence) in expected.items():
        for job in pair:
            for_staff, for_user = bot.ask(f"why {job}", by="sam"), bot.ask(f"why {job}")
            assert rules(for_staff) == rules(for_user) == [(cause, rule)]
            assert evidence in for_staff.text
            assert evidence not in for_user.text
            assert "Nope" not in for_staff.text


def test_a_failing_destination_shows_without_the_log(start_bot, lab, jobs):
    answer = start_bot(lab).ask(f"why {jobs.refused}", by="sam")
    assert rules(answer) == [("ce-batch-submit-failed", "ce-route-failing")]
    assert "I could not check for failures" in answer.text


def test_target_means_nothing_in_the_transform_syntax(bot, lab, jobs):
    assert "RoutedToJobId" not in lab.ad(jobs.targeted)
    assert "In route Targeted, TARGET is undefined" in bot.ask(f"why {jobs.targeted}", by="sam").text


def test_the_classad_syntax_counts_exactly_where_this_router_uses_it(bot, lab):
    uses_it = 'Name = "Classic"' in (lab.folder / "log/JobRouterLog").read_text()
    first = submit(lab, "classic")
    if uses_it:
        copy_of(lab, first)
    answer = bot.ask(f"why {submit(lab, 'classic')}", by="sam")
    assert ("Classic is at MaxIdleJobs = 1" if uses_it else "matches none") in answer.text


def test_an_ordinary_job_beside_a_router_is_not_its_business(start_bot, lab, jobs):
    on_destination = lab.submit("requirements = TARGET.Nope =?= true", schedd=SCHEDD2)
    bot = start_bot(lab)
    for job in (jobs.ordinary, on_destination):
        assert bot.ask(f"why {job}").causes == ["job-requirements-unmatched"]


def test_routes_lists_use_against_limits_for_staff(bot):
    rows = [line.split() for line in bot.ask("routes", by="sam").text.splitlines()]
    assert ["Small", "1/1", "0/50", "full"] in rows
    assert ["Refusing", "0/100", "0/50", "failing"] in rows
    assert "staff only" in bot.ask("routes").text


def test_trace_goes_both_ways_and_into_history(bot, lab, jobs):
    for job, state in ((jobs.routed, "running"), (jobs.finished, "completed with exit code 3")):
        copy = copy_of(lab, job)
        forward, backward = (bot.ask(f"trace {each}").text for each in (job, copy))
        assert forward == backward
        assert f"Source job {job} on {SCHEDD1}: {state}.\nRouted job {copy} on {SCHEDD2}: {state}." in forward


def test_trace_falls_back_on_the_log(start_bot, lab, jobs):
    copy = copy_of(lab, jobs.finished)
    lab.wait_for(copy, 4, SCHEDD2)
    bot = start_bot(lab, history="0.001s", clock=lambda: 4e9, pools={"ce": {"ce": {"logs": lab.folder / "log"}}})
    assert f"{jobs.finished} was routed as {copy} by route Open" in bot.ask(f"trace {jobs.finished}", by="sam").text
    assert "I found no" in bot.ask(f"trace {jobs.finished}").text


def test_the_terminal_needs_no_configuration(lab, jobs):
    answer = condorbot_json("ask", f"why {jobs.refused_held}", env=lab.bot_env)
    assert [finding["rule"] for finding in answer["findings"]] == ["ce-route-refused"]
    assert f"condor_ce_release -name {SCHEDD1} {jobs.refused_held}" in answer["text"]


def test_a_stopped_router_is_named_and_staff_are_told_once(bot, lab, jobs):
    def told(words):
        watch_ces(bot.services)
        flush(bot.services)
        return [sent for sent in bot.chat.sent if words in sent.text]

    def listed():
        return "Job_Router" in lab.run("condor_status", "-any", "-af", "MyType")

    assert "All four daemons" in bot.ask("ce status").text
    wait_until(lambda: told("Route Refusing of the CE fails"), "the alert on the route")
    lab.run("condor_off", "-subsystem", "JOB_ROUTER")
    wait_until(lambda: not listed(), "the router to stop")
    status = bot.ask("ce status", by="sam")
    assert rules(status) == [("daemon-unreachable", "ce-job-router-down")]
    assert f"{lab.folder}/log/JobRouterLog" in status.text
    waiting = submit(lab, "open")
    answer = condorbot_json("ask", f"why {waiting}", env=lab.bot_env)
    assert [finding["rule"] for finding in answer["findings"]] == ["ce-router-stopped"]
    wait_until(lambda: told("job router of the CE is missing"), "the alert on the router")
    lab.run("condor_on", "-subsystem", "JOB_ROUTER")
    wait_until(lambda: told("job router of the CE is back"), "the all-clear")
    leads = [sent.text.splitlines()[0] for sent in bot.chat.sent]
    assert len(leads) == len(set(leads))
    assert len([lead for lead in leads if "Small" not in lead]) == 3, leads  # that route is full for a while
    assert not [lead for lead in leads if "no longer held" in lead]
