import pytest

from bot.chat.messages import words_of
from handlers.core.change_request import ChangeRequest, Order
from handlers.core.ports.pool import Selection
from handlers.diagnosis.held import diagnose_removed
from handlers.present import screen
from rules.engine.case import Case
from rules.engine.grouping import group_holds
from rules.engine.rulebook import load_rulebook
from rules.model.finding import Change
from rules.model.job import NO_SCHEDD, Ad, Job, JobId, Status
from tests.alerts.world import lpc_policy
from tests.kit.phone import ONE_JOB, ONE_SCREEN, assert_fits
from tests.kit.recording import CAPTURES, NOW, capture, job, record

CAUSES = {
    "allowed-duration/job.ad": "runtime-exceeded",
    "bad-interpreter/job.ad": "command-not-found",
    "crlf/job.ad": "windows-line-endings",
    "dag/node-held.ad": "input-missing",
    "input-missing-at-submit/job.ad": "input-missing",
    "input-missing/job.ad": "input-missing",
    "late-materialization/job.ad": "input-missing",
    "memory-startd-hold/job.ad": "memory-exceeded",
    "memory-system-hold/job.ad": "memory-exceeded",
    "no-shebang/job.ad": "exec-format",
    "on-exit-hold/job.ad": "exit-policy",
    "output-chmod/job.ad": "permission-denied",
    "output-disk-full/job.ad": "disk-full",
    "output-missing-after-crash/job.ad": "job-crashed",
    "output-missing/job.ad": "output-missing",
    "output-unwritable/job.ad": "permission-denied",
    "proxy-expires-idle/job-after-renew-and-release.ad": "proxy-expired",
    "proxy-expires-idle/job.ad": "proxy-expired",
    "proxy-missing/job.ad": "proxy-missing",
}
LPC = (
    "(JobUniverse == 5 && JobStatus == 2 && ((time() - EnteredCurrentStatus) > 86400*2)) || (JobRunCount > 10)"
    " || (JobStatus == 5 && (time() - EnteredCurrentStatus) > 86400*7) || (DiskUsage > 40000000)"
    " || (ResidentSetSize > (RequestMemory * 1000) || (JobStatus == 1 && (time() - EnteredCurrentStatus) > 86400*30))"
)
SPOOLING = 16  # which ends by itself
READABLE = {"pools": [{"readable_paths": ["/home"]}]}


def test_the_answer_for_every_kind_of_hold_fits_a_glance_and_keeps_its_deadline(tmp_path, start_bot):
    holds = [
        first for rule in load_rulebook().rules for first in [each for each in rule.examples.match if each.code][:1]
    ]
    queue = [
        job(
            f"{76596500 + n}.0",
            HoldReason=each.text,
            HoldReasonCode=each.code,
            HoldReasonSubCode=each.subcode or 0,
            JobBatchName="ttbar_skim_2026_v3",
        )
        for n, each in enumerate(holds)
    ]
    bot = start_bot(record(tmp_path, queue, config={"SYSTEM_PERIODIC_REMOVE": lpc_policy()}))
    for n in range(len(queue)):
        message = bot.ask(f"why is {76596500 + n}.0 held").all[0].message
        assert_fits(message, ONE_JOB)
        assert "The site removes it" in " ".join(part.text for part in words_of(message)) or holds[n].code == SPOOLING
    assert len(queue) > 50


def test_summaries_of_many_untidy_batches_fit_a_screen(tmp_path, start_bot):
    reasons = {21: "memory usage exceeded request_memory", 3: "validation of sample ttbar failed", 1: "via condor_hold"}
    kinds = [
        {"status": 1},
        {"status": 2},
        *({"HoldReasonCode": code, "HoldReason": why} for code, why in reasons.items()),
    ]
    queue = [
        job(f"{76596500 + cluster}.{proc}", JobBatchName=f"ttbar_skim_v{cluster}", RequestMemory=2048, **kind)
        for cluster in range(12)
        for proc, kind in enumerate(kinds)
    ]
    bot = start_bot(record(tmp_path, queue, config={"SYSTEM_PERIODIC_REMOVE": lpc_policy()}))
    for question in ("status", "why are my jobs held", "overview"):
        assert screen.height((answer := bot.ask(question)).all[0].message) <= screen.SCREEN
    assert "in 12 batches" in answer.text
    assert bot.press(answer.button("Show more")).text.count("ttbar_skim_v") == 8
    assert any(reasons[3] in part.text for part in words_of(bot.ask("why 76596500.3").all[0].message))


