"""Tells the errors of other systems, which use many of the same words, from those of batch jobs."""

from rules.text.patterns import compiled

_OTHER_SYSTEM = (
    r"\bkube(?:rnetes|ctl|let|adm)|\bk8s\b|\bpods?\b|ImagePull|CrashLoop|docker[ -]compose|\bhelm\b|terraform"
    r"|GitHub Actions|gitlab-runner|jenkins|\bnpm\b|node_modules|\bgradle|\bmaven\b|\.php\b|android"
    r"|\bnginx\b|\[(?:error|crit)\] \d+#\d+:"
    r"|spark://|org\.apache\.|(?:^|[^/])hadoop|\byarn\b|\bkafka|\bredis\b|postgres|mysql|mongodb|elasticsearch"
    r"|OOMKilled|/home/runner/|##\[error\]|Process completed with exit code|travis|circleci|heroku|sidekiq|laravel"
    r"|maximum (?:execution )?time (?:of \d+(?:h\d+m|m\d+s| minutes)|limit for jobs)|maximum log length|backoff limit"
    r"|due to stage failure|opentelemetry|\botel|jaeger|\budevd?\b|\baws (?:configure|sso|sts)|docker login"
    r"|\b(?:home)?brew\b"
)
_OTHER_BATCH_SYSTEMS = {
    "Slurm": r"\b(?:slurmstepd\S*|srun|sbatch): |\] error: (?:\*\*\* (?:JOB|STEP) \d|Detected \d+ oom)",
    "PBS": r"\bPBS(?::| Job Id)|\bqsub: ",
    "LSF": r"\bTERM_[A-Z]+: ",
}
_RAN_IN = {  # the copy of the job's script that a shell names in its errors
    "Slurm": r"/job\d+/slurm_script\b",
    "PBS": r"/mom_priv/jobs/",
    "LSF": r"/\.?lsbatch/\d",
}
_HTCONDOR = (
    r"condor|classad|schedd|startd|starter|shadow|dagman|glide|slot\d|/execute/|Submitting job|From submit"
    r"|\bhold|\bheld\b|SECMAN|CEDAR|AUTHENTICATE:|JobRouter|GAHP|BLAH|SYSTEM_PERIODIC"
)
_BATCH_WORK = (
    rf"{_HTCONDOR}|cvmfs|xrootd|\bxrd|root://|gfal|rucio|voms|x509up|scitoken|pelican|osdf|singularity|apptainer|\.sif\b"
    r"|\bmy jobs?\b|slurm|\bpbs\b|\.sh: line \d|shared object file|No module named"
    r"|pegasus|dirac|\bcrab\b|jobsub|htgettoken|myproxy|globus"
)


def is_from_elsewhere(text: str) -> bool:
    """Whether it names another system, and nothing that batch jobs use."""
    return bool(compiled(_OTHER_SYSTEM).search(text)) and not compiled(_BATCH_WORK).search(text)


def other_batch_system(text: str) -> str | None:
    """The batch system that ran a job whose output has no mark of HTCondor."""
    return speaking_batch_system(text) or _marked(_RAN_IN, text)


def speaking_batch_system(text: str) -> str | None:
    """The batch system that speaks in a text with no mark of HTCondor. A glidein or a CE's job can run in one."""
    return _marked(_OTHER_BATCH_SYSTEMS, text)


def _marked(marks: dict[str, str], text: str) -> str | None:
    named = next((name for name, mark in marks.items() if compiled(mark).search(text)), None)
    return None if named and compiled(_HTCONDOR + "|LRMS").search(text) else named
