"""Pastes and uploads as their users meet them, in chat and in the terminal."""

from dataclasses import replace

import pytest

from handlers.core.ports.chat import ChatError
from handlers.core.request import Person, Upload
from handlers.diagnosis.pastes import explain
from handlers.lookup.uploads import LARGEST_FILE, read_files
from rules.engine.rulebook import load_rulebook
from rules.model.site import Site
from rules.paste.messages import findings_in
from rules.paste.report import all_clear, read_paste, text_findings
from rules.paste.submit_checks import submit_findings
from rules.paste.submit_file import read_submit_file
from tests.kit.bot import condorbot, condorbot_json
from tests.kit.recording import CAPTURES, captures, job, record

BOOK = load_rulebook()
MEMORY = "Error from slot1_2@node4: Job has gone over cgroup memory limit of 2048 megabytes."
SCENARIOS = {
    "allowed-duration": "runtime-exceeded",
    "arch-intel": "job-requirements-unmatched",
    "arch-is-lowercase": "job-requirements-unmatched",
    "arch-lowercase": None,
    "crlf-at-submit": "windows-line-endings",
    "input-missing": "input-missing",
    "lpc-remove-idle": "idle-too-long",
    "lpc-remove-memory": "memory-exceeded",
    "lpc-remove-runtime": "runtime-exceeded",
    "memory-startd-hold": "memory-exceeded",
    "missing-library": "missing-library",
    "no-shebang": "exec-format",
    "output-chmod": "permission-denied",
    "output-disk-full": "disk-full",
    "output-missing": "output-missing",
    "proxy-expired-at-submit": "proxy-expired",
    "proxy-missing": "proxy-missing",
    "pslot-full": "pool-busy",
    "request-memory-too-large": "job-requirements-unmatched",
    "signal": "job-crashed",
    "start-rejects": "slot-rejects-job",
}


def upload(content, name="job.txt"):
    content = content if isinstance(content, bytes) else content.encode()
    return Upload(name, len(content), lambda: content)


def log(*events):
    return "".join(
        f"{code:03} (040.000.000) 2026-03-14 09:26:0{at} {text}\n...\n" for at, (code, text) in enumerate(events)
    )


@pytest.fixture
def bot(start_bot, tmp_path):
    held = job("12.0", HoldReason=MEMORY, HoldReasonCode=34, RequestMemory=2048, MemoryUsage=2100)
    return start_bot(record(tmp_path / "pool", [held], slots=captures("arch-intel/slots.ad")))


def test_the_files_of_real_failures(start_bot):
    ctx = start_bot().services.context(Person("slack:alice"))

    def first_cause(scenario):
        files = read_files(
            ctx.services, "", [upload(each.read_bytes()) for each in sorted((CAPTURES / scenario).iterdir())]
        )
        return next((finding.cause for finding in explain(ctx, "", files, use_pool=False).findings), None)

    assert {scenario: first_cause(scenario) for scenario in SCENARIOS} == SCENARIOS


def test_questions_and_chatter_are_no_pastes(start_bot):
    ctx = start_bot().services.context(Person("slack:alice"))
    messages = [
        *("why is 12.0 held", "my job 12.0 ran out of memory?", "why are my jobs held", "has my proxy expired?"),
        *("what is the hold reason of 12.0", "is cvmfs not available today?", "12.0 out of memory", "12.0"),
        *("We moved to version 24.0.3 today.", "fit.cxx:3:10: fatal error: TH1.h: No such file or directory"),
        *(
            "The talk was held up by a segmentation fault in my demo",
            "KeyError: 'pt'",
            "Max retries exceeded with url: /files",
            "Disk encryption is due on more than 3 laptops",
            "the coffee machine is out of memory",
        ),
    ]
    assert [message for message in messages if explain(ctx, message)] == []


def test_another_systems_error_counts_only_beside_a_mark_of_batch_work():
    error = "kubelet: write /data/a: no space left on device"
    assert findings_in(BOOK, error) == []
    assert [finding.cause for finding in findings_in(BOOK, f"glidein_12: {error}")] == ["disk-full"]


