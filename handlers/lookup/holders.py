"""Holds that someone other than the owner made. HTCondor lets the owner release them, but they were meant to stay."""

from handlers.core.context import Services
from rules.model.codes import HoldCode
from rules.model.holders import Holder, holder_in
from rules.model.job import Job, Status


def other_holder(services: Services, job: Job) -> Holder | None:
    if job.id.is_factory:
        holder = holder_in(job.ad.text("JobMaterializePauseReason"))
    elif job.status is Status.HELD and job.ad.get("HoldReasonCode") == HoldCode.USER_REQUEST:
        holder = holder_in(job.ad.text("HoldReason"))
    else:
        return None
    if holder is None or (holder.user in (job.owner, job.account.user) and not holder.person):
        return None
    return None if holder.person and any(each.owns(job) for each in services.accounts_of(holder.person)) else holder
