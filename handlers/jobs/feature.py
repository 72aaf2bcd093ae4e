from handlers.core.command import Command, Feature
from handlers.diagnosis.priority import priority
from handlers.diagnosis.why import details, why
from handlers.jobs.codes import CODE_ASKED, explain_code
from handlers.jobs.debug import debug, ssh
from handlers.jobs.log import log
from handlers.jobs.machines import HEALTH_ASKED, pool, sites
from handlers.jobs.show import show
from handlers.jobs.status import status
from handlers.jobs.tail import tail

# "show me the log" is no question for `show`, so these overrule a leading name.
_ASKING = (
    r"^(?:(?:show|give|send|get|see|view|read|check|what(?:'?s| is| are| about| does)?|(?:how )?(?:do|can) i|how to"
    r"|(?:end|last lines) of|in|me|the|its|their|my|our|job'?s?)\s+)*"
)
_AND_NO_MORE = r"(?:\s+(?:of|for|from|say|job|on|schedd|please|\S*\d\S*))*\W*$"

JOBS = Feature(
    "Asking about jobs",
    commands=[
        Command(
            ["why", "diagnose", "analyze"],
            "why is 1234.0 held",
            "The cause, and a fix",
            why,
            cue=r"^condor_q\b.*\s-(?:hold|held|idle|analy|better)|^condor_q\D*\sHoldReason\D*$",
            overrules=r"^show (?:me )?(?:why\b|(?:(?:all|my|the) )*(?:held|idle|stuck|failed|removed) jobs\b"
            r"|(?:the|its) (?:error|problem|cause|reason)s?(?: message)?" + _AND_NO_MORE + ")",
            common=True,
        ),
        Command(
            ["status", "q"],
            "status",
            "Your jobs by batch and state",
            status,
            cue=r"^(?:how are|how'?re|list|where are|how many(?!.*\b(?:ahead|in front) of\b))\b.*\bjobs\b"
            r"|^are my jobs (?:still )?running\W*$|^(?:which|what) schedd\b\D*\bjobs?\b\D*$"
            r"|^what(?:'?s| is) (?!it |that |this )[a-z][\w.-]* running\W*$"
            r"|^condor_q(?: +(?:-(?:nobatch|dag|global|run|name +\S+|sub\w*)|[a-z][\w.@-]*$))*$",
            overrules=_ASKING + r"(?:status|jobs|queue)" + _AND_NO_MORE,
            common=True,
        ),
        Command(
            ["details"],
            "details 1234.0",
            "The whole answer, with the counts behind it",
            details,
            cue=r"^(?:more(?: details?| info\w*)?|what does (?:that|this|it) mean|i don'?t (?:understand|get it))\W*$",
        ),
        Command(
            ["tail"],
            "tail 1234.0 stderr",
            "The end of a job's output",
            tail,
            cue=r"^condor_tail\b|^what(?:'?s| did| has| does| is)\b.{0,30}\bprint(?:ed|ing)?\W*$",
            overrules=_ASKING + r"(?:output|stdout|stderr)" + _AND_NO_MORE,
            common=True,
        ),
        Command(
            ["log", "timeline"],
            "log 1234.0",
            "What happened to a job, and when",
            log,
            overrules=_ASKING + r"(?:event )?logs?" + _AND_NO_MORE,
        ),
        Command(
            ["show"],
            "show 1234.0 Requirements",
            "A job's attributes, as stored",
            show,
            cue=r"^condor_(?:q|history)\b(?=.*\d)(?!.*\|).*\s-(?:l|long|af\S*)(?:\s|$)"
            r"|^what (?:are|is) the requirements\b|^(?:the )?(?:requirements|class ?ad|ad) (?:of|for) (?:job )?\d"
            r"|^(?:who (?:owns|submitted)|whose (?:job )?is) (?:job )?\d",
        ),
        Command(
            ["priority", "prio", "userprio"],
            "priority",
            "Your priority, and who is ahead",
            priority,
            cue=r"\bwho(?:'?s| is) (?:ahead|using|hogging)\b|^how many\b\D*\b(?:ahead|in front) of me\b"
            r"|^condor_userprio\b|^condor_status -sub",
            overrules=_ASKING
            + r"(?:user )?priority\W*$|^(?:why|how)\b.{0,20}\bmy (?:user )?prio(?!.*(?:\d|\bjobs?\b))",
        ),
        Command(
            ["pool"],
            "pool",
            "How large and how full the pool is",
            pool,
            cue=rf"{HEALTH_ASKED}|^is (?:the (?:pool|cluster|farm)|(?:ht)?condor) (?:busy|full)\b"
            r"|^how (?:busy|full|big) is|^(?:what|which) (?:os|operating systems?|arch\w*)\b\D*$"
            r"|^(?:are there|any|how many|what(?:'?s| is) the (?:bigg|larg)est)\b\D{0,20}"
            r"\b(?:machine|node|slot|core|gpu)s?\b(?!.*\b(?:\d|jobs?\b|it\b))|^condor_status(?: +-\w+)*$",
            overrules=_ASKING + r"(?:status of (?:the )?)?(?:pool|machines|farm)\W*$",
        ),
        Command(
            ["sites"],
            "sites with HAS_CVMFS",
            "Slots by site, against any attribute",
            sites,
            overrules=r"^(?:which|what|list|show(?: me)?)(?: the)? sites\b",
        ),
        Command(["debug"], "debug 1234.0", "How to run one job again and watch it", debug),
        Command(["ssh"], "", "", ssh, cue=r"^condor_ssh_to_job\b|\bi ssh\b"),
        Command([], "", "", explain_code, overrules=CODE_ASKED, access="anyone"),
    ],
)