@pytest.mark.parametrize(
    "text",
    [
        r"""{"error": "ERROR: Can't open \"/data/cuts.json\" with flags 00 (No such file or directory)"}""",
        """# ERROR: Can't open "/data/cuts.json" with\n# flags 00 (No such file or directory)""",
        "2026-03-14 09:26:53 - run - INFO - ERROR: Can't open /data/cuts.json with\n"
        "2026-03-14 09:26:53 - run - INFO - flags 00 (No such file or directory)",
    ],
)
def test_a_message_inside_a_string_a_comment_or_a_log(text):
    assert [finding.cause for finding in findings_in(BOOK, text)] == ["input-missing"]


def test_an_analysis_that_is_cut_short_is_a_guess():
    cut = "Run analysis summary. Of 50 machines,\n 30 are rejected by your job's requirements\n"
    assert [(each.cause, each.confidence) for each in text_findings(BOOK, read_paste([cut]))] == [
        ("pool-busy", "guess")
    ]


@pytest.mark.parametrize(
    ("text", "confidence"), [("Time limit exceeded", "guess"), ("Job exceeded time limit", "sure")]
)
def test_a_bare_notice_is_sure_only_if_it_speaks_of_a_job(text, confidence):
    assert [(each.cause, each.confidence) for each in findings_in(BOOK, text)] == [("runtime-exceeded", confidence)]


@pytest.mark.parametrize(
    "text",
    [
        *("Walltime limit is 48 hours", "Jobs that exceed their memory limit are held", "Stage out failed last night"),
        *("Job Running time in seconds: 4312", "Job runtime: 3h 12m", "Job used 1200 MB of memory"),
        *("Job is running on slot1@node3 with memory limit 2048 MB", "The job fair is held in room 12 for 2 hours"),
        *("what is hold code 34?", "I have a held job: how do I raise the time limit?", "Singularity", "memory usage"),
        *("Python 2 is being removed. The runtime will be 3.11.", "tip for periodic_remove: use it to cap the runtime"),
        *(
            "Maintenance on Tuesday. Details: https://status.lab.test/1",
            "This job ran longer than usual but finished OK",
        ),
    ],
)
def test_a_remark_on_a_limit_or_an_old_failure_is_no_report(text):
    assert findings_in(BOOK, text) == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("held (code 34/104)", "disk-exceeded"),
        ("TransferInputError (13), subcode 2", "input-missing"),
        ("held with hold code 46", "runtime-exceeded"),
        ("Job 12.0 going into Hold state (code 14,2): Cannot", "iwd-missing"),
        ('{"HoldReasonCode": 13, "HoldReasonSubCode": 2}', "input-missing"),
        ("NumHoldsByReason = [ MaxTransferOutputSizeExceeded = 1 ]", "transfer-too-large"),
    ],
)
def test_a_hold_code_by_number_or_name(text, cause):
    assert [finding.cause for finding in findings_in(BOOK, text)] == [cause]


@pytest.mark.parametrize(
    ("text", "confidence"),
    [
        ("How do I catch SIGSEGV in my program?", "guess"),
        ("If your job exceeded the requested memory it will be held", "guess"),
        ("why do I get `Segmentation fault (core dumped)` any idea?", "sure"),
    ],
)
def test_the_words_of_an_error_are_sure_only_where_they_are_quoted(text, confidence):
    assert [finding.confidence for finding in findings_in(BOOK, text)] == [confidence]


def test_the_daemons_of_a_ce():
    rows = ["Collector None CE", "Scheduler None ce.lab.test", "DaemonMaster None ce.lab.test", "Job_Router None r@ce"]
    whole, short = (
        read_paste(["\n".join(["$ condor_ce_status -any", "MyType  TargetType  Name", *listed])])
        for listed in (rows, rows[:3])
    )
    assert text_findings(BOOK, whole) == []
    assert "are all up" in all_clear(whole)[0]
    assert [each.summary for each in text_findings(BOOK, short)] == ["The CE's job router is missing from this list."]


def test_a_submit_error(bot, snapshot):
    answer = bot.ask(
        'Submitting job(s)\nERROR: Invalid log file: "/home/ana/my logs/7.log" (No such file or directory)'
    )
    assert answer.text == snapshot
    assert not answer.reply.tells_of_pool


def test_a_job_id_brings_in_the_live_job(bot):
    answer = bot.ask(f" 12.0   alice   3/14 09:26 {MEMORY}")
    [finding] = answer.reply.findings
    assert (finding.cause, finding.jobs[0].schedd.name) == ("memory-exceeded", "schedd1@lab")
    assert "2,100 MB" in answer.text
    assert answer.reply.tells_of_pool


