"""Answers on recorded pools, for what is slow or impossible to provoke."""

from datetime import UTC, datetime

import pytest

from handlers.core.ports.pool import StarterUnreachable
from rules.model.job import JobKey
from rules.policy.deadlines import Sample
from tests.kit.recording import NOW, Expr, ad, capture, job, record

READABLE = [{"readable_paths": ["/home"]}]
USUAL = {"Requirements": Expr("TARGET.Memory >= RequestMemory"), "RequestMemory": 2048, "RequestCpus": 1}
POLICY = {"SYSTEM_PERIODIC_REMOVE": "(JobStatus == 2 || JobStatus == 5) && time() - EnteredCurrentStatus > 86400 * 2"}
RUNNING = {"JobCurrentStartDate": NOW - 36_000, "RemoteHost": "slot1_4@node7", "NumJobStarts": 1, "RequestCpus": 1}


def slot(number, **attributes):
    usual = {"MyType": "Machine", "Name": f"slot1@n{number}", "Machine": f"n{number}", "State": "Unclaimed"}
    return ad(**usual | {"Memory": 4096, "Requirements": True} | attributes)


def user(name, priority, idle, **more):
    account = ad(MyType="Accounting", Name=f"{name}@lab.test", Priority=priority, **more)
    return f"{account}\n\n{ad(MyType='Submitter', Name=f'{name}@lab.test', IdleJobs=idle)}"


def memory_log(job_id, figures):
    def header(kind, step):
        return f"{kind} ({job_id}.000) {datetime.fromtimestamp(NOW - 36_000 + 300 * step, UTC):%Y-%m-%d %H:%M:%S}"

    updates = (
        f"{header('006', step)} Image size of job updated: 1\n\t{figure}  -  MemoryUsage of job (MB)\n...\n"
        for step, figure in enumerate(figures)
    )
    return f"{header('001', 0)} Job executing on host: <10.0.0.7:9618>\n...\n{''.join(updates)}"


@pytest.fixture
def pool(start_bot, tmp_path):
    def start(queue=(), history=(), *, slots=(), files=None, config=None, **settings):
        folder = record(tmp_path / "pool", queue, history, slots=slots, files=files, config=config)
        return start_bot(folder, **{"pools": READABLE, "workers": 1} | settings)

    return start


def test_an_empty_collector_is_not_nothing_matches(pool):
    answer = pool([job("1.0", 1, **USUAL)]).ask("why 1.0")
    assert answer.causes == ["unknown"]
    assert "could not check it against the machines: the collector lists no machines" in answer.text


def test_a_new_job_has_no_finding_and_an_overdue_one_is_not_called_fine(pool):
    bot = pool([job("1.0", 1, EnteredCurrentStatus=NOW - 20, **USUAL), job("2.0", 1, **USUAL)], slots=[slot(1)])
    new = bot.ask("why is 1.0 idle")
    assert (new.causes, "not yet considered" in new.text) == ([], True)
    assert bot.ask("why is 2.0 idle").causes == ["unknown"]


def test_a_waiting_job_is_told_who_is_ahead(pool, snapshot):
    users = [user("alice", 9000, 1), user("bob", 500, 300), user("carol", 700, 0), user("dave", 20_000, 9)]
    bot = pool([job("1.0", 1, **USUAL)], slots=[slot(1, State="Claimed"), slot(2, Memory=1500), *users])
    assert bot.ask("why 1.0").text == snapshot
    assert bot.ask("what is my priority?").text == snapshot


def test_a_ceiling_is_the_users_own_limit(pool):
    capped = user("alice", 500, 1, Ceiling=10, WeightedResourcesUsed=10)
    assert pool([job("1.0", 1, **USUAL)], slots=[slot(1), capped]).ask("why 1.0").causes == ["submitter-limit"]


def test_slots_that_are_not_for_these_users_do_not_count(pool):
    slots = [slot(1, Memory=1024, ForUsers=True), slot(2, Memory=64_000)]
    bot = pool([job("1.0", 1, **USUAL)], slots=slots, pools=[{"slot_constraint": "ForUsers"}])
    assert "the largest machine has 1,024 MB" in bot.ask("why 1.0").text


def test_in_a_glidein_pool_no_slot_now_is_not_never(pool):
    text = pool([job("1.0", 1, **USUAL)], slots=[slot(1, Memory=1024)], site="jlab").ask("why 1.0").text
    assert "may still arrive" in text
    assert "cannot run" not in text


def test_closed_machines_are_not_the_jobs_fault(pool):
    closed = slot(1, Requirements=Expr("START"), Start=Expr("NodeIsHealthy =?= true"), NodeIsHealthy=False)
    [finding] = pool([job("1.0", 1, **USUAL)], slots=[closed]).ask("why 1.0").reply.findings
    assert (finding.rule, finding.fixes) == ("idle-machines-closed", ())


