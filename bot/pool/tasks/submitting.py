"""Tasks that try new jobs against the site's rules, and submit them."""

from collections.abc import Mapping, Sequence

from bot.pool.daemons import Daemons
from bot.pool.tasks import forecasting, reading, trying
from handlers.core.ports.changes import Forecast, Objection
from handlers.core.ports.pool import Refused
from rules.bindings import trial
from rules.model.job import Job, Schedd, literal
from rules.model.site import Limits


def try_new(
    daemons: Daemons, schedd: Schedd, jobs: Sequence[tuple[Job, Mapping[str, str]]], now: float, profile: Limits
) -> tuple[list[Objection], Forecast]:
    site = trying.site_rules(daemons, schedd, fresh=True)
    policy = forecasting.read_policy(daemons, schedd, profile, fresh=True)
    objections, hits = [], {}
    for job, edits in jobs:
        ban = site.ban(job.account.user)
        found = [(ban, True)] if ban else trial.objections(site, job, edits, releases=False)
        objections += [Objection(words, [job.id], refuses) for words, refuses in found]
        if hit := trial.first_hit(job, edits, None, policy, now):
            hits[job.id] = hit
    return objections, Forecast(hits, policy.assumed)


def submit(daemons: Daemons, schedd: Schedd, description: str, user: str) -> int:
    """The schedd takes another's name only from a queue super user, and puts it into its own domain."""
    owner, _, domain = user.partition("@")
    if domain and domain != reading.config(daemons, schedd, "UID_DOMAIN").get("UID_DOMAIN"):
        raise Refused(f"would not run the jobs as {user}, whose domain is not its own")
    if trying.site_rules(daemons, schedd, fresh=True).ban(user):
        raise Refused(f"does not let {user} submit jobs")
    return daemons.submit(schedd, f"MY.Owner = {literal(owner).replace('$', '$(DOLLAR)')}\n{description}")
