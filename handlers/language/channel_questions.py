"""Tells a question about jobs from the rest of a channel's talk, where most numbers are no job ids."""

import re
from dataclasses import replace
from typing import Literal

from handlers.core.invocation import Invocation, JobSelector
from handlers.language.intent import LONGEST_QUESTION
from handlers.language.job_words import parse, tidy
from rules.text.queue_rows import is_row

Missing = Literal["job", "error", "everything"]

_LONGEST = 2000
_ID = r"\d+(?:\.[\d*]+)?(?:-\d+)?(?![\w/:]|\.\d)"
_IDS = rf"{_ID}(?:\s*(?:,|and|&|, and)\s*{_ID})*"
_WHERE = r"(?:\s+(?:on|at)\s+(?:schedd\s+)?(?!hold)[\w.@/-]+)?"
_FILLER = (
    r"(?:\s+(?:is|are|was|were|has|have|been|got|gets|get|getting|go|goes|went|going|keeps?|stays?|remains?|seems?"
    r"|sits|sitting|to be|being|put|still|now|just|again|also|all))*"
)
_BATCH_STATE = (
    r"(?:held(?! back)|on hold|idle|stuck|evicted|(?:in|into|to) (?:the )?(?:H state|held|hold)\b"
    r"|in the queue (?:for (?:\S+ ){0,3}(?:min|h|day|week|age|ever)\w*|all|since)|sits? (?:there|in the queue)"
    r"|(?:not|never|\w+n'?t)\s+(?:(?:match|start)\w*|run(?:ning)?(?=\s*(?:[?.!,]|$))))"
)
_TROUBLE = (
    rf"(?:{_BATCH_STATE}|hold|pending|waiting|removed|killed|aborted|fail\w*|crash\w*|die[ds]|dying|disappear\w*"
    r"|ran out of|exceeded|exited|segfault\w*|(?:no|empty) output|output is (?:empty|missing)"
    r"|vanish\w*|restarting|hang\w*|hung|(?:not|never|\w+n'?t)\s+(?:\w+\s+)?(?:run|work|finish)\w*)"
)
# A cluster is also a room of machines, and those have small numbers.
_CLUSTER_OF_JOBS = (
    rf"(?:(?<=my )|(?<=jobs in )|(?<=jobs of )|(?=cluster\W*(?:id|number|\d{{3}}|\d+\.\d))"
    rf"|(?<!our )(?=cluster\W*{_IDS}{_WHERE}{_FILLER}\s+{_BATCH_STATE}))"
    rf"cluster(?!\W*\d+{_FILLER}\s+(?:down|up|offline|unreachable|rebooted|(?:in|under) maintenance)\b)"
)
_CALLED_A_JOB = re.compile(
    r"(?<!good )(?<!great )(?<!nice )(?<!cron )(?<!slurm )(?<!ci )(?<!print )(?<!gitlab )(?<!jenkins )(?<!many )"
    rf"\b(?:jobs?|job ?ids?|cluster ?id|{_CLUSTER_OF_JOBS}|dag)\b"
    rf"[\s:=#(\"']*(?:(?:id|number|is|are)\b[\s:=#]*)*(?P<ids>{_IDS})"
    rf"|\bcondor_(?:ce_)?(?:q|history|release|tail)(?:\s+-(?:name|pool)\s+\S+|\s+-[\w:-]+)*+\s+(?P<typed>{_IDS})",
    re.IGNORECASE,
)
# With no word for it, a number is a job only as the subject of a sentence that says what jobs do.
_ACTS_AS_A_JOB = re.compile(
    r"(?:^|[,.:;!?]\s+|@[\w:]+\s+|\b(?:why|is|are|was|were|did|does|has|my|but|and|hi|hey|that|think)\s+)"
    rf"(?P<ids>{_IDS}){_WHERE}{_FILLER}\s+(?:(?P<state>{_BATCH_STATE})|{_TROUBLE})\b"
    r"(?! (?:in|at) (?:room|building|review|testing|CI))"
    rf"|\b(?:(?P<fate>wrong with|happened to)|going on with|up with|look at|look into|check) (?P<asked>{_IDS})"
    r"\s*(?:[?.!,]|$|on |please|for me)"
    rf"|\bwhy (?:is|are|does|do|did|has|wo)n'?t (?P<waiting>{_IDS}){_WHERE} (?:run|start|match)\w*\W*$"
    rf"|\b(?:is|are|has|have|did|does|will) (?P<progress>{_IDS}){_WHERE}(?: still| already| ever)?"
    r" (?:run|running|start\w*|finish\w*|done|complete\w*|queued|doing)(?: yet| now| already| soon)?\s*(?:\?|$)"
    rf"|\b(?:status|state) of (?P<subject>{_IDS})",
    re.IGNORECASE | re.MULTILINE,
)
_ANY_JOB = r"\d+\.|\d{5}"
_NO_VERSION = r"\d{3,}\.|\d{5}"
_CONCERN = re.compile(
    rf"\?|\b(?:{_TROUBLE}|why|wrong|problem|error|look|check|forever|slow|yet|worked yesterday"
    r"|(?<!for the )(?<!for your )help)\b",
    re.IGNORECASE,
)
_SETTLED = re.compile(
    r"\b(?:never ?mind|nvm|(?<=, )my (?:bad|mistake)(?=\W*$)|"
    r"(?:no longer|not|\w+n'?t) (?:held|on hold|idle|stuck) any ?more"
    r"|no longer (?:held|idle|stuck)|(?:is|are|it's|now|i|we) (?:fixed|solved|sorted)|works now"
    r"|(?:fine|ok|okay|running|working) (?:now|again)|all (?:is )?(?:good|well|fine))\b"
    r"(?!.*\b(?:but (?:no|it|they|the)|still|same (?:error|problem|thing))\b)[^?]*$",
    re.IGNORECASE,
)
# AnswerRow to one person, or passed on as advice.
_NO_CALL = re.compile(
    r"^@\w+:|^\W*(?:fyi|psa|tip|reminder|heads.?up)\b|\b(?:fail\w*|work|error|held|idle) (?:if|when|unless) you\b",
    re.IGNORECASE,
)
_TO_EVERYONE = re.compile(
    r"^\W*(?:@(?:here|channel|all)|fyi|psa|tip|reminder|heads.?up|update(?=:)|announcement|please note)\b"
    r"|\b(?:if|when) (?:you|your jobs?) (?:see|get|show|fail|are held)"
    r"|\b(?:you|users|jobs) (?:may|might) (?:see|get|fail)"
    r"|\bknown (?:issue|problem)|\bwe(?: are|'re) (?:aware|working on|looking into|investigating)",
    re.IGNORECASE,
)
_MY_JOBS = re.compile(
    rf"\b(?:my|our)\s+(?:(?!cron|ci\b|slurm|gitlab|print|day|old)[\w-]+\s+){{0,2}}(?:jobs?|dag){_WHERE}{_FILLER}"
    rf"\s+(?:{_TROUBLE}|worked (?:fine )?yesterday)\b|\bnone of my jobs\b|\b(?:help|wrong|problem|trouble) with my jobs"
    r"|\b(?:\w+n'?t|not) my jobs? (?:run|start)|\bi have \S+ (?:(?:held|idle|stuck) jobs|jobs? (?:held|idle|stuck))"
    rf"|^jobs{_FILLER}\s+{_TROUBLE} for me\b|\bhelp (?:me )?with (?:my|a) (?:(?:ht)?condor )?job\b(?! \w)",
    re.IGNORECASE,
)
_TOOL = r"(?:(?:ht)?condor(?:_\w+)?|voms-proxy-\w+)"
_TOOL_FAILS = re.compile(
    rf"\b{_TOOL}{_FILLER}\s+(?:fail\w*|broken|hang\w*|(?:not|\w+n'?t) work\w*|(?:gives?|giving|throws?) (?:me )?an? "
    rf"(?:\w+ )?error)|\b(?:can'?t|cannot|unable to) submit (?:\w+ )?(?:jobs?|to {_TOOL})"
    rf"|\berror (?:from|with|when (?:i )?\w+) {_TOOL}"
    r"|\bi get an error when (?:i )?submit\w*(?: (?:a|my))?(?: jobs?\b|\W*$)",
    re.IGNORECASE,
)
_CALL_FOR_HELP = re.compile(
    r"\b(?:(?:can|could|would) (?:any|some)(?:one|body)(?: here)?(?: please)? help(?: me| us)?(?: out)?"
    r"|(?:i|we) (?:need|could use) (?:some |a little )?help"
    r"|(?:i|we)(?:'m|'re| am| are)? hav(?:e|ing) (?:an? |some )?(?:trouble|problems?|issues?))"
    rf" with (?:my |a |an |the )?(?:{_TOOL}(?: jobs?)?|batch (?:jobs?|system)|submitting jobs)\b\s*(?:[?.!,]|$|please)",
    re.IGNORECASE,
)
_ONLY_IDS = re.compile(
    rf"(?:(?:it'?s|it|is|the|id|jobs?|cluster|sure|ok|sorry|e\.?g|for example|one)\W+){{0,6}}"
    rf"{_IDS}{_WHERE}\W*(?:thanks\W*)?",
    re.IGNORECASE,
)
_NO_JOB_BEFORE = re.compile(r"\b(?:the|at|after|until|version|python|root|(?:ht)?condor) \d+\.\d+", re.IGNORECASE)
_GREETING_OR_SIGN_OFF = re.compile(
    r"\A(?:hi|hello|hey|dear|good \w+)\b[\w ,!]{0,15}\n"
    r"|\n\s{0,4}(?:(?:many )?thanks|thank you|cheers|best|regards)\b.{0,25}(?:\n.{0,25})?\Z",
    re.IGNORECASE,
)
_LONGEST_WITHOUT_A_PASTE = 240