def test_no_request_is_suggested_below_what_the_job_has_used(pool):
    bot = pool([job("1.0", 1, MemoryUsage=1900, **USUAL)], slots=[slot(1, Memory=1024)])
    assert bot.ask("why 1.0").reply.findings[0].fixes == ()


def test_a_hostile_expression_costs_only_its_own_answer(pool):
    doubling = {f"A{n}": Expr(f"A{n + 1} + A{n + 1}") for n in range(40)}
    queue = [job("1.0", 1, **USUAL | doubling | {"Requirements": Expr("A0 > 1")}), job("2.0", 1, **USUAL)]
    bot = pool(queue, slots=[slot(1, Memory=1024)])
    assert "too costly" in bot.ask("why 1.0").text
    assert bot.ask("why 2.0").causes == ["job-requirements-unmatched"]


def test_many_jobs_with_two_causes_are_two_findings(pool, snapshot):
    large = [
        job(f"{cluster}.{proc}", 1, **USUAL | {"RequestMemory": 9000 + cluster})
        for cluster in (1, 2)
        for proc in range(150)
    ]
    waiting = [job(f"3.{proc}", 1, **USUAL) for proc in range(40)]
    answer = pool([*large, *waiting], slots=[slot(1, State="Claimed")]).ask("why aren't my jobs running?")
    assert [len(finding.jobs) for finding in answer.reply.findings] == [300, 40]
    assert answer.text == snapshot


def test_the_errno_of_a_start_loop_comes_from_the_shadow_log(pool):
    line = "12/25/26 11:00:00 (1.0) (3310): Failed to write to file /home/alice/out: (errno 122) Disk quota exceeded\n"
    looping = job("1.0", 1, NumShadowStarts=9, NumJobStarts=0, **USUAL)
    bot = pool(
        [looping], slots=[slot(1)], config={"SHADOW_LOG": "/home/log/ShadowLog"}, files={"/home/log/ShadowLog": line}
    )
    assert bot.ask("why 1.0").causes == ["quota-exceeded", "start-loop"]
    assert bot.ask("why 1.0", by="bob").causes == ["start-loop"]


def test_a_held_job_that_was_still_growing_is_offered_no_small_raise(pool, snapshot):
    held = capture(
        "memory-startd-hold/job.ad", RequestMemory=2311, MemoryProvisioned=2432, ResidentSetSize_RAW=2440 * 1024
    )
    files = {"/home/alice/memory-startd-hold/job.log": memory_log("057.000", range(640, 2441, 60))}
    bot = pool([held], files=files)
    assert "Raise" not in bot.ask("status").text
    answer = bot.ask("why is 57.0 held")
    assert answer.causes == ["memory-growing", "memory-exceeded"]
    assert not any("RequestMemory" in fix.change.values for each in answer.reply.findings for fix in each.fixes)
    assert answer.text == snapshot


@pytest.mark.parametrize(("site", "offers_ssh"), [("generic", True), ("lpc", False)])
def test_growth_shows_in_the_bots_own_samples(pool, site, offers_ssh):
    bot = pool([job("1.0", 2, RequestMemory=8000, MemoryUsage=7000, **RUNNING)], site=site)
    for step in range(10):
        bot.services.store.samples.record(
            {JobKey("default", "schedd1@lab", 1, 0): Sample(NOW - 36_000 + 3600 * step, 700 * (step + 1), None)}
        )
    answer = bot.ask("why 1.0", by="bob")
    assert "about 700 MB an hour" in answer.reply.findings[0].summary
    assert ("condor_ssh_to_job" in answer.text) is offers_ssh
    assert ("condor_ssh_to_job" in bot.ask("debug 1.0").text) is offers_ssh


def test_a_running_job_with_level_memory(pool, snapshot):
    usage = {
        "RequestMemory": 4000,
        "MemoryUsage": 2000,
        "RequestDisk": 2**22,
        "DiskUsage": 2**20,
        "RemoteUserCpu": 34_000,
    }
    running = job("1.0", 2, UserLog="job.log", VacateReason="Preempted", **RUNNING | usage | {"NumJobStarts": 2})
    running = ad(running, EnteredCurrentStatus=RUNNING["JobCurrentStartDate"])
    files = {"/home/alice/job.log": memory_log("001.000", [200, 900, 1500, 1900, 1990, 2000])}
    answer = pool([running], files=files, config=POLICY).ask("why is 1.0 held")
    assert (answer.causes, answer.text) == ([], snapshot)


