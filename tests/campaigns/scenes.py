"""A campaign at a site that removes jobs, part of the way through."""

from tests.alerts.world import LPC, lpc_policy
from tests.kit.recording import NOW, Expr, job, record

START = NOW - 10 * 3600
OVER_MEMORY = f"The system macro SYSTEM_PERIODIC_REMOVE expression '{lpc_policy()}' evaluated to TRUE"
XROOTD = "Error in <TNetXNGFile::Open>: [ERROR] Server responded with an error: [3011] No such file or directory\n"


def ran(job_id, seconds=1320, *, ago=600, status=4, cpu=0.95, **attributes):
    times = {"JobCurrentStartDate": NOW - ago - seconds, "EnteredCurrentStatus": NOW - ago, "QDate": START}
    ended = {"ExitCode": 0, "ExitBySignal": False} if status == 4 else {}
    usual = {
        "RemoteUserCpu": cpu * seconds,
        "NumJobStarts": 1,
        "Cmd": "/home/alice/skim.sh",
        "LastRemoteHost": "slot1@node1",
    }
    return job(job_id, status, **times | ended | usual | attributes)


def running(job_id, seconds, **attributes):
    return ran(job_id, seconds, ago=0, status=2, EnteredCurrentStatus=NOW - seconds, **attributes)


def skim(folder, more_queued=(), more_history=()):
    """300 jobs: 179 done, 10 out of memory, 8 without their input, 3 crashed on one machine, 2 hung."""

    def own(proc, rss=900):
        return {
            "JobBatchName": "ttbar_skim_v3",
            "TotalSubmitProcs": 300,
            "RequestMemory": 2100,
            "RequestCpus": 4,
            "ResidentSetSize_RAW": rss * 1024,
            "ResidentSetSize": rss * 1024,
            "Err": f"{proc}.err",
            "RequestDisk": 10 * 1024**2,
            "DiskUsage": 400_000,
            "TransferOutput": "skim.root",
            "TransferOutputRemaps": f"skim.root=out/skim_{proc}.root",
            "Requirements": Expr("true"),
        }

    history = [ran(f"8801.{n}", 1100 + 3 * n, ago=(179 - n) * 70, **own(n)) for n in range(179)]
    history += [
        ran(f"8801.{n}", status=3, RemoveReason=OVER_MEMORY, LastJobStatus=2, **own(n, 2460)) for n in range(179, 189)
    ]
    history += [ran(f"8801.{n}", 30, ExitCode=84, **own(n)) for n in range(189, 197)]
    history += [ran(f"8801.{n}", 30, ExitCode=139, LastRemoteHost="slot1@node17", **own(n)) for n in range(197, 200)]
    factory = {"JobMaterializeNextProcId": 250}
    queue = [running(f"8801.{n}", 9 * 3600, cpu=0.002, **own(n), **factory) for n in (200, 201)]
    queue += [running(f"8801.{n}", 60 * (n - 201), **own(n), **factory) for n in range(202, 221)]
    queue += [job(f"8801.{n}", 1, QDate=START, Cmd="/home/alice/skim.sh", **own(n), **factory) for n in range(221, 250)]
    files = {f"/home/alice/{n}.err": XROOTD for n in range(189, 197)}
    files |= {f"/home/alice/out/skim_{n}.root": "" if n in (50, 150) else "root" for n in range(179)}
    files["/home/alice/7.err"] = (
        'Traceback (most recent call last):\n  File "a.py", line 1, in <module>\n'
        "    import uproot\nModuleNotFoundError: No module named 'uproot'\n"
    )
    return record(folder, [*queue, *more_queued], [*history, *more_history], config=LPC, files=files)


def manager(cluster, status, **attributes):
    own = {
        "JobUniverse": 7,
        "Cmd": "/usr/bin/condor_dagman",
        "JobBatchName": f"mcprod.dag+{cluster}",
        "DAG_NodesTotal": 5,
    }
    return ran(f"{cluster}.0", status=status, **own | {"QDate": START + cluster} | attributes)


def node(cluster, name, of, **attributes):
    own = {"DAGManJobId": of, "DAGNodeName": name, "JobBatchName": f"mcprod.dag+{of}", "QDate": START + cluster}
    return ran(f"{cluster}.0", **own | attributes)


def failed_dag():
    nodes = [node(21, "gen", 20), node(22, "reco3", 20, ExitCode=1), node(23, "reco3", 20)]
    return [*nodes, node(24, "reco4", 20, ExitCode=1), manager(20, 4, ExitCode=1, ago=300)]