def jobs_meant(message: str) -> Invocation | None:
    """The message as a question about the jobs that it names, if it is one."""
    text = tidy(message[:_LONGEST])
    if _SETTLED.search(text) or not _CONCERN.search(text):
        return None
    named = [match["ids"] or match["typed"] for match in _CALLED_A_JOB.finditer(text)]
    named += [
        ids
        for match in _ACTS_AS_A_JOB.finditer(text)
        # Versions fail and crash too, and so do years; neither looks like 1234.0.
        if (ids := next(filter(None, match.group("ids", "asked", "waiting", "progress", "subject"))))
        and re.match(_ANY_JOB if any(match.group("state", "waiting", "fate", "progress")) else _NO_VERSION, ids)
    ]
    clusters = {int(number) for ids in named for number in re.findall(r"(?<![\d.-])\d{1,10}", ids)}
    asked = parse(text)
    refs = tuple(ref for ref in asked.jobs.refs if ref.cluster in clusters or f"#{ref}#" in text)
    return replace(asked, jobs=replace(asked.jobs, refs=refs), message=message) if refs else None


def jobs_listed(message: str) -> Invocation | None:
    """The jobs in a pasted condor_q table."""
    text = tidy(message[:LONGEST_QUESTION])
    rows = "\n".join(line for line in text.splitlines() if "-- Schedd: " in line or is_row(line))
    return asked if (asked := parse(rows)).jobs.refs else None