def test_rows_that_were_cut_off_give_way_to_their_live_jobs(start_bot, tmp_path):
    lead = "Transfer input files failure at execution point slot1@node4 using protocol https. Details: "
    held = [job(f"1{n}.0", HoldReason=lead + end, HoldReasonCode=13) for n, end in enumerate(["HTTP 404", "timeout"])]
    rows = "".join(f" 1{n}.0   alice   3/14 09:26 {lead[:43]}\n" for n in range(2))
    assert sorted(start_bot(record(tmp_path / "two", held)).ask(rows).causes) == ["input-missing", "transfer-network"]


def test_the_paste_is_explained_when_its_job_is_gone(bot):
    answer = bot.ask(f"my job 99.0 is held:\n{MEMORY}")
    assert answer.causes == ["memory-exceeded"]
    assert "rests on the paste alone" in answer.text
    assert not answer.reply.tells_of_pool


def test_a_guest_gets_nothing_from_the_pool(bot):
    bot.chat.people["slack:guest"] = Person("slack:guest", member=False)
    answer = bot.ask(f" 12.0   alice   3/14 09:26 {MEMORY}", by="guest")
    assert answer.causes == ["memory-exceeded"]
    assert "schedd1" not in answer.text
    assert "2,100" not in answer.text


def test_event_logs_show_how_the_job_stands(bot):
    run, release = (1, "Job executing on host: <192.0.2.1:9618>"), (13, "Job was released.")
    hold = (12, f"Job was held.\n\t{MEMORY}\n\tCode 34 Subcode 102")
    done = (5, "Job terminated.\n\t(1) Normal termination (return value 0)")
    removed = (9, "Job was aborted.\n\tvia condor_rm (by user ana)")
    failed = (7, "Shadow exception!\n\tFailed to execute '/x/run.sh': (errno=8: 'Exec format error')")
    bare_hold = (12, "Job was held.\n\tReason unspecified\n\tCode 0 Subcode 0")
    lost, back = (22, "Job disconnected, attempting to reconnect"), (23, "Job reconnected to slot1@node4")
    assert bot.ask(log(run, hold, release, run, done)).causes == []
    assert bot.ask(log(run, lost, back)).causes == []
    assert bot.ask(log(run, hold, removed)).causes[0] == "memory-exceeded"
    assert bot.ask(log(run, failed, bare_hold)).causes == ["exec-format"]
    down, up = (26, "Detected Down Grid Resource"), (25, "Grid Resource Back Up")
    assert bot.ask(log(down)).causes == ["daemon-unreachable"]
    assert bot.ask(log(down, up)).causes == []
    assert bot.ask("see:\n" + log(run, hold)[30:-30]).causes == ["memory-exceeded"]


def test_a_log_of_tries_that_never_start_is_a_loop(bot):
    submitted, run = (0, "Job submitted from host: <192.0.2.1:9618>"), (1, "Job executing on host: <192.0.2.2:9618>")
    lost = (24, "Job reconnection failed\n\tJob not found at execution machine")
    assert bot.ask(log(submitted, lost, lost, lost)).causes == ["start-loop"]
    assert bot.ask((CAPTURES / "proxy-delegation-loop/job.log").read_text()).causes == ["start-loop"]
    assert bot.ask(log(submitted, *[run, lost] * 3)).causes == ["worker-disconnected"]


def test_a_logged_kill_at_the_memory_request_is_for_memory(bot):
    table = "\tPartitionable Resources : Usage Request Allocated\n\t   Memory (MB) : 2040 2048 2048"
    killed = (5, f"Job terminated.\n\t(0) Abnormal termination (signal 9)\n{table}")
    assert bot.ask(log(killed)).causes == ["memory-exceeded"]


def test_the_hold_reason_in_an_analysis_belongs_to_its_job(bot):
    [finding] = bot.ask(f"099.003:  Job is held.\n\nHold reason: {MEMORY}").reply.findings
    assert [str(each.id) for each in finding.jobs] == ["99.3"]


