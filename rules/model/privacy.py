"""Which attributes anyone may see. A user can put anything in an ad, so all that is not listed is private."""

import re

_PUBLIC = re.compile(
    r"ClusterId|ProcId|GlobalJobId|Owner|User|AccountingGroup|AcctGroup(User)?|QDate|ServerTime|CompletionDate"
    r"|Job(Status|Universe|Prio|BatchName|RunCount|(Current|Last)?Start\w*Date|Materialize(Limit|NextProcId|Paused))"
    r"|LastJobStatus|EnteredCurrentStatus|TotalSubmitProcs|Requirements|Rank|ConcurrencyLimits|DeferralTime"
    r"|(Last)?(Hold|Remove|Release|Vacate)Reason((Sub)?Code)?|LastRejMatch(Reason|Time)|LastMatchTime"
    r"|Request(Cpus|Memory|Disk|GPUs)|(Cpus|Memory|Disk|GPUs)(Usage|Provisioned)(_RAW)?|(ResidentSet|Image)Size(_RAW)?"
    r"|Exit(Code|Signal|BySignal|Status)|Num(Job|Shadow)(Starts|Exceptions|Matches)|Num(Holds|Restarts)"
    r"|(Last)?RemoteHost|Remote(UserCpu|SysCpu|WallClockTime)|Periodic(Hold|Release|Remove)|OnExit(Hold|Remove)"
    r"|Allowed(Job|Execute)Duration|Stream(Out|Err)|ShouldTransferFiles|WhenToTransferOutput|x509UserProxyExpiration"
    r"|DAGManJobId|DAGNodeName|DAG_(Nodes|Jobs)[a-z]+|Routed(To|From)JobId|RouteName|RequireGPUs|DESIRED_Sites",
    re.IGNORECASE,
)


def is_public(attribute: str) -> bool:
    return bool(_PUBLIC.fullmatch(attribute))
