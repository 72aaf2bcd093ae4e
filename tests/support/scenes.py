"""Jobs that have failed in given ways, and what staff have been sent."""

from handlers.send.outbox import flush
from tests.kit.recording import NOW, job

CHANNELS = {"support_channels": ["slack:C1"], "staff_channel": "slack:STAFF"}

DISK_FULL = (
    "Transfer input files failure at execution point slot1_1@{machine} while receiving files from access point ap1. "
    "Details: writing to file /var/lib/condor/execute/dir_77/in.root: (errno 28) No space left on device"
)
HOME_FULL = (
    "Transfer output files failure at access point ap1 while receiving files from execution point slot1_1@{machine}. "
    "Details: writing to file /home/{owner}/out.root: (errno 28) No space left on device"
)
INPUT_MISSING = (
    "Transfer input files failure at access point ap1 while sending files to execution point slot1_1@{machine}. "
    "Details: reading from file /home/{owner}/in.root: (errno 2) No such file or directory"
)
NO_SHEBANG = (
    "Error from slot1_1@{machine}: Failed to execute '/var/lib/condor/execute/dir_77/run.sh': "
    "(errno=8: 'Exec format error')"
)
MEMORY = "Error from slot1_1@{machine}: memory usage exceeded request_memory"
STRANGE = "Error from slot1_1@{machine}: the frobnicator gave 17 for /home/{owner}/x"
_CODES = {
    DISK_FULL: (13, 28),
    HOME_FULL: (12, 28),
    INPUT_MISSING: (13, 2),
    NO_SHEBANG: (6, 8),
    MEMORY: (21, 102),
    STRANGE: (999, 0),
}


def held(job_id, owner, reason, machine="node7", **attributes):
    code, subcode = _CODES[reason]
    usual = {
        "HoldReason": reason.format(machine=machine, owner=owner),
        "HoldReasonCode": code,
        "HoldReasonSubCode": subcode,
        "LastRemoteHost": f"slot1_1@{machine}",
        "EnteredCurrentStatus": NOW - 600,
        "JobCurrentStartDate": NOW - 660,
        "Requirements": True,
    }
    return job(job_id, 5, owner, **usual | attributes)


def ended(job_id, owner, machine, code=0, **attributes):
    usual = {"ExitCode": code, "ExitBySignal": False, "EnteredCurrentStatus": NOW - 900}
    return job(job_id, 4, owner, LastRemoteHost=f"slot1_1@{machine}", **usual | attributes)


def sent_to(bot, channel="slack:STAFF"):
    flush(bot.services)
    return [sent for sent in bot.chat.sent if sent.channel == channel]
