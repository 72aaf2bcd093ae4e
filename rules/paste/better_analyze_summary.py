"""The table of condor_q -analyze:summary, which has a row for each kind of job."""

import re

from rules.engine.rulebook import Rulebook
from rules.model.finding import Finding
from rules.model.job import JobId
from rules.model.sorting import grouped
from rules.paste.messages import pasted_job

_HEAD = re.compile(r"Members/Idle +Requirements +Rejects Job")
_ROW = re.compile(
    r"^[ \t]*(?P<cluster>\d{1,10})\.(?P<proc>\d{1,7}) +(?:(?:\d{1,9}:)?\d{1,9}/(?P<idle>\d{1,9}) +)?"
    r"(?P<suitable>\d{1,9}) +(?P<refusing>\d{1,9}) +(?P<running>\d{1,9}/)?\d{1,9} +\d{1,9} +\d{1,9}\b",
    re.MULTILINE,
)


def summary_findings(rulebook: Rulebook, text: str) -> list[Finding]:
    head = _HEAD.search(text)
    rows = [row for row in _ROW.finditer(text, head.end()) if _waits(row)] if head else []
    findings = []
    for rule_id, own in grouped(rows, _rule_id).items():
        jobs = [pasted_job(JobId(int(row["cluster"]), int(row["proc"]))) for row in own]
        alike = sum(int(row["idle"] or 1) - 1 for row in own)
        findings.append(rulebook.finding(rule_id, jobs, row=True, name=str(jobs[0].id), alike=alike))
    return findings


def _waits(row: re.Match[str]) -> bool:
    return int(row["idle"]) > 0 if row["idle"] else not row["running"]


def _rule_id(row: re.Match[str]) -> str:
    if not (suitable := int(row["suitable"])):
        return "analysis-nothing-fits"
    return "analysis-slots-refuse" if int(row["refusing"]) >= suitable else "analysis-waiting"
