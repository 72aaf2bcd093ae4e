"""What a release does to a held job: what it loses, and whether it sees mended files."""

from dataclasses import dataclass

from rules.model.codes import HoldCode
from rules.model.job import Ad, Status
from rules.text.units import MINUTE, duration

_RUN = ("JobCurrentStartExecutingDate", "EnteredCurrentStatus")
ATTRIBUTES = ("SUBMIT_Iwd", "TransferExecutable", "LastJobStatus", "JobCurrentStartDate", *_RUN)


@dataclass(frozen=True)
class ReleaseEffect:
    ad: Ad

    @property
    def spooled(self) -> bool:
        """Submitted with -spool or -remote: the schedd has its own copies of the executable and the input."""
        return self.ad.get("SUBMIT_Iwd") is not None

    @property
    def ran(self) -> float | None:
        """For how long the attempt that was stopped had run."""
        matched, start, end = map(self.ad.number, ("JobCurrentStartDate", *_RUN))
        if self.ad.integer("LastJobStatus") != Status.RUNNING or not (start and end) or start < (matched or 0):
            return None
        return end - start

    @property
    def loss(self) -> str:
        if (
            "JobCurrentStartExecutingDate" not in self.ad
            or self.ad.integer("HoldReasonCode") == HoldCode.FAILED_TO_CREATE_PROCESS
        ):
            return ""
        if "SuccessCheckpointExitCode" in self.ad:
            return "A release starts it again from its last checkpoint."
        lost = f", so {duration(self.ran)} of running is lost" if self.ran and self.ran >= MINUTE else ""
        return f"A release starts it again from the beginning{lost}."

    @property
    def script(self) -> str:
        """No attribute records copy_to_spool, so it can only be mentioned."""
        if self.spooled:
            return "The job was spooled, so a release would run the old copy: remove it and submit it again."
        if self.ad.get("TransferExecutable") is False:
            return "A release picks up a mended script, since the job runs it in place."
        unless = "copy_to_spool = true" if "Cmd" in self.ad else "-spool, -remote or copy_to_spool = true"
        return f"A release picks up a mended script, unless the job was submitted with {unless}."