def test_a_submit_file_is_checked_and_never_run(bot, tmp_path, snapshot):
    witness = tmp_path / "ran"
    lines = [
        *("executable = run.sh", f"include command : touch {witness}", "arguments = $ENV(HOME)", "getenv = true"),
        *("request_memory = 900 GB", f"queue name from touch {witness} |"),
    ]
    answer = bot.ask("\n".join(lines))
    assert answer.causes == ["job-requirements-unmatched"]
    assert answer.text == snapshot
    assert not witness.exists()


def test_a_submit_file_against_the_sites_limits(start_bot):
    lines = (
        "executable = a\ngetenv = True\nrequest_disk = 80GB\n+MaxRuntime = 400000\nrequest_memroy = 2GB\nqueue\nlog = a"
    )
    answer = start_bot(site="lpc").ask(lines)
    assert {finding.rule.removeprefix("check-") for finding in answer.reply.findings} == {
        *("getenv-disabled", "disk", "time", "spelling", "after-queue"),
    }
    assert "could not check its requirements" in answer.text


def test_a_submit_file_against_the_largest_memory_request():
    def rules_for(request):
        file = read_submit_file(f"executable = a\nrequest_memory = {request}\nqueue")
        return [finding.rule for finding in submit_findings(replace(BOOK, site=Site(limits={"memory_mb": 8192})), file)]

    assert (rules_for("8GB"), rules_for("9GB")) == ([], ["check-memory"])


def test_files_that_are_not_read_are_named(bot):
    def unreachable():
        raise ChatError("file_not_found")

    huge = Upload("huge.log", LARGEST_FILE + 1, lambda: pytest.fail("it was downloaded"))
    answer = bot.ask("", uploads=(huge, upload(b"\x89PNG\r\n", "shot.png"), Upload("gone.err", 9, unreachable)))
    assert "huge.log: it is too large, over my limit of 20 MB" in answer.text
    assert "shot.png: it is a binary file" in answer.text
    assert "gone.err: I could not fetch it" in answer.text


def test_the_command_reads_ads_with_no_pool():
    folder = CAPTURES / "request-memory-too-large"
    [finding] = condorbot_json("explain", folder / "job.ad", folder / "slots.ad")["findings"]
    assert (finding["cause"], finding["count"]) == ("job-requirements-unmatched", 1)


def test_the_command_reads_standard_input_and_repeats_no_secret():
    secret = "eyJ" + "hbGciOiJub25lIn0.eyJzdWIiOiJhbmEifQ.c2lnbmF0dXJl"
    result = condorbot("explain", "--json", "-", input=f"SCITOKENS:2:Failed to deserialize scitoken {secret}")
    assert '"cause": "token-problem"' in result.stdout
    assert secret[:20] not in result.stdout + result.stderr


def test_the_command_refuses_a_binary_file(tmp_path):
    (tmp_path / "core").write_bytes(b"\x7fELF\2\1")
    result = condorbot("explain", tmp_path / "core")
    assert (result.returncode, "core: it is a binary file" in result.stderr) == (1, True)


def test_a_sites_own_rule_speaks_of_another_system_too(tmp_path):
    rule = "{id: db, cause: daemon-unreachable, title: no database, when: {text: too many clients}, summary: Wait.}"
    (tmp_path / "own.yaml").write_text(rule)
    book = load_rulebook(folders=[tmp_path])
    assert [each.rule for each in findings_in(book, "postgres: FATAL: too many clients")] == ["db"]
    assert findings_in(book, "postgres: No space left on device") == []


@pytest.mark.parametrize(
    ("lines", "says"),
    [
        ("request_memory = 2 GiB", "cannot read request_memory"),
        ("request_disk = 2,000", "cannot read request_disk"),
        ("+Project = “fit”", "curly quotes"),
        ("should_transfer_files = NO\ntransfer_input_files = a", "but should_transfer_files = no"),
        ("request_memory = 64GB\nqueue\nrequest_memory = 1GB", "Not checked: the requests at earlier queue"),
        ('request_memory = 2.GB\n# +A = “x”\n+B = "the “big” fit"', "I found no mistake"),
        ("request_memory = 2 * Base\nrequest_disk = 1.5 G", "I found no mistake"),
    ],
)
def test_values_that_htcondor_refuses_in_a_submit_file(bot, lines, says):
    assert says in bot.ask(f"executable = fit.sh\nlog = a.log\n{lines}\nqueue").text