def test_what_a_tall_answer_spares_is_under_details(tmp_path, start_bot):
    token = f"eyJhbGciOiJIUzI1NiJ9.eyJzdWIi{'OiJhbGlj' * 12}.c2lnbmVkLWJ5LXRoZS1sYWI"
    reason = f"Error from slot1@node7: The audit refused {token}. " + "Call us. ".center(300, "-")
    queue = [
        capture("proxy-expires-idle/job.ad", ClusterId=1, ProcId=0),
        job("2.0", HoldReason=reason, HoldReasonCode=26),
    ]
    bot = start_bot(record(tmp_path, queue))
    for job_id, gist, whole in (
        ("1.0", "Details has the commands", "voms-proxy-init"),
        ("2.0", "The audit refused", "Call us"),
    ):
        answer = bot.ask(f"why {job_id}")
        at_once, in_detail = (
            " ".join(part.text for part in words_of(each.all[0].message))
            for each in (answer, bot.press(answer.button("Details")))
        )
        assert (gist in at_once, whole in at_once, whole in in_detail) == (True, False, True)
        assert token[:12] not in repr(answer.all[0].message.all_parts)


def test_every_captured_hold_gets_its_cause(tmp_path, start_bot, snapshot):
    held = {
        str(path.relative_to(CAPTURES)) for path in CAPTURES.glob("*/*.ad") if "\nJobStatus = 5" in path.read_text()
    }
    assert held == set(CAUSES)
    bot = start_bot(record(tmp_path, [capture(name, ClusterId=n, ProcId=0) for n, name in enumerate(CAUSES, 1)]))
    answers = {name: bot.ask(f"why is {n}.0 held") for n, name in enumerate(CAUSES, 1)}
    findings = {name: answer.reply.findings[0] for name, answer in answers.items()}
    for answer in answers.values():
        assert_fits(answer.all[0].message, ONE_JOB)
    for question in ("why are my jobs held", "status"):
        assert_fits(bot.ask(question).all[0].message, ONE_SCREEN)
    assert {name: finding.cause for name, finding in findings.items()} == CAUSES
    assert {
        name: [each.summary, each.check, *each.advice, *(line for fix in each.fixes for line in fix.commands)]
        for name, each in findings.items()
    } == snapshot


@pytest.mark.parametrize(
    ("attributes", "cause", "words"),
    [
        ({"LastJobStatus": 2, "JobCurrentStartDate": NOW - 190_000}, "runtime-exceeded", "limit is 2 d"),
        ({"LastJobStatus": 1, "JobRunCount": 11}, "too-many-restarts", "11 times, and the limit is 10"),
        ({"LastJobStatus": 5, "QDate": NOW - 9 * 86400}, "held-too-long", "limit is 7 d"),
        ({"LastJobStatus": 1, "DiskUsage": 50_000_000}, "disk-exceeded", "47.7 GB, and the limit is 38.1 GB"),
        ({"LastJobStatus": 1, "ResidentSetSize": 2_500_000, "MemoryUsage": 2442}, "memory-exceeded", "2,442 MB"),
        ({"LastJobStatus": 1, "QDate": NOW - 31 * 86400}, "idle-too-long", "limit is 30 d"),
    ],
)
def test_each_clause_of_the_lpc_policy_is_told_apart(tmp_path, start_bot, attributes, cause, words):
    reason = f"The system macro SYSTEM_PERIODIC_REMOVE expression '{LPC}' evaluated to TRUE"
    removed = job("1.0", 3, **{"RemoveReason": reason, "RequestMemory": 2100, "QDate": NOW - 200_000} | attributes)
    services = start_bot(record(tmp_path, history=[removed]), site="lpc").services
    gone = services.pool.history(Selection(clusters=[1]), since=0, limit=1).jobs
    [finding] = diagnose_removed(services.own_context(), gone)
    assert (finding.cause, finding.confidence) == (cause, "sure")
    assert words in finding.summary
    assert not any(fix.change for fix in finding.fixes)


@pytest.mark.parametrize("topic", ["held", "idle", "runtime"])
def test_the_clause_is_found_in_captured_removals(tmp_path, start_bot, topic):
    shortened = LPC.replace("86400*2", "40").replace("86400*7", "60").replace("86400*30", "70")
    folder = record(
        tmp_path, history=[capture(f"lpc-remove-{topic}/history.ad")], config={"SYSTEM_PERIODIC_REMOVE": shortened}
    )
    pool = start_bot(folder).services.pool
    gone = pool.history(Selection(statuses=[Status.REMOVED]), since=0, limit=1).jobs
    assert [clause.topic for clause in pool.fired_clauses(gone).values()] == [topic]


