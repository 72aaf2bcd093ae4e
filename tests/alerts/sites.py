"""The policies of twelve sites, on one pool. Each is for the jobs that name its Site, and its limits last seconds.

Where a site publishes only words, the expression was written from them.
"""

from typing import NamedTuple

SHORT, CPU, FAR = 48, 8, 3000
IN_STATE = "time() - EnteredCurrentStatus"
RAN = "time() - JobCurrentStartDate"

_PUPPET = (
    f"( RemoteWallClockTime > {{wall}} ) || ( RemoteSysCpu + RemoteUserCpu > {CPU} )"
    f" || ( (JobStatus==5 && (CurrentTime - EnteredCurrentStatus) > {SHORT}) )"
    " || ( ResidentSetSize_RAW > 1000*RequestMemory ) || ( JobRunCount > 10 )"
)
_REMOVE = {
    "galaxy": f"JobStatus == 5 && {IN_STATE} > {SHORT}",
    "puppet": _PUPPET.format(wall=SHORT + 3),
    "puppet-slow": _PUPPET.format(wall=FAR),  # on a busy machine, the job that burns CPU time may need long for it
    "ce": (
        f"RoutedBy is undefined && ((JobStatus == 5 && {IN_STATE} > {SHORT}) || (JobUniverse == 5 && JobStatus == 2 &&"
        f" ({RAN}) > (maxWalltime is undefined ? (BatchRuntime is undefined ? {SHORT} : BatchRuntime)"
        " : maxWalltime*60)))"
    ),
    "cern": (
        f"(JobStatus == 2 && {IN_STATE} > MaxRuntime) || (JobStatus == 5 && {IN_STATE} > {SHORT}) || NumJobStarts > 10"
    ),
    "naf": f"JobStatus == 2 && {RAN} > (RequestRuntime ?: {SHORT})",
}
_HOLD = {
    "galaxy": f"JobStatus == 2 && time() - JobStartDate > {SHORT}",
    "jobsub": f"JobStatus == 2 && {RAN} > JOB_EXPECTED_MAX_LIFETIME",
}
# Each is a startd, which takes the jobs that name it as their Worker.
_WORKERS = {
    "stock": f"use policy : HOLD_IF_RUNTIME_EXCEEDS({SHORT})",
    "caltech": f'PREEMPT = Activity == "Busy"\nMAXJOBRETIREMENTTIME = {SHORT} + $(MachineMaxVacateTime)',
    "bnl": f"PREEMPT = TotalJobRunTime > {SHORT + 3} || MemoryUsage > 1.3 * Memory",
    "glidein": (
        "use policy : HOLD_IF_MEMORY_EXCEEDED\nGLIDEIN_ToDie = 4000000000\nSTARTD_ATTRS = GLIDEIN_ToDie\n"
        "DAEMON_SHUTDOWN_FAST = GLIDEIN_ToDie =!= UNDEFINED && time() > GLIDEIN_ToDie"
    ),
}


def _by_site(policies):
    return " || ".join(f'(Site =?= "{site}" && ({text}))' for site, text in policies.items())


def _worker(name, policy):
    return f"""
{name} = $(STARTD)
{name}_ARGS = -local-name {name}
DAEMON_LIST = $(DAEMON_LIST) {name.upper()}
DC_DAEMON_LIST = $(DC_DAEMON_LIST) {name.upper()}
{name}.IS_{name} = true
if defined IS_{name}
STARTD_NAME = {name}
STARTD_LOG = $(LOG)/{name}
EXECUTE = $(LOCAL_DIR)/execute{list(_WORKERS).index(name)}
START = TARGET.Worker =?= "{name}"
{policy}
endif
"""


POOL_CONFIG = f"""
NUM_CPUS = 64
START = TARGET.Worker is undefined
SYSTEM_PERIODIC_REMOVE = {_by_site(_REMOVE)}
SYSTEM_PERIODIC_HOLD = {_by_site(_HOLD)}
JOB_TRANSFORM_NAMES = OSPool CHTC
JOB_TRANSFORM_OSPool @=end
  REQUIREMENTS Site =?= "ospool"
  EVALSET AllowedExecuteDuration JobDurationCategory =?= "Long" ? {FAR} : {SHORT}
@end
JOB_TRANSFORM_CHTC @=end
  REQUIREMENTS Site =?= "chtc"
  EVALSET AllowedExecuteDuration GPUJobLength =?= "short" ? {SHORT} : {FAR}
@end
JOB_ROUTER = $(LIBEXEC)/condor_job_router
DAEMON_LIST = $(DAEMON_LIST) JOB_ROUTER
QUEUE_SUPER_USER_MAY_IMPERSONATE = alice
JOB_ROUTER_POLLING_PERIOD = 1
JOB_ROUTER_SCHEDD1_NAME = schedd1@lab
JOB_ROUTER_SCHEDD2_NAME = schedd2@lab
JOB_ROUTER_SCHEDD2_POOL = $(COLLECTOR_HOST)
JOB_ROUTER_SCHEDD2_SPOOL = $(LOCAL_DIR)/spool2
JOB_ROUTER_ROUTE_NAMES = Local
JOB_ROUTER_ROUTE_Local @=route
  UNIVERSE VANILLA
  REQUIREMENTS Site =?= "ce"
  SET Requirements true
@route
{"".join(_worker(*each) for each in _WORKERS.items())}
"""


