"""The hold code and subcode that a text states, by number or by the name that NumHoldsByReason uses."""

from rules.text.patterns import compiled

_IS = r"""['"]? ?(?:[:=]|=>| ) ?['"]?"""  # an attribute's value, where == would be a test of it
_NUMBERED = (
    r"\bcode (\d{1,4})\)?,? subcode (-?\d{1,9})?",
    r"\b(?:HoldReasonCode/\w+ = |code )(\d{1,2})/(\d{1,3})\b",
    rf"HoldReasonCode{_IS}(\d{{1,4}})\b(?:.*HoldReasonSubCode{_IS}(-?\d{{1,9}}))?",
    r"going into Hold state \(code (\d{1,4}),(-?\d{1,9})\)",
    r"\bhold (?:reason )?code:? (\d{1,2})\b(?:(?:/|,? sub ?code:? )(-?\d{1,9}))?[^?]*$",
)
_ABOUT_A_JOB = r"(?-i:Code \d+,? Subcode)|hold|held|cluster|condor"  # other protocols have codes and subcodes too
# Only the names that no other program uses, and that say more than "a policy".
_NAMES = {
    "FailedToCreateProcess": 6,
    "UnableToOpenOutput": 7,
    "UnableToOpenInput": 8,
    "TransferOutputError": 12,
    "TransferInputError": 13,
    "IwdError": 14,
    "SubmittedOnHold": 15,
    "SpoolingInput": 16,
    "UnableToInitUserLog": 22,
    "FailedToAccessUserAccount": 23,
    "MaxTransferInputSizeExceeded": 32,
    "MaxTransferOutputSizeExceeded": 33,
    "JobOutOfResources": 34,
    "InvalidDockerImage": 35,
    "SingularityTestFailed": 45,
    "JobDurationExceeded": 46,
    "JobExecuteExceeded": 47,
}
# With only figures beside it: in a longer text the name counts past holds, which the job may have got over.
_NAMED = (
    rf"^[\W\d]*(?:NumHoldsByReason\W+)?(?-i:({'|'.join(_NAMES)}))(?: ?= ?[1-9]\d*| \((?:code )?\d+\))?"
    r"(?:,? subcode (\d{1,9})\b.{0,30})?\W*$"
)


def stated_codes(line: str) -> tuple[int, int | None] | None:
    if not compiled("|".join([*_NUMBERED, _NAMED])).search(line):  # one pass serves the many texts with none
        return None
    if named := compiled(_NAMED).search(line):
        return _NAMES[named[1]], _number(named[2])
    found = next(filter(None, (compiled(pattern).search(line) for pattern in _NUMBERED)))
    return (int(found[1]), _number(found[2])) if compiled(_ABOUT_A_JOB).search(line) else None


def _number(digits: str | None) -> int | None:
    return int(digits) if digits else None
