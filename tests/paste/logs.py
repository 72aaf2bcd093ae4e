"""Event logs in HTCondor's format, an event every five minutes."""

SUBMIT = (0, "Job submitted from host: <192.0.2.1:9618>")
RUN = (1, "Job executing on host: <192.0.2.2:9618>\n\tSlotName: slot1@node4\n\tMemory = 2048")
BY_HAND = (9, "Job was aborted.\n\tvia condor_rm (by user ana)")


def held(reason, code=21):
    return 12, f"Job was held.\n\t{reason}\n\tCode {code} Subcode 0"


def ended(code):
    return 5, f"Job terminated.\n\t(1) Normal termination (return value {code})"


def using(megabytes):
    return 6, f"Image size of job updated: 1\n\t{megabytes}  -  MemoryUsage of job (MB)"


def log(*events, proc=0):
    return "".join(
        f"{code:03} (040.{proc:03}.000) 2026-03-14 {at // 12:02}:{at % 12 * 5:02}:00 {text}\n...\n"
        for at, (code, text) in enumerate(events)
    )
