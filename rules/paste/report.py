"""Sorts pasted texts into ads, submit files, logs, analyses and messages, and gathers what each shows."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain

from rules.engine.rulebook import Rulebook
from rules.model.finding import Finding
from rules.model.job import Ad, Job, JobId, Status
from rules.paste.ads import read_ads
from rules.paste.better_analyze import LAST_REFUSAL, analysis_finding, is_analysis, stated_status
from rules.paste.better_analyze_summary import summary_findings
from rules.paste.clean import clean, rejoined, unpacked
from rules.paste.events import around_events, event_findings, logged_job
from rules.paste.messages import findings_in_clean, pasted_job
from rules.paste.noise import DAG_COMPLETED
from rules.paste.passages import EACH_END
from rules.paste.submit_checks import submit_findings
from rules.paste.submit_file import SubmitFile, read_submit_file
from rules.paste.tool_tables import (
    BY_CODE_HEAD,
    ce_daemons_missing,
    queue_states,
    with_hold_rows,
)
from rules.runs.eventlog import Event, by_job, parse_events
from rules.text.plain_text import decode, normalise
from rules.text.units import count, listing

MOST_JOBS = 20_000

_CURLY_QUOTES = re.compile(r'^[ >]{0,20}(?:\+\w{1,80}|requirements) {0,40}=[^\n"]{0,400}[“”]', re.I | re.MULTILINE)


@dataclass
class Paste:
    jobs: list[Job] = field(default_factory=list)  # those that came as ads
    slots: list[Ad] = field(default_factory=list)
    submit_files: list[SubmitFile] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)  # all that is none of these
    states: Counter[Status] = field(default_factory=Counter)  # from condor_q's tables
    held: list[JobId] = field(default_factory=list)  # likewise

    @cached_property
    def all_logged(self) -> list[list[Event]]:
        return list(by_job(self.events).values())

    @property
    def logged(self) -> list[list[Event]]:
        """Each job's events. Of very many jobs, the first and the last."""
        half = MOST_JOBS // 2
        return [*self.all_logged[:half], *self.all_logged[half:][-half:]]


@dataclass(frozen=True)
class Report:
    """What a paste shows, without its text."""

    jobs: list[Job]
    slots: list[Ad]
    submit_files: list[SubmitFile]  # the first one
    findings: list[Finding]
    all_clear: list[str]
    table_findings: list[Finding]
    table_summary: list[str]
    caveats: list[str]
    empty_files: bool


def report_on(rulebook: Rulebook, message: str, files: Sequence[bytes] = ()) -> Report:
    """The files become text one at a time."""
    paste = read_paste(chain([message], map(decode, files)))
    return Report(
        paste.jobs[:MOST_JOBS],
        paste.slots,
        paste.submit_files[:1],
        text_findings(rulebook, paste),
        all_clear(paste),
        table_findings(rulebook, paste),
        table_summary(paste),
        caveats(paste),
        empty_files=not any(normalise(decode(content)).strip() for content in files),
    )


def read_paste(texts: Iterable[str]) -> Paste:
    paste = Paste()
    for whole in texts:
        ads = read_ads(rejoined(clean(whole)))
        paste.jobs += ads.jobs
        paste.slots += ads.slots
        text = with_hold_rows(unpacked(ads.rest))
        if events := parse_events(text):
            paste.events += events
            text = around_events(text)
        if not is_analysis(text) and (file := read_submit_file(text)):
            file.curly_quotes = bool(_CURLY_QUOTES.search(whole))
            paste.submit_files.append(file)
            text = file.rest
        states, held = queue_states(text)
        paste.states += states
        paste.held += held
        paste.texts += [text] * bool(text.strip())
    return paste


def text_findings(rulebook: Rulebook, paste: Paste) -> list[Finding]:
    """All that needs no ad to be evaluated."""
    logged = paste.logged
    # Output that comes with one job's ad or log is taken for that job's.
    jobs = paste.jobs or ([logged_job(*logged)] if len(logged) == 1 else [])
    findings = event_findings(rulebook, logged)
    for text in paste.texts:
        if is_analysis(text) and (analysis := analysis_finding(rulebook, text)):
            findings.append(analysis)
            text = text.replace(LAST_REFUSAL, "")
        findings += summary_findings(rulebook, text)
        if missing := ce_daemons_missing(text):
            findings.append(rulebook.finding("table-ce-daemons", missing=missing))
        findings += findings_in_clean(rulebook, text, jobs[0] if len(jobs) == 1 else None)
    return findings + [finding for file in paste.submit_files for finding in submit_findings(rulebook, file)]


def table_findings(rulebook: Rulebook, paste: Paste) -> list[Finding]:
    held = paste.states[Status.HELD]
    return [rulebook.finding("table-held", [*map(pasted_job, paste.held[:MOST_JOBS])], held=held)] if held else []


def all_clear(paste: Paste) -> list[str]:
    """What there is to say of a paste with no findings, if it was recognised at all."""
    sentences = []
    if paste.events:
        states = Counter(logged_job(events).status for events in paste.logged)
        sentences.append(f"I see no failure in this log. It ends with {_in_states(states)}.")
    if paste.submit_files:
        sentences.append("I found no mistake in this submit file. I cannot see whether the files that it names exist.")
    if paste.slots and not paste.jobs:
        sentences.append(f"I read {count(len(paste.slots), 'slot ad')}. Add a job's ad (condor_q -long) to match them.")
    if any(DAG_COMPLETED in text for text in paste.texts):
        sentences.append("DAGMan says that all its jobs completed.")
    if any(ce_daemons_missing(text) == [] for text in paste.texts):
        sentences.append("The CE's collector, master, schedd and job router are all up. condor_ce_trace tests a job.")
    for status in filter(None, (stated_status(text) for text in paste.texts if is_analysis(text))):
        sentences.append(f"The analysis says that the job is {status}, so its figures on matching do not matter.")
    return sentences


def table_summary(paste: Paste) -> list[str]:
    why = " For why a job is idle, paste what condor_q -better-analyze prints." * (Status.IDLE in paste.states)
    return [f"The table shows {_in_states(paste.states)}.{why}"] if paste.states else []


def caveats(paste: Paste) -> list[str]:
    sentences = []
    if unchecked := list(dict.fromkeys(each for file in paste.submit_files for each in file.not_checked)):
        sentences.append(f"Not checked: {listing(unchecked)}. I read a submit file as text, and run nothing in it.")
    if any(BY_CODE_HEAD in text for text in paste.texts):
        sentences.append("That table shows only the oldest job of each hold code, and so does this answer.")
    if len(paste.all_logged) > MOST_JOBS:
        sentences.append(f"Of the log's {len(paste.all_logged):,} jobs I read the first and last {MOST_JOBS // 2:,}.")
    if len(paste.jobs) > MOST_JOBS:
        sentences.append(f"Of the {len(paste.jobs):,} job ads I read the first {MOST_JOBS:,}.")
    if any(len(text) > 2 * EACH_END for text in paste.texts):
        sentences.append("It is long, so I read its start and end in full, and searched between them only for errors.")
    return sentences


def _in_states(states: Counter[Status]) -> str:
    return listing([f"{count(number, 'job')} {status.word}" for status, number in states.most_common()])
