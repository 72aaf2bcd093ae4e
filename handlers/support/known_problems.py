"""known problems: whether the daemons answer, and the incidents that are open."""

from collections.abc import Sequence

from handlers.core.context import Context
from handlers.core.invocation import Invocation, JobSelector, runs
from handlers.core.ports.support import Incident
from handlers.core.reply import Part, Reply, headline, text
from handlers.diagnosis.health import health, schedds_mentioned
from handlers.diagnosis.incidents import established, staffs_word
from handlers.support.triage import notices, triage
from rules.model.job import Schedd
from rules.text.units import count

_MOST_INCIDENTS = 8


def known_problems(ctx: Context, asked: Invocation) -> Reply:
    if ctx.staff and asked.name:
        return triage(ctx, asked)
    named = schedds_mentioned(ctx, asked)
    daemons = ctx.meanwhile(health, named)
    if ctx.staff:
        return triage(ctx, asked).led_by(*daemons.result())
    is_worth_saying = named or any(part.unchecked for part in daemons.result())
    lead, buttons = daemons.result() if is_worth_saying else [], [runs("The pool", "pool")]
    if not (incidents := established(ctx.services)):
        words = "I know of no open incident. I see one only once several users' jobs fail in the same place."
        own = [Invocation("why", JobSelector(mine=True)).button("Check my jobs")] if ctx.own_accounts else []
        return Reply([*lead, *notices(ctx), text(words)], [*buttons, *own])
    elsewhere = ", but not there" if named and all(_is_elsewhere(each, named) for each in incidents) else ""
    heading = headline(f"{count(len(incidents), 'incident')} open{elsewhere}")
    return Reply([*lead, heading, *(_line(ctx, each) for each in incidents[-_MOST_INCIDENTS:]), *notices(ctx)], buttons)


def _is_elsewhere(incident: Incident, schedds: Sequence[Schedd]) -> bool:
    return incident.scope.kind == "schedd" and all(incident.scope.name != each.name for each in schedds)


def _line(ctx: Context, incident: Incident) -> Part:
    words = f"On {incident.scope} since {ctx.moment(incident.since)}: {incident.title}."
    return text(" ".join([words, *staffs_word(ctx, incident)]))
