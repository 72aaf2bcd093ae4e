"""From the ad of a job that has ended, back to the ad that it was submitted with."""

import re
from functools import lru_cache

from rules.model import reruns
from rules.model.codes import Universe
from rules.model.job import Ad, Job, Status, Value
from rules.runs.exits import went_wrong

# Whatever is not listed is the owner's, since a submit file can set an attribute of any name.
_ADDED_BY_HTCONDOR = re.compile(
    "|".join(
        (
            # Who and what it is
            r"ClusterId|ProcId|GlobalJobId|Owner|User|OsUser|MyType|TargetType|Condor(Version|Platform)|ServerTime",
            r"AuthToken\w*|x509UserProxy\w+|DelegatedProxyExpiration|SubmitVersion|TotalSubmitProcs|AutoCluster\w+",
            r"Job(BatchId|SetId|SubmitMethod|Materialize\w+)|StartupLimit\w+",
            # Its states, and when they changed
            r"(Last|Initial)?JobStatus(OnRelease)?|QDate|EnteredCurrentStatus|CompletionDate|FirstJobMatchDate",
            r"Job(Current\w+|(Last)?StartDate|LastCheckpointTime|RunCount|Finished\w+|Duration|Pid|State|Action)",
            r"Job(Core(Dumped|FileName)|DisconnectedDate|LeaseExpiration|CoolDownExpiration|AbortEventLogged)",
            r"(Last)?(Hold|Remove|Release|Vacate)Reason\w*|Exit(Code|Signal|BySignal|Reason|Status)|PostExit\w+|ToE",
            r"Last(Match(Time|Name\d+)|RejMatch\w+|Remote\w+|Vacate\w+|Suspension\w+|JobLease\w+|PublicClaim\w+)",
            r"Last(Ckpt\w+|ShadowException|FileTransfer\w+)|Termination\w+|Exception\w+|InitialWaitDuration",
            r"Num(Ckpts|Job[A-Z]\w+|Holds|Restarts|Shadow\w+|SystemHolds|Vacates|Pids|(In|Out)putTransfer)\w*",
            # Where it ran
            r"MATCH_\w+|MachineAttr\w+\d|\w+Provisioned|ProvisionedResources|Assigned\w+|Startd\w+|Shadow(Bday|IpAddr)",
            r"Starter(IpAddr|Pid|ExitStatus)|(Public)?ClaimIds?|CurrentHosts|OrigMaxHosts|RunInstanceID|Matched",
            r"Remote(Host|Hosts|SlotID|Pool|User|Owner|SpoolDir|Autoregroup|Group\w*|NegotiatingGroup|User(Prio|Res\w+))",
            r"Submitt[eo]r(Prio|User\w+|Group\w*|Autoregroup|NegotiatingGroup)|Managed\w*|Routed\w+|Chirp\w+",
            # What it used
            r"Remote(SysCpu|UserCpu|WallClockTime)|WallClockCheckpoint|Cumulative\w+(Time|Cpu)|Committed\w*Time",
            r"(Memory|Cpus|Disk|GPUs\w*)Usage(_RAW)?|(Resident|Proportional)SetSize\w*|ImageSize\w*|\w+_RAW|IOWait",
            r"Activation\w+|Block(Read|Write)\w+|Recent(Block|Stats|Window)\w+|StatsL\w+|Bytes(Sent|Recvd)",
            r"Network(In|Out)\w*|Total(Suspensions|JobReconnectAttempts)|ScratchDirFileCount|Std(out|err)Mtime",
            r"ContainerDuration|ExecuteDirWasEncrypted|CheckpointNumber|LocalSysCpu|LocalUserCpu|JobCpuInstructions",
            # Its transfers
            r"Transfer(In|Out)(Queued|Started|Finished)|Transfer\w+Stats|Transferring\w+|Transfer(Queued|Intermediate)",
            r"Transfer(Key|Socket|InputFileCounts)|Stage(In|Out)\w+|SpooledOutputFiles|SUBMIT_\w+",
        )
    ),
    re.IGNORECASE,
)
# condor_submit writes these itself, and gives a job that lacks them another meaning.
_UNSAID: dict[str, Value] = {
    **dict.fromkeys(("TransferExecutable", "TransferIn", "TransferOut", "TransferErr"), True),
    **dict.fromkeys(("Args", "Arguments", "Environment")),
}


@lru_cache(4096)
def _is_submitted(name: str) -> bool:
    return not _ADDED_BY_HTCONDOR.fullmatch(name)


def as_submitted(job: Job) -> Job:
    """From a whole ad. It keeps the old job's id, and is marked as a rerun."""
    ad = job.ad
    values = {name: value for name, value in _UNSAID.items() if name not in ad}
    values |= {name: value for name, value in ad.values.items() if _is_submitted(name)}
    fresh = Job(
        job.schedd, job.id, Ad(values, {name: ad.expressions[name] for name in ad.expressions if _is_submitted(name)})
    )
    if is_spooled(job):  # the schedd has pointed its paths into the spool, and kept the owner's under other names
        own = {name.removeprefix("SUBMIT_"): ad.get(name) for name in ad if name.startswith("SUBMIT_")}
        fresh = fresh.changed({**own, "LeaveJobInQueue": False})
    size = max(1, ad.integer("ExecutableSize") or 0)
    sizes = {"ImageSize": size, "DiskUsage": size + 1024 * (ad.integer("TransferInputSizeMB") or 0)}
    return fresh.changed({**sizes, **marks(job)})


def marks(job: Job) -> dict[str, int]:
    """Those of its rerun. A success outranks other tries, so only a new round can take its place."""
    first, next_round = reruns.origin(job), reruns.round_of(job) + (not went_wrong(job))
    named = {reruns.OF_CLUSTER: first.cluster, reruns.OF_PROC: first.proc}
    return named | ({reruns.ROUND: next_round} if next_round else {})


def as_queued(fresh: Job, old: Job, now: float) -> Job:
    """As the schedd would have it, for the site's rules and the machines to be tried on."""
    values: dict[str, Value] = {"Owner": old.owner, "User": old.account.user, "JobStatus": Status.IDLE.value}
    values |= dict.fromkeys(("QDate", "EnteredCurrentStatus"), int(now))
    values |= dict.fromkeys(("NumJobStarts", "NumRestarts", "NumJobCompletions", "RemoteWallClockTime"), 0)
    proxy = {name: old.ad.get(name) for name in old.ad if name.lower().startswith("x509userproxy")}
    return fresh.changed(values | {name: value for name, value in proxy.items() if "Expiration" not in name})


def is_spooled(job: Job) -> bool:
    return "SUBMIT_Iwd" in job.ad or "StageInStart" in job.ad


def can_be_rebuilt(job: Job) -> bool:
    """In the other universes condor_submit does more than fill in an ad."""
    return not job.partial and job.ad.get("JobUniverse") == Universe.VANILLA


def what_only_the_owner_has(job: Job) -> str:
    """Completes "it needs …". Empty for a job that anyone could submit for its owner."""
    if is_spooled(job):
        return "the input that was spooled with it"
    if job.ad.text("OAuthServicesNeeded") or job.ad.flag("SendCredential") or job.ad.flag("DockerSendCredentials"):
        return "credentials that condor_submit fetches for you"
    return "your bearer token" if "ScitokensFile" in job.ad else ""