class Case(NamedTuple):
    site: str
    submit: str
    warning: tuple[str, ...] = ()  # what it must say; nothing for a job that nobody is to be warned of
    script: str | None = None


def _uses(megabytes, then):
    """dd holds its block for as long as nobody reads it."""
    return (
        "; ".join(f"dd if=/dev/zero bs={size}M count=1 | sleep {SHORT // 2}" for size in (megabytes, then))
        + "; sleep 600"
    )


_CRAB = (
    f"periodic_remove = ((JobStatus =?= 5) && ({IN_STATE} > {SHORT})) || ((JobStatus =?= 1) && ({IN_STATE} > Idle))"
    " || ((JobStatus =?= 2) && ((MemoryUsage =!= UNDEFINED && MemoryUsage > RequestMemory)"
    f" || (MaxWallTimeMinsRun*60 < {IN_STATE}) || (DiskUsage > 20000000))) || (time() > CRAB_TaskEndTime)\n"
    f"+Idle = {FAR}\n+MaxWallTimeMinsRun = 50\n+CRAB_TaskEndTime = 4000000000\n"
)
_BAYESWAVE = (
    f"periodic_hold = (JobStatus == 2) && ({IN_STATE} > 8)\nperiodic_hold_subcode = 12345\n"
    f"periodic_release = (JobStatus == 5) && ({IN_STATE} > {FAR})"
    " && (HoldReasonCode =?= 3) && (HoldReasonSubCode == 12345)"
)
_BURNS = "exec perl -e 'for $n (1..600) { 1 while (times)[0] + (times)[1] < $n / 5; select undef, undef, undef, 0.8 }'"
_HELD, _ROUTED = "hold = true", "requirements = false"
_LIMIT = f"allows {SHORT} s"

CASES = {
    "crab-run": Case("crab", f"{_CRAB}+MaxWallTimeMinsRun = {SHORT / 60}", ("removed", f"periodic_remove {_LIMIT}")),
    "crab-idle": Case("crab", f"{_CRAB}+Idle = {SHORT}\nrequirements = false", ("removed", "if still idle", _LIMIT)),
    "crab-held": Case("crab", _CRAB + _HELD, ("removed", "if still on hold", _LIMIT)),
    "crab-memory": Case("crab", f"{_CRAB}request_memory = 128", ("of the 128 MB", "removes it"), _uses(116, 150)),
    "crab-well": Case("crab", _CRAB),
    "pegasus": Case(
        "pegasus", f"{_HELD}\nperiodic_remove = JobStatus == 5 && {IN_STATE} > {SHORT}", ("removed", _LIMIT)
    ),
    "galaxy-run": Case("galaxy", "", ("will be held", f"The site {_LIMIT}")),
    "galaxy-held": Case("galaxy", _HELD, ("removed", f"The site {_LIMIT}")),
    "puppet-wall": Case("puppet", "", ("removed", f"allows {SHORT + 3} s")),
    "puppet-cpu": Case("puppet-slow", "", ("removed", f"allows {CPU} s of CPU time"), _BURNS),
    "puppet-dagman": Case("puppet", "universe = scheduler"),
    "ce-routed": Case("ce", _ROUTED, ("removed", f"The site {_LIMIT}")),
    "ce-long": Case("ce", f"{_ROUTED}\n+maxWalltime = 50"),
    "cern-run": Case("cern", f"+MaxRuntime = {SHORT}", ("removed", _LIMIT, "MaxRuntime")),
    "cern-held": Case("cern", f"+MaxRuntime = 1\n{_HELD}", ("removed", "if still on hold", _LIMIT)),
    "cern-long": Case("cern", f"+MaxRuntime = {FAR}"),
    "naf-default": Case("naf", "", ("removed", _LIMIT)),
    "naf-long": Case("naf", f"+RequestRuntime = {FAR}"),
    "jobsub": Case("jobsub", f"+JOB_EXPECTED_MAX_LIFETIME = {SHORT}.0", ("will be held", _LIMIT)),
    "ospool": Case("ospool", "", ("will be held", f"The site {_LIMIT}")),
    "ospool-long": Case("ospool", '+JobDurationCategory = "Long"'),
    "ospool-memory": Case(
        "ospool",
        '+Worker = "glidein"\n+JobDurationCategory = "Long"\n'
        "request_memory = ifThenElse(MemoryUsage =!= undefined, MemoryUsage, 99)",
        ("of the 128 MB", "its machine holds it"),
        _uses(116, 150),
    ),
    "ospool-glidein": Case("ospool", '+Worker = "glidein"\n+JobDurationCategory = "Long"', ("evicted", "glidein")),
    "chtc-gpu": Case("chtc", '+GPUJobLength = "short"', ("will be held", f"The site {_LIMIT}")),
    "chtc": Case("chtc", ""),
    "ligo-caltech": Case("ligo", '+Worker = "caltech"', ("evicted", f"Its machine {_LIMIT}")),
    "ligo-bayeswave": Case("ligo", _BAYESWAVE),
    "bnl-run": Case("bnl", '+Worker = "bnl"', ("evicted", f"Its machine allows {SHORT + 3} s")),
    "bnl-memory": Case("bnl", '+Worker = "bnl"', ("of the 166 MB", "its machine evicts it"), _uses(152, 190)),
    "stock": Case("", '+Worker = "stock"', ("will be held", f"Its machine {_LIMIT}")),
    "large-slot": Case("", "request_memory = 10", script=_uses(30, 40)),
}
