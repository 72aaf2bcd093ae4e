"""Whether a line of text is a hold or remove reason. Sites word their own, and people paste them with no label."""

from rules.text.patterns import compiled

_LONGEST_NOTICE = 300
_REMOVAL = (
    r"PERIODIC_?REMOVE\w* (?:due|expression)|(?-i:SYSTEM_PERIODIC_REMOVE)[:)][^?]*$|Remove ?Reason"
    r"|Job was (?:aborted|removed)|JobAbortedEvent|^\W*Job (?:[\d.]+ )?removed(?::| after)"
    r"|\b(?:removed|aborted)(?: job)? (?:due to|because|for being|by (?:the )?(?:SYSTEM_|PERIODIC|site|policy))"
)
_HOLD = (
    r"SYSTEM_PERIODIC_(?:HOLD|REMOVE)\b[^?]*$|(?:PERIODIC|ON_EXIT)_HOLD due|Hold[ _]?Reason\W|Job was held|JobHeldEvent"
    r"|Error from (?:starter on )?(?:slot|glidein|\S+@)|LRMS error"
    r"|\bjob \d+\.\d+ .{0,300}is being (?:put on hold|removed)\."  # HTCondor's email
    r"|\b(?:job (?:[\d.]+ )?(?:is |was )?(?:held|put on hold)(?::[^?]*$| due to| because| by| for)|held job due to)"
    r"|\b\d+\.\d+ \S+ \d\d?/\d\d? \d\d:\d\d [a-z]\S"  # a row of condor_q -hold
)
_HTCONDORS_WORDS = (
    r"\w expression '|(?:attribute|macro) \w+ expression|evaluated to (?:TRUE|UNDEFINED)|Failed to (?:execute|open) '"
)
_NOTICE = (
    r"^\W*(?:(?:The |Your |This )?job (?:has |was |is |been )*(?:exceed|us(?:ed|ing)|ran |run(?:ning|time)|restarted"
    r"|held|idle|failed to (?:complete|finish))|Policy violation|Used too much|Ran too long|(?:\w+ ){1,4}exceeded\b"
    r"|Removed due to|(?:Memory|Disk) usage (?:is )?too|Too many (?:re)?starts)"
)
_SUBJECT = (
    r"""(?:^\W{0,2}|["':=] ?)(?:(?:(?:The|This|Your|Interactive) )?job (?:[^\d]|[\d.]+ (?:was |is )?(?:held|removed))"""
    r"|(?:Memory|Disk) (?:us|lim|req|exce|over|space)"
    r"|Removed (?:because|for|after)|Too many|Exce[es]|Max(?:imum|[A-Z_ ])|Run ?time|Wall)"
)
_TROUBLE = (
    r"exceed|excessive|violat|undesirabl|too (?:high|many|long|much|large|often)"
    r"|wast(?:ed|ing)|end time|without ever|non-?zero"
    r"|(?:more|longer|larger|less) (?:\w+ ){0,2}than"
    r"|\b(?:over|above|past|reach(?:ed|ing)|hit)\b.{0,30}(?:limit|\d)|limit reached"
    r"|\bheld\b(?:\W*$|[^ ]| (?:for|due|because|by|after|state|since))|\b(?:on hold|removed|killed|evicted|timed out)\b"
    r"|\d+ (?:times|tries|attempts)|failed (?:with (?:exit|signal)|to (?:complete|finish))"
    r"|\bbut\b.{0,30}(?:request|reserv|asked for|allocat)|\bbeyond\b|\bat most\b|overuse"
)
_ENDED_WELL = r"successful|\b(?:finished|completed|is|was) (?:ok|fine)\b"
# A notice states a fact, where a person would say "my" or ask.
_PERSONAL = r"\?|\b(?:I|my|we|our|me|anyone|rate|recursion|max retries)\b|\bplease (?:help|advise|look|can|could)"


def is_marked_as_removal(line: str) -> bool:
    return _has(_REMOVAL, line) and "UNDEFINED" not in line[-12:]


def is_marked_as_hold(line: str) -> bool:
    return _has(_HOLD, line)


def is_in_htcondors_words(line: str) -> bool:
    return _has(_HTCONDORS_WORDS, line)


def is_notice(line: str) -> bool:
    """It opens as reasons usually do, such as "Job exceeded"."""
    return _states_trouble(line) and _has(_NOTICE, line)


def may_be_a_reason(line: str) -> bool:
    """Weaker than a notice: it only tells of trouble with a job or a limit."""
    return _states_trouble(line) and _has(_SUBJECT, line)


def _states_trouble(line: str) -> bool:
    return len(line) < _LONGEST_NOTICE and _has(_TROUBLE, line) and not _has(f"{_PERSONAL}|{_ENDED_WELL}", line)


def _has(pattern: str, line: str) -> bool:
    return bool(compiled(pattern).search(line))
