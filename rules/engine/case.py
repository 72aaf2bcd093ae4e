"""What a rule is tried on: one reason or message, and the job that it belongs to if that is known."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from rules.engine import reasons
from rules.engine.stated_codes import stated_codes
from rules.engine.transfer import Transfer, read_transfer
from rules.model.job import Job
from rules.policy.clauses import Clause, quoted_clause
from rules.text.secrets import redact
from rules.text.units import clip

Source = Literal["hold", "remove", "message"]
_LONGEST_TEXT = 8000
_FIRST_VACATE_CODE = 1000


@dataclass(frozen=True)
class Case:
    text: str
    source: Source = "message"
    code: int | None = None
    subcode: int | None = None
    job: Job | None = None
    clause: Clause | None = None
    imposed: frozenset[str] = frozenset()  # in lower case, the job's attributes that the site has set

    @classmethod
    def of_hold(cls, job: Job, clause: Clause | None = None) -> "Case":
        ad = job.ad
        return cls(
            ad.text("HoldReason"), "hold", ad.integer("HoldReasonCode"), ad.integer("HoldReasonSubCode"), job, clause
        )

    @classmethod
    def of_removal(cls, job: Job, clause: Clause | None = None) -> "Case":
        return cls(job.ad.text("RemoveReason"), "remove", job=job, clause=clause)

    @cached_property
    def line(self) -> str:
        """The text as patterns see it: bounded, without secrets, and on one line however it was wrapped."""
        return clip(" ".join(redact(self.text).split()), _LONGEST_TEXT)

    @cached_property
    def codes(self) -> tuple[int | None, int | None]:
        """The hold code and subcode as given, or else as the text states them."""
        return (self.code is None and stated_codes(self.line)) or (self.code, self.subcode)

    @cached_property
    def transfer(self) -> Transfer | None:
        return read_transfer(self.line, self.codes[1])

    @cached_property
    def fired(self) -> Clause | None:
        """The clause as worked out from the job, or else as far as the text shows it."""
        return self.clause or quoted_clause(self.line, self.job.ad.integer("LastJobStatus") if self.job else None)

    @cached_property
    def is_removal(self) -> bool:
        if self.source != "message" or self.code is not None:
            return self.source == "remove"
        return reasons.is_marked_as_removal(self.line)

    @cached_property
    def in_own_words(self) -> bool:
        """A hold or remove reason that a site or a user may have worded, where a loose pattern is safe."""
        if self.transfer or reasons.is_in_htcondors_words(self.line):
            return False
        if self.source != "message" or 0 < (self.codes[0] or 0) < _FIRST_VACATE_CODE:
            return True
        return self.is_removal or reasons.is_marked_as_hold(self.line) or reasons.is_notice(self.line)
