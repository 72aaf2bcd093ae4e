from handlers.core.command import Command, Feature
from handlers.diagnosis.priority import priority
from handlers.diagnosis.why import details, why
from handlers.jobs.codes import explain_code
from handlers.jobs.debug import debug, ssh
from handlers.jobs.in_words import status_with_failures
from handlers.jobs.log import log
from handlers.jobs.machines import pool, sites
from handlers.jobs.show import show
from handlers.jobs.tail import tail

JOBS = Feature(
    "Asking about jobs",
    commands=[
        Command(
            ["why", "diagnose", "analyze", "hold reason", "hold reasons", "hold status", "remove reason"],
            "why is 1234.0 held",
            "The cause, and a fix",
            why,
            common=True,
        ),
        Command(["status", "q"], "status", "Your jobs by batch and state", status_with_failures, common=True),
        Command(["details"], "details 1234.0", "The whole answer, with the counts behind it", details),
        Command(["tail"], "tail 1234.0 stderr", "The end of a job's output", tail, common=True),
        Command(["log", "timeline"], "log 1234.0", "What happened to a job, and when", log),
        Command(["show"], "show 1234.0 Requirements", "A job's attributes, as stored", show),
        Command(["priority", "prio", "userprio"], "priority", "Your priority, and who is ahead", priority),
        Command(["pool"], "pool", "How large and how full the pool is", pool),
        Command(["sites"], "sites with HAS_CVMFS", "Slots by site, against any attribute", sites),
        Command(["debug"], "debug 1234.0", "How to run one job again and watch it", debug),
        Command(["ssh"], "", "How to get a shell in a running job", ssh),
        Command([], "", "What a code means", explain_code, access="anyone", label="code"),
    ],
)