def test_exit_codes_without_stderr(pool):
    causes = {
        126: "permission-denied",
        127: "command-not-found",
        137: "job-crashed",
        139: "job-crashed",
        3: "job-failed",
    }
    killed = job("9.0", 4, ExitCode=137, MemoryUsage=1990, RequestMemory=2000)
    bot = pool(history=[killed, *(job(f"{code}.0", 4, ExitCode=code) for code in causes)])
    assert {code: bot.ask(f"why {code}.0").causes[0] for code in causes} == causes
    assert bot.ask("why 9.0").causes == ["memory-exceeded"]
    assert len(bot.ask("why did my jobs fail?").causes) == 6


def test_a_job_that_finished_well_is_told_what_to_request(pool):
    text = pool(history=[job("1.0", 4, ExitCode=0, MemoryUsage=900, RequestMemory=16_000)]).ask("why 1.0").text
    assert "request_memory = 1152" in text


def test_stderr_never_reaches_a_channel_or_another_user(pool):
    files = {"/home/alice/job.err": "my private words\n"}
    bot = pool(history=[job("1.0", 4, ExitCode=3, Err="job.err", Args="--key hush", Mine="hush")], files=files)
    answer = bot.ask("why 1.0", via="mention")
    assert "private words" in answer.private[0].text
    assert "exit code 3" in answer.public[0].text
    assert "private words" not in answer.public[0].text
    assert "hush" in bot.ask("show 1.0 args").text
    for question in ("why 1.0", "details 1.0", "tail 1.0 stderr", "log 1.0", "debug 1.0", "show 1.0", "show 1.0 all"):
        for seen in (bot.ask(question, by="bob").text, bot.ask(question, via="mention").public[0].text):
            assert "hush" not in seen, question
            assert "private words" not in seen, question


def test_show_gives_expressions_as_stored_and_details_the_counts(pool):
    bot = pool([job("1.0", 1, **USUAL)], slots=[slot(1, Memory=1024)])
    assert "Requirements = TARGET.Memory >= RequestMemory" in bot.ask("show 1.0 requirements").text
    assert "The nearest is RequestMemory" in bot.ask("show 1.0 request_memory").text
    assert "if empty" in bot.press(bot.ask("why 1.0").button("Details")).text


def test_tail_says_by_state_why_there_is_nothing(pool, snapshot):
    queue = [job("1.0", 1), job("2.0", 5, NumJobStarts=1, Out="out"), job("3.0", 2, Out="out", **RUNNING)]
    bot = pool(queue)
    assert "\n\n".join(bot.ask(f"tail {cluster}.0").text for cluster in (1, 2, 3)) == snapshot


def test_an_unreachable_starter_is_not_called_lost_output(pool, monkeypatch):
    def unreachable(job, **options):
        raise StarterUnreachable("Failed to peek at file from starter: Failed to connect to starter")

    bot = pool([job("1.0", 2, **RUNNING)])
    monkeypatch.setattr(bot.services.inspector, "tail", unreachable)
    answer = bot.ask("tail 1.0")
    assert (answer.causes, "stays on the worker until it exits" in answer.text) == (["starter-unreachable"], True)


def test_a_removal_is_dated_by_when_the_job_left(pool):
    removed = job("1.0", 3, RemoveReason="via condor_rm (by user alice)", JobFinishedHookDone=NOW - 300)
    assert "Removed 5 min ago" in pool(history=[removed]).ask("why 1").text


def test_status(pool, snapshot):
    held = {"HoldReason": "memory usage exceeded request_memory", "HoldReasonCode": 21, "HoldReasonSubCode": 102}
    queue = [
        *(job(f"7.{proc}", 2, JobBatchName="skim") for proc in range(5)),
        *(job(f"7.{proc}", 5, JobBatchName="skim", **held) for proc in range(5, 9)),
        job("8.0", 1),
        job("9.0", 5, ChatLink="CODE"),
        job("10.0", 2, owner="bob"),
    ]
    bot = pool(queue, config=POLICY)
    assert bot.ask("status").text == bot.ask("how are my jobs doing?").text == snapshot
    assert bot.ask("why are my jobs held", by="bob").text.startswith("10.0 is not held: it is running.")


def test_sites_are_counted_against_an_attribute(pool, snapshot):
    slots = [slot(n, GLIDEIN_Site="MIT", HAS_CVMFS_jlab_org=True) for n in range(3)] + [slot(9, GLIDEIN_Site="SU-ITS")]
    assert pool(slots=slots).ask("sites with HAS_CVMFS_*").text == snapshot


def test_a_factory_with_no_job_yet_is_found(pool):
    factory = ad(job("4.0", 1), ProcId=None, TotalSubmitProcs=50, JobMaterializeNextProcId=0, JobMaterializePaused=1)
    assert (
        "50 of the 50 jobs of cluster 4 are not materialized yet. Its factory is paused."
        in pool([factory]).ask("why 4").text
    )
