"""status: a user's jobs by batch and state, with the causes of the held ones."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.reply import Button, Part, Reply, headline, note, says, table, text
from handlers.diagnosis.held import diagnose_held
from handlers.diagnosis.memory import with_growth
from handlers.diagnosis.vetting import vetted
from handlers.diagnosis.why import explain_jobs
from handlers.language.job_words import Query, lone_name, naming
from handlers.lookup.clusters import unmade
from handlers.lookup.locate import locate, owned_jobs
from handlers.present.deadlines import deadline_sentence
from handlers.present.findings import named_fix_buttons, one_line, states, why_button
from rules.model.finding import Finding
from rules.model.job import Job, Status
from rules.text.units import clip, count

_MOST_BATCHES = 10
_MOST_CAUSES = 4
_COLUMNS = {"run": Status.RUNNING, "idle": Status.IDLE, "held": Status.HELD}


def status(ctx: Context, query: Query) -> Reply:
    if name := lone_name(query):
        is_schedd = any(name in (each.name, re.split("[.@]", each.name)[0]) for each in ctx.pool.directory().schedds)
        query = replace(query, schedd=name) if is_schedd else replace(query, user=name)
    located = locate(ctx, query, again="status {}") if query.refs else owned_jobs(ctx, query)
    jobs = located.jobs
    if query.refs and len(jobs) == 1:
        return explain_jobs(ctx, jobs).plus(located.notes)
    subject = "There are" if query.refs else f"User {query.user} has" if query.user else "You have"
    if not jobs:
        where = "the queues that I could check" if located.notes else "the queue"
        return Reply([headline(f"{subject} no jobs in {where}."), *located.notes])
    parts = [headline(f"{subject} {count(len(jobs), 'job')}: {states(jobs)}."), *_batches(jobs)]
    held = [job for job in jobs if job.status is Status.HELD]
    findings = [finding for finding in diagnose_held(ctx, held) if not finding.owner_only]
    parts += [text(f"Held, {one_line(finding)}") for finding in findings[:_MOST_CAUSES]]
    if len(findings) > _MOST_CAUSES:
        parts.append(note(f"And {count(len(findings) - _MOST_CAUSES, 'rarer cause')}."))
    parts += [*unmade(jobs), note(deadline_sentence(ctx, jobs)), *located.notes]
    buttons = _first_fix(ctx, findings[:_MOST_CAUSES])
    buttons += [button for finding in findings[:_MOST_CAUSES] for button in why_button(finding)]
    if idle := naming(job for job in jobs if job.status is Status.IDLE):
        buttons.append(says("Why idle", f"why idle {idle}"))
    return Reply([part for part in parts if part.text], buttons, findings, jobs)


def _first_fix(ctx: Context, findings: Sequence[Finding]) -> list[Button]:
    """Only an edit will do. A bare release or a removal needs the advice that is behind Why."""
    for finding in findings:
        fixes = vetted(ctx, with_growth(ctx, finding).findings[-1:])[0].fixes  # none, where more memory would not do
        edits = tuple(fix for fix in fixes[:1] if fix.change and fix.change.values)
        if finding.confidence == "sure" and (buttons := named_fix_buttons(ctx, replace(finding, fixes=edits))):
            return buttons[:1]
    return []


def _batches(jobs: Sequence[Job]) -> list[Part]:
    """Newest first. A DAG's nodes count with their manager."""
    batches: dict[object, list[Job]] = {}
    for job in jobs:
        name = job.ad.get("JobBatchName") or job.ad.get("DAGManJobId") or job.id.cluster
        batches.setdefault((job.schedd, name), []).append(job)
    newest = sorted(batches.values(), key=lambda batch: (batch[0].ad.number("QDate") or 0, batch[0].id), reverse=True)
    several = len({job.schedd for job, *_ in newest}) > 1
    rows = [["cluster", *_COLUMNS, "schedd" * several, "batch"]]
    for batch in newest[:_MOST_BATCHES]:
        first, tally = batch[0], Counter(job.status for job in batch)
        tally[Status.RUNNING] += tally[Status.TRANSFERRING_OUTPUT] + tally[Status.SUSPENDED]
        more = "+" if any(job.id.cluster != first.id.cluster for job in batch) else ""
        name = first.ad.text("JobBatchName")
        numbers = [f"{tally[state]:,}" if tally[state] else "-" for state in _COLUMNS.values()]
        rows.append([f"{first.id.cluster}{more}", *numbers, first.schedd.name.split(".")[0] * several, clip(name, 24)])
    filled = [column for column in zip(*rows, strict=True) if any(column[1:])]
    hidden = len(newest) - _MOST_BATCHES
    older = [note(f"And {count(hidden, 'older batch', 'older batches')}.")] if hidden > 0 else []
    return [table(list(zip(*filled, strict=True))), *older]