def given_as_asked(message: str) -> Invocation | None:
    """The job in a short reply to the question which job is meant."""
    text = tidy(message[:_LONGEST])
    return asked if _ONLY_IDS.fullmatch(text) and (asked := parse(text)).jobs.refs else None


def ids_in_passing(message: str) -> Invocation | None:
    """What may be jobs in a longer reply to that question. They count only if they exist."""
    text = tidy(message[:_LONGEST])
    text = "" if _SETTLED.search(text) else _NO_JOB_BEFORE.sub("", text)
    refs = tuple(ref for ref in parse(text).jobs.refs if ref.proc is not None)
    return Invocation("why", JobSelector(refs)) if refs and len(text) <= _LONGEST_WITHOUT_A_PASTE else None


def what_is_missing(message: str) -> Missing | None:
    """What a call for help lacks. None for all other talk."""
    text = tidy(message[:_LONGEST])
    if "\n" in text:
        text = _GREETING_OR_SIGN_OFF.sub("", text).strip()
    if len(text) > _LONGEST_WITHOUT_A_PASTE or "\n" in text or _SETTLED.search(text) or _NO_CALL.search(text):
        return None
    if _MY_JOBS.search(text):
        return "job"
    if re.search(r':\s+\S|"', text):
        return None
    return "error" if _TOOL_FAILS.search(text) else "everything" if _CALL_FOR_HELP.search(text) else None


def is_announcement(message: str) -> bool:
    """It tells the channel of an error, and asks nothing."""
    return bool(_TO_EVERYONE.search(message)) and not re.search(r"\?(?:\s|$)", message)
