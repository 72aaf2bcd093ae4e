"""HTCondor's own numbers. Ads hold them as plain integers, which compare equal to these."""

from enum import IntEnum


class Universe(IntEnum):
    """JobUniverse. Container and docker jobs are vanilla."""

    VANILLA = 5
    SCHEDULER = 7
    GRID = 9
    JAVA = 10
    PARALLEL = 11
    LOCAL = 12
    VM = 13


class HoldCode(IntEnum):
    """Each HoldReasonCode that code acts on, as condor_holdcodes.h names it. The rule packs know many more."""

    USER_REQUEST = 1
    JOB_POLICY = 3
    FAILED_TO_CREATE_PROCESS = 6
    TRANSFER_OUTPUT_ERROR = 12
    TRANSFER_INPUT_ERROR = 13
    SUBMITTED_ON_HOLD = 15
    SPOOLING_INPUT = 16
    STARTD_HELD_JOB = 21
    SYSTEM_POLICY = 26
    JOB_OUT_OF_RESOURCES = 34
    JOB_DURATION_EXCEEDED = 46
    JOB_EXECUTE_EXCEEDED = 47


POLICY_HOLDS = (HoldCode.JOB_POLICY, HoldCode.SYSTEM_POLICY)
DELIBERATE_HOLDS = (HoldCode.USER_REQUEST, HoldCode.SUBMITTED_ON_HOLD, HoldCode.SPOOLING_INPUT)  # nothing went wrong