@pytest.mark.parametrize(
    ("name", "path", "content", "private", "public"),
    [
        ("bad-interpreter", "run.sh", "#!/bin/tcsh-nope\r\n", "windows-line-endings", "command-not-found"),
        ("bad-interpreter", "run.sh", "#!/bin/tcsh-nope\n", "command-not-found", "command-not-found"),
        ("output-missing-after-crash", "job.err", "run.sh: 2: root: not found\n", "command-not-found", "job-crashed"),
        ("on-exit-hold", "job.err", "ModuleNotFoundError: No module named 'numpy'\n", "python-import", "exit-policy"),
    ],
)
def test_the_jobs_files_tell_its_owner_more(tmp_path, start_bot, name, path, content, private, public):
    files = {f"/home/alice/{name}/{path}": content}
    bot = start_bot(record(tmp_path, [capture(f"{name}/job.ad", ClusterId=1)], files=files), **READABLE)

    def told(person):
        return [(each.cause, each.owner_only) for each in bot.ask("why is 1.0 held", by=person).reply.findings]

    assert told("alice") == [(private, True), (public, False)]
    assert told("bob") == [(public, False)]


def grouped(*ads):
    book = load_rulebook()
    jobs = [Job(NO_SCHEDD, JobId(1, proc), Ad(ad)) for proc, ad in enumerate(ads)]
    return [book.explain(Case.of_hold(group[0]), group) for group in group_holds(book, jobs, {})]


def missing(path, verb="reading from", **attributes):
    return {"HoldReason": f"{verb} file {path}: (errno 2) No such file", "HoldReasonCode": 13, **attributes}


def test_names_that_differ_by_a_digit_can_be_different_causes():
    findings = grouped(*(missing(f"/h/file{n}", x509userproxy="/h/file2") for n in range(4)))
    assert [(each.cause, len(each.jobs)) for each in findings] == [("input-missing", 3), ("proxy-missing", 1)]


def test_very_many_jobs_are_sorted_as_a_few_are():
    ads = [missing(f"/h/file{n}", x509userproxy="/h/file2") for n in range(1200)]
    ads += [
        {"HoldReason": f"Error from slot1_{n}@wn{n}: Job raised a signal {9 if n % 4 else 11}", "HoldReasonCode": 3}
        for n in range(400)
    ]
    assert [len(each.jobs) for each in grouped(*ads)] == [1199, 300, 100, 1]


def test_very_many_jobs_with_one_reason_are_told_apart_by_what_rules_test():
    reason = "Transfer output files failure at execution point slot1@wn: reading from file /srv/out: (errno 2) No such"
    ads = [{"HoldReason": reason, "HoldReasonCode": 12, "EXITCODE": n % 3} for n in range(1200)]
    findings = grouped(*ads, {"HoldReason": 7}, {"HoldReason": reason, "HoldReasonCode": 12, "ExitCode": 1})
    assert [(each.cause, len(each.jobs)) for each in findings] == [
        ("job-crashed", 801),
        ("output-missing", 400),
        ("unknown", 1),
    ]
    assert [job.id.proc for job in findings[0].jobs[:3]] == [1, 2, 4]


def test_a_fix_button_names_its_jobs_whether_they_were_stored_as_a_list_or_as_text():
    wanted = ChangeRequest([Order([("default", "schedd1", [(7, 0, 3), (9, 2, 2)])], Change(then="release"))])
    listed = {"orders": [{"where": [["default", "schedd1", [[7, 0, 3], [9, 2, 2]]]], "change": {"then": "release"}}]}
    assert ChangeRequest.read(wanted.as_data()) == ChangeRequest.read(listed) == wanted


def test_reasons_that_only_a_catch_all_knows_are_kept_apart():
    reasons = ["no project", "no project", "banned"]
    assert [len(each.jobs) for each in grouped(*({"HoldReason": text, "HoldReasonCode": 26} for text in reasons))] == [
        2,
        1,
    ]


def test_a_fix_suits_all_the_jobs_of_its_group():
    [folders] = grouped(*(missing(f"/h/run{n}/out", "writing to") for n in (1, 2, 1)))
    assert folders.fixes[0].commands == ("mkdir -p /h/run1 /h/run2",)
    [memory] = grouped(*({"HoldReasonCode": 34, "HoldReasonSubCode": 102, "RequestMemory": mb} for mb in (900, 4000)))
    assert memory.fixes[0].change.values == {"RequestMemory": 5120}
    plain, spooled = grouped(missing("/h/a"), missing("/h/a", SUBMIT_Iwd="/h"))
    assert (len(plain.fixes), len(spooled.fixes)) == (1, 0)
