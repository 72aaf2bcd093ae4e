"""How an announcement is worded, and where it shows."""

from collections.abc import Sequence

from handlers.core.context import Context
from handlers.core.ports.staff import Notice
from handlers.core.reply import Part, Reply, text
from rules.incidents.failures import FaultDomain, site_of
from rules.model.job import ACTIVE, Job, machine_of
from rules.text.units import DAY

_LEAD = DAY  # how long before its start it shows in answers
_MOST_IN_AN_ANSWER = 2


def when_and_where(ctx: Context, notice: Notice) -> str:
    kind = {"all": "Downtime", "none": "Notice"}[notice.hits] if isinstance(notice.hits, str) else ""
    start = f" from {ctx.moment(notice.starts)}" if notice.starts > ctx.now else ""
    return f"{kind or f'Downtime of {notice.hits}'}{start} until {ctx.moment(notice.ends)}"


def notice_line(ctx: Context, notice: Notice) -> Part:
    return text(f"{when_and_where(ctx, notice)}: {notice.words}")


def is_at(place: FaultDomain, job: Job) -> bool:
    machine = job.ad.text("RemoteHost").rpartition("@")[2] if job.status in ACTIVE else machine_of(job)
    names = {"schedd": job.schedd.name, "machine": machine, "site": site_of(job)}
    return place.pool == job.schedd.pool and names.get(place.kind) == place.name


def with_notices(ctx: Context, reply: Reply) -> Reply:
    """A finisher, for answers about jobs and errors. A schedd's downtime also shows wherever one did not answer."""
    jobs: Sequence[Job] = reply.jobs or [job for finding in reply.findings for job in finding.jobs]
    lacks_a_schedd = any(part.unchecked for part in reply.all_parts) or any(
        finding.cause == "daemon-unreachable" for finding in reply.findings
    )
    if not (jobs or reply.findings or lacks_a_schedd) or reply.route == "replace" or not ctx.may_ask_pool:
        return reply

    def matters(notice: Notice) -> bool:
        if isinstance(notice.hits, str):
            return bool(jobs or reply.findings) or (notice.hits == "all" and notice.starts <= ctx.now)
        is_down = notice.hits.kind == "schedd" and notice.starts <= ctx.now
        return (is_down and lacks_a_schedd) or any(is_at(notice.hits, job) for job in jobs)

    coming = (each for each in ctx.store.staff.notices.current(ctx.now) if each.starts <= ctx.now + _LEAD)
    due = [each for each in coming if matters(each) and notice_line(ctx, each) not in reply.all_parts]
    return reply.plus(notice_line(ctx, notice) for notice in due[:_MOST_IN_AN_ANSWER]) if due else reply
