"""What a rerun submits, as HTCondor's own parser reads it, and what it keeps away from."""

import classad2
import htcondor2
import pytest
from hypothesis import assume, example, given
from hypothesis import strategies as st

from rules.model import reruns
from rules.model.job import Ad, Job, JobId, Schedd
from rules.reruns import dags, outputs
from rules.reruns.description import descriptions, is_writable
from rules.reruns.fresh import as_submitted, what_only_the_owner_has
from tests.kit.bot import ROOT

PIECES = ["$", "$$", "ENV(HOME)", "(Process)", "(", ")", '"', "'", "\\", " ", "#", "é", "\t", "@=", "queue", ";"]


def job(job_id="1.0", status=4, **values):
    return Job(Schedd("pool", "schedd"), JobId.parse(job_id), Ad({"Owner": "alice", "JobStatus": status, **values}))


@example("$$(OpSys) $$ $ENV(HOME)")
@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_any_text_comes_out_of_a_description_as_it_went_in(text):
    assume(is_writable(job(Arguments=text).ad))
    [description] = descriptions([job(Arguments=text)])
    line = f"Value = {htcondor2.Submit(description.text).expand('MY.Arguments')}"
    assert classad2.parseOne(line, classad2.ParserType.Old)["Value"] == text


@pytest.mark.parametrize(
    "ad",
    [
        Ad({"Args": "a\ninclude command : id"}),
        Ad({"Args": "$(dollar)ENV(HOME)"}),
        Ad({"Args": "caf\ufffd"}),
        Ad({"Args": "$$ENV(HOME)"}),
        Ad({"a b": 1}),
        Ad({}, {"Rank": r'strcat("a\ninclude : x", "b")'}),
        Ad({}, {"Rank": r'strcat("a\\", "b")'}),
    ],
)
def test_what_a_description_cannot_say_is_refused(ad):
    assert not is_writable(ad)


def test_nothing_of_the_old_run_is_submitted_again():
    lines = (line for path in (ROOT / "tests/captures").glob("*/history.ad") for line in path.read_text().splitlines())
    kept = set(as_submitted(job(**{line.split()[0]: 1 for line in lines if line})).ad)
    assert kept == {
        *("Args", "Arguments", "Cmd", "Environment", "Err", "In", "Iwd", "Out", "UserLog", "Rank", "Requirements"),
        *("DiskUsage", "ExecutableSize", "ImageSize", "RequestCpus", "RequestDisk", "RequestMemory", "LpcPolicy"),
        *("FileSystemDomain", "JobLeaseDuration", "JobNotification", "JobPrio", "JobSubmitFile", "JobUniverse"),
        *("LeaveJobInQueue", "MaxHosts", "MinHosts", "ShouldTransferFiles", "StreamErr", "StreamOut", "x509userproxy"),
        *("TransferErr", "TransferExecutable", "TransferIn", "TransferInputSizeMB", "TransferOut", "TransferOutput"),
        *("WhenToTransferOutput", *reruns.ATTRIBUTES),
    }


def test_a_spooled_job_gets_its_owners_paths_back():
    spooled = job(Iwd="/spool/1/0", SUBMIT_Iwd="/home/alice", StageInStart=1)
    assert as_submitted(spooled).ad.text("Iwd") == "/home/alice"
    assert "spooled" in what_only_the_owner_has(spooled)


def test_the_try_that_counts():
    marker = {"RerunOfCluster": 1, "RerunOfProc": 0}
    failed, again = job(ExitCode=1), job("2.0", ExitCode=1, **marker)
    worked, queued = job("3.0", ExitCode=0, **marker), job("4.0", status=1, **marker)
    dropped = job("5.0", status=3, RemoveReason="via condor_rm (by user alice)", **marker)
    bobs = job("6.0", ExitCode=0, Owner="bob", **marker)
    assert reruns.latest_tries([failed, again, dropped, bobs]) == [again, bobs]
    assert reruns.latest_tries([failed, queued, again]) == [queued]
    assert reruns.latest_tries([failed, worked, queued]) == [worked]
    assert reruns.origin(as_submitted(again)) == failed.id


def test_work_that_was_submitted_again_by_hand_is_recognised():
    failed, by_hand = job("1.3", Args="c.root"), job("2.0", Args="c.root")
    assert outputs.twins([failed], [job("1.2", Args="b.root"), by_hand]) == {failed: by_hand}
    assert not outputs.twins([failed], [job("1.2", Args="c.root"), by_hand])


def test_a_rerun_writes_beside_the_results_of_others():
    values = {"Iwd": "/w", "Out": "log", "Err": "/dev/null", "TransferOutput": "out/sum.root,plots"}
    moved, renamed = outputs.beside(job("1.3", **values), outputs.written([job("1.2", **values)]))
    assert renamed == {"log": "log.rerun-1.3", "sum.root": "sum.rerun-1.3.root", "plots": "plots"}
    assert moved.ad.text("TransferOutputRemaps") == "sum.root=sum.rerun-1.3.root"


def test_a_dag_is_launched_as_before_but_never_forced():
    arguments = "-p 0 -f -l . -Dag it''''s' 'a.dag -MaxIdle 1000 -MaxJobs 5 -force -UseDagDir -DoRescueFrom 2"
    launch = dags.launch_of(Ad({"Arguments": arguments, "JobBatchName": "fits", "ClusterId": 7}))
    assert launch.command == (
        "condor_submit_dag -update_submit -maxjobs 5 -usedagdir -batch-name fits 'it'\"'\"'s a.dag'"
    )


def test_the_nodes_that_a_failure_blocks():
    graph = dags.graph_in("JOB a a.sub DIR x\nJob b {\n}\nPARENT a b CHILD c d\nparent d child e\nPARENT f CHILD g")
    assert graph.blocked_by(["a"]) == ["c", "d", "e"]
    assert graph.submit_files == {"a": "x/a.sub", "b": ""}
