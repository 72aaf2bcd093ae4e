"""Sorts pasted texts into ads, submit files, logs, analyses and messages, and gathers what each shows."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import chain, repeat

from rules.engine.rulebook import Rulebook
from rules.model.finding import Finding
from rules.model.job import Ad, Job, JobId, Status
from rules.paste.ads import read_ads
from rules.paste.better_analyze import LAST_REFUSAL, analysis_finding, is_analysis, stated_status
from rules.paste.better_analyze_summary import summary_findings
from rules.paste.bygones import without_earlier_submissions, without_errors_got_past
from rules.paste.clean import clean, rejoined, unpacked
from rules.paste.crab import Crab, crab_findings, read_crab
from rules.paste.dagman import Dag, dag_findings
from rules.paste.events import around_events, event_findings, logged_job, most_starts
from rules.paste.messages import findings_in_clean, pasted_job
from rules.paste.noise import DAG_COMPLETED
from rules.paste.passages import EACH_END
from rules.paste.prose import prose_of, told_finding
from rules.paste.quotes import quoted_findings
from rules.paste.ranking import is_vague, root_cause_first
from rules.paste.script_checks import script_remarks
from rules.paste.stderr import findings_of_output
from rules.paste.submissions import since_the_failures
from rules.paste.submit_checks import submit_findings, submit_remarks
from rules.paste.submit_file import SubmitFile, read_submit_file
from rules.paste.tool_tables import (
    BY_CODE_HEAD,
    ce_daemons_missing,
    queue_states,
    with_hold_rows,
)
from rules.paste.workflow_ids import named_clusters
from rules.runs.eventlog import Event, by_job, parse_events
from rules.text.plain_text import decode, normalise
from rules.text.units import count, listing

MOST_JOBS = 20_000

_OF_A_RUN = re.compile(r": line \d+: |^Traceback \(", re.MULTILINE)
_CURLY_QUOTES = re.compile(r'^[ >]{0,20}(?:\+\w{1,80}|requirements) {0,40}=[^\n"]{0,400}[“”]', re.I | re.MULTILINE)


@dataclass
class Paste:
    jobs: list[Job] = field(default_factory=list)  # those that came as ads
    slots: list[Ad] = field(default_factory=list)
    submit_files: list[SubmitFile] = field(default_factory=list)
    events: list[Event] = field(default_factory=list)
    logs: int = 0  # how many texts the events came from
    texts: list[str] = field(default_factory=list)  # all that is none of these
    files: set[str] = field(default_factory=set)  # those of the texts that came as files
    scripts: list[str] = field(default_factory=list)  # the starts of files whose words of failure are only code
    states: Counter[Status] = field(default_factory=Counter)  # from condor_q's tables
    dag: Dag = field(default_factory=Dag)
    crab: list[Crab] = field(default_factory=list)
    prose: set[str] = field(default_factory=set)  # the lines that a person wrote around it
    held: list[JobId] = field(default_factory=list)  # from condor_q's tables too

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
    passed: list[str]  # of failures that are over
    all_clear: list[str]
    table_findings: list[Finding]
    table_summary: list[str]
    caveats: list[str]
    empty_files: bool
    clusters: list[int]  # that a workflow tool names
    told: Finding | None  # for a report in words alone


def report_on(rulebook: Rulebook, message: str, files: Sequence[bytes] = (), *, asked: bool) -> Report:
    """The files become text one at a time. Unless the bot was `asked`, it takes no program's error for a job's."""
    paste = read_paste([message], map(decode, files))
    findings, passed = _story(rulebook, paste, asked=asked)
    remarks = [each for file in paste.submit_files[:1] for each in submit_remarks(rulebook, file)]
    return Report(
        paste.jobs[:MOST_JOBS],
        paste.slots,
        paste.submit_files[:1],
        findings,
        passed,
        all_clear(paste, had_failures=bool(passed)),
        table_findings(rulebook, paste),
        table_summary(paste),
        [*remarks, *([] if passed else since_the_failures(paste.logged)), *caveats(paste)],
        empty_files=not any(normalise(decode(content)).strip() for content in files),
        clusters=named_clusters(paste.texts),
        told=told_finding(rulebook, paste.texts[0]) if asked and len(paste.texts) == 1 else None,
    )


def read_paste(texts: Iterable[str], files: Iterable[str] = ()) -> Paste:
    paste = Paste()
    for whole, is_a_file in chain(zip(texts, repeat(False)), zip(files, repeat(True))):
        paste.prose |= prose_of(whole)
        crab, text = read_crab(clean(whole))
        paste.crab += [crab] if crab else []
        ads = read_ads(rejoined(text))
        paste.jobs += ads.jobs
        paste.slots += ads.slots
        text = with_hold_rows(unpacked(ads.rest))
        if events := parse_events(text):
            paste.events += events
            paste.logs += 1
            text = around_events(text)
        text = paste.dag.read(text)
        if not is_analysis(text) and (file := read_submit_file(text)):
            file.curly_quotes = bool(_CURLY_QUOTES.search(whole))
            paste.submit_files.append(file)
            text = file.rest
        elif is_a_file and _is_a_script(text):
            paste.scripts.append(whole[:EACH_END])
            continue
        states, held = queue_states(text)
        paste.states += states
        paste.held += held
        paste.texts += [text] * bool(text.strip())
        paste.files |= {text} if is_a_file else set()
    return paste


def _is_a_script(text: str) -> bool:
    """A site's wrapper may print the script before its output, and then the shell's errors name its lines."""
    return text.startswith("#!") and not _OF_A_RUN.search(text)


def text_findings(rulebook: Rulebook, paste: Paste, *, asked: bool = True) -> list[Finding]:
    """All that needs no ad to be evaluated, in order."""
    return _story(rulebook, paste, asked=asked)[0]


def _story(rulebook: Rulebook, paste: Paste, *, asked: bool) -> tuple[list[Finding], list[str]]:
    """The findings, and a sentence for each failure that is over."""
    logged = paste.logged
    # Output that comes with one job's ad or log is taken for that job's.
    jobs = paste.jobs or ([logged_job(*logged)] if len(logged) == 1 else [])
    job = jobs[0] if len(jobs) == 1 else None
    findings = event_findings(rulebook, logged)
    passed: list[str] = []
    if paste.logs == 1:  # separate logs may be of separate work
        findings, passed = without_earlier_submissions(rulebook, findings, logged)
    findings = [*dag_findings(rulebook, paste.dag.failed[:MOST_JOBS]), *findings]
    findings += [each for crab in paste.crab for each in crab_findings(rulebook, crab)]
    read = partial(findings_of_output, rulebook, job=job, asked=asked)
    with_prose = []
    for text in paste.texts:
        if is_analysis(text) and (analysis := analysis_finding(rulebook, text)):
            findings.append(analysis)
            text = text.replace(LAST_REFUSAL, "")
        findings += summary_findings(rulebook, text)
        if missing := ce_daemons_missing(text):
            findings.append(rulebook.finding("table-ce-daemons", missing=missing))
        pasted = "\n".join(line for line in text.split("\n") if line not in paste.prose) if paste.prose else text
        with_prose += [text] * (pasted != text)
        findings += read(pasted, is_a_file=text in paste.files)
    if with_prose and all(map(is_vague, findings)):  # the prose may say whose error it is, or quote the only one
        quoted = [each for text in with_prose for each in read(text, is_a_file=text in paste.files)]
        spoken = {each.cause for line in paste.prose for each in findings_in_clean(rulebook, line)} if findings else ()
        findings = [*(each for each in quoted if each.cause not in spoken), *findings]
    if asked and not findings:
        findings = [each for text in paste.texts if text not in paste.files for each in quoted_findings(rulebook, text)]
    if not (jobs or logged or paste.dag.failed):  # which may show that a job failed after all
        findings, passed = without_errors_got_past(findings)
    findings += [finding for file in paste.submit_files for finding in submit_findings(rulebook, file)]
    return root_cause_first(rulebook, findings), passed


def table_findings(rulebook: Rulebook, paste: Paste) -> list[Finding]:
    held = paste.states[Status.HELD]
    return [rulebook.finding("table-held", [*map(pasted_job, paste.held[:MOST_JOBS])], held=held)] if held else []


def all_clear(paste: Paste, *, had_failures: bool = False) -> list[str]:
    """What there is to say of a paste with no findings, if it was recognised at all."""
    of_scripts = script_remarks(paste.scripts, paste.submit_files)
    sentences = [*of_scripts, *(crab.ending for crab in paste.crab if crab.ending)]
    if paste.events:
        states = Counter(logged_job(events).status for events in paste.logged)
        restarts = f", though a job had to start {starts} times" if (starts := most_starts(paste.logged)) else ""
        no_failure = f"I see no {'other ' * had_failures}failure in this log{restarts}."
        sentences.append(f"{no_failure} It ends with {_in_states(states)}.")
        if Status.COMPLETED in states and not paste.texts:
            sentences.append(
                "A script can exit with 0 after its program crashed. If output is missing, send me the stderr."
            )
    elif had_failures:
        sentences.append(
            "I see no error at its end, but that step's results may be missing. Its event log says how the job ended."
        )
    if paste.submit_files and not of_scripts:
        sentences.append("I found no mistake in this submit file. I cannot see whether the files that it names exist.")
    if paste.scripts and not of_scripts:
        sentences.append("I do not check what a script does. If a job failed, send me its stderr or its event log.")
    if paste.slots and not paste.jobs:
        sentences.append(f"I read {count(len(paste.slots), 'slot ad')}. Add a job's ad (condor_q -long) to match them.")
    if any(DAG_COMPLETED in text for text in paste.texts):
        sentences.append("DAGMan says that all its jobs completed.")
    elif paste.dag.unfinished:
        sentences.append("No node failed, so the DAG was removed or aborted. Submit it again to run what is left.")
    elif paste.dag.seen:
        sentences.append("I see no failed node of the DAG in this.")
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
    if len(failed := paste.dag.failed) > MOST_JOBS:
        sentences.append(f"Of the DAG's {len(failed):,} failed nodes I read the first {MOST_JOBS:,}.")
    if len(paste.jobs) > MOST_JOBS:
        sentences.append(f"Of the {len(paste.jobs):,} job ads I read the first {MOST_JOBS:,}.")
    if any(len(text) > 2 * EACH_END for text in paste.texts):
        sentences.append("It is long, so I read its start and end in full, and searched between them only for errors.")
    return sentences


def _in_states(states: Counter[Status]) -> str:
    return listing([f"{count(number, 'job')} {status.word}" for status, number in states.most_common()])
