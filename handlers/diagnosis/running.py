"""What running jobs are doing, and what will stop them."""

import heapq
from collections.abc import Sequence
from dataclasses import replace

from handlers.core.context import Context
from handlers.core.diagnosis import Curve, Diagnosis
from handlers.core.reply import Part, folded, headline, note, owner_only, text
from handlers.diagnosis.laggards import hung_among
from handlers.diagnosis.loops import diagnose_loop
from handlers.diagnosis.memory import curve_of, growing
from handlers.lookup.ads import reread
from handlers.lookup.attempts import attempts_of
from handlers.lookup.files import event_log, events_in
from handlers.present.jobs import now_for, they_are
from rules.campaigns import runs
from rules.model.finding import Change, Fix
from rules.model.job import Job, Status
from rules.model.usage import Usage
from rules.runs import attempts, exits, progress, start_loops
from rules.runs.trend import FEWEST_READINGS
from rules.text.units import DAY, MINUTE, clip, count, duration, megabytes

_MOST_LOOKED_AT, _MOST_MAY_HANG = 3, 100
_A_FALSE_START = 5 * MINUTE
_FAR_OFF = 14 * DAY
_RESTART = Fix("Restart", change=Change(then="vacate"))
_SHAPES = {"level": "Its memory has levelled off.", "growing": "Its memory grows, but is far from its request."}


def examine_running(ctx: Context, jobs: Sequence[Job]) -> Diagnosis:
    """Of many, only those nearest to their memory request are looked at closely."""
    closest = reread(ctx, sorted(jobs, key=_share_of_request, reverse=True)[:_MOST_LOOKED_AT])
    curves = [curve_of(ctx, job) for job in closest]
    findings = [growing(ctx, curve) for curve in curves if _will_run_out(curve)]
    ages = {job: ago for job in jobs if (ago := progress.proxy_ran_out(job.ad, now_for(ctx, job)))}
    if ages:
        findings.append(ctx.rulebook.finding("running-proxy-expired", list(ages), ago=next(iter(ages.values()))))
    if looping := [job for job in jobs if start_loops.is_looping(job.ad) and has_just_started(ctx, job)]:
        findings += diagnose_loop(ctx, [*reread(ctx, looping[:1]), *looping[1:]])
    oldest = _oldest(ctx, jobs) if len(jobs) > _MOST_LOOKED_AT else closest
    findings += [replace(each, fixes=(_RESTART,)) for each in hung_among(ctx, oldest, _MOST_LOOKED_AT)]
    troubled = {job.key for finding in findings for job in finding.jobs}
    untroubled = [job for job in jobs if job.key not in troubled] if troubled else jobs
    if len(jobs) == 1:
        described = _described(ctx, curves[0])
        return Diagnosis(findings, folded(described) if findings else described, curves=curves, untroubled=untroubled)
    usage = Usage(closest[0].ad)
    since = min(job.entered_at for job in jobs)
    longest = f", the longest for {duration(now_for(ctx, jobs[0]) - since)}" if since else ""
    words = f"{they_are(jobs)} running{longest}."
    follows_its_use = "MemoryUsage" in (closest[0].ad.stored("RequestMemory") or "")
    if usage.memory and usage.memory_request and not follows_its_use:
        used, asked = megabytes(usage.memory), megabytes(usage.memory_request)
        words += f" Nearest to its memory request is {closest[0].id}, with {used} of {asked}."
    remarks = folded([text(words)], "crowded")
    return Diagnosis(findings, remarks, curves=[*filter(_will_run_out, curves)], untroubled=untroubled)


def _oldest(ctx: Context, jobs: Sequence[Job]) -> list[Job]:
    """Those that could be hung, with their CPU time, which a listing lacks."""
    old = (job for job in jobs if ctx.now - job.entered_at > runs.SHORTEST_HANG)
    return reread(ctx, heapq.nsmallest(_MOST_MAY_HANG, old, key=lambda job: job.entered_at), runs.ATTRIBUTES)


def has_just_started(ctx: Context, job: Job) -> bool:
    return now_for(ctx, job) - job.entered_at < _A_FALSE_START


def _share_of_request(job: Job) -> float:
    usage = Usage(job.ad)
    return (usage.memory or 0) / (usage.memory_request or 1)


def _will_run_out(curve: Curve) -> bool:
    room = (Usage(curve.job.ad).memory_request or 0) - curve.trend.peak
    return curve.trend.shape == "growing" and room < curve.trend.rate * _FAR_OFF


def _described(ctx: Context, curve: Curve) -> list[Part]:
    job, ad, now = curve.job, curve.job.ad, now_for(ctx, curve.job)
    seconds = progress.run_time(job, now)
    host = ad.text("RemoteHost").rpartition("@")[2]
    site = ad.text("MATCH_EXP_JOB_GLIDEIN_Site") or ad.text("MachineAttrGLIDEIN_Site0")
    words = f"{job.id} is {job.status.word}{f' on {host}' if host else ''}{f' at {site}' if site else ''}"
    words += "." if seconds is None else f", {duration(seconds)} into its run."
    parts = [headline(words), text(progress.use_against_request(ad, seconds))]
    if ad.flag("TransferringInput"):
        parts.append(text("Its input is still on its way" + (", in a queue." if ad.flag("TransferQueued") else ".")))
    if (start := ad.number("DeferralTime") or 0) > now:
        parts.append(text(f"It has its machine, and is set to begin on {ctx.moment(start)}."))
    if job.status is Status.SUSPENDED:
        parts.append(text("The machine's policy or a person paused it."))
    parts += _restarts(ctx, job)
    if not _will_run_out(curve):
        few = len(curve.trend.readings) < FEWEST_READINGS
        unknown = "I have too few readings to tell" if few else "Its readings do not show"
        trend = [note(_SHAPES.get(curve.trend.shape, f"{unknown} whether its memory is still growing."))]
        parts += owner_only(trend) if curve.owner_only and not few else trend
    return parts


def _restarts(ctx: Context, job: Job) -> list[Part]:
    again = (job.ad.integer("NumJobStarts") or 0) - 1
    if again < 1:
        return []
    words = f"It has restarted {'once' if again == 1 else count(again, 'time')}"
    if job.ad.integer("NumJobCompletions") and (failure := exits.outcome(job.ad)):
        return [text(f"{words}. An earlier run {exits.how_it_ended(*failure)}.")]
    if reason := job.ad.text("VacateReason") or job.ad.text("LastHoldReason"):
        return [text(f"{words}, last after: {clip(reason, 200)}")]
    last = attempts_of(ctx, job)
    told = [text(f"{words}. Its last attempt {attempts.in_words(each)}.") for each in last]
    if any(map(attempts.reason, last)):
        return told
    logged = start_loops.last_trouble(events_in(ctx, event_log(ctx, job), job))
    why = owner_only([text(f"Its log gives the reason: {clip(logged, 200)}")]) if logged else []
    return [*(told or [text(f"{words}; its ad does not say why.")]), *why]
