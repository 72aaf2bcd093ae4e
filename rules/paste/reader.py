"""Tries the rules on parts of one job's output."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from rules.engine.rulebook import Rulebook
from rules.model.finding import Finding
from rules.model.job import Job
from rules.paste.messages import findings_in_clean
from rules.runs.exits import outcome

MAY_HAVE_GONE_ON = "The output goes on after this error, so the job may have got past it. Its event log would tell."


@dataclass(frozen=True)
class Reader:
    rulebook: Rulebook
    job: Job | None
    system: str | None  # the batch system that ran it, if the output shows another than HTCondor

    @property
    def has_failed(self) -> bool:
        return bool(self.job and outcome(self.job.ad))

    def read(self, text: str) -> list[Finding]:
        return findings_in_clean(self.rulebook, text, self.job, elsewhere=self.system)

    def shown_by(self, lines: Sequence[str]) -> list[Finding]:
        """With the errors that count only in a job's output."""
        return findings_in_clean(self.rulebook, "\n".join(lines), self.job, presumed=True, elsewhere=self.system)


def doubted(finding: Finding, why: str) -> Finding:
    checks = [finding.check] if finding.check not in ("", MAY_HAVE_GONE_ON) else []
    return replace(finding, confidence="guess", check=why, advice=(*checks, *finding.advice))
