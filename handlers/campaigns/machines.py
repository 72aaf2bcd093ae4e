"""Whether failures go with a machine."""

from collections import Counter
from collections.abc import Sequence

from handlers.core.context import Context
from handlers.core.invocation import Invocation
from handlers.core.reply import Part, Reply, headline, note, table, text
from handlers.lookup.campaigns import standings
from rules.campaigns.identity import Campaign
from rules.campaigns.runs import suspect_machine
from rules.model.job import machine_of
from rules.model.sorting import grouped
from rules.text.units import clip, count, listing

_MOST_CAMPAIGNS, _MOST_ROWS = 10, 5


def asks_about_machines(asked: Invocation) -> bool:
    """A node may also be a DAG's."""
    is_a_machine = asked.says("node", "nodes") and asked.says("same", "one", "single", "particular", "bad", "worker")
    return "failed" in asked.jobs.traits and (is_a_machine or asked.says("machine", "machines", "host", "hosts"))


def failures_by_machine(ctx: Context, campaigns: Sequence[Campaign], notes: Sequence[Part]) -> Reply | None:
    """None if no job that failed has run."""
    counted, unread = standings(ctx, campaigns[:_MOST_CAMPAIGNS], ["LastRemoteHost"])
    troubled = [each for each in counted if any(map(machine_of, each.of("failed")))]
    failed, done = (
        [job for each in troubled for job in each.of(state) if machine_of(job)] for state in ("failed", "done")
    )
    if not failed:
        return None
    failures, successes = Counter(map(machine_of, failed)), Counter(map(machine_of, done))
    [(worst, most)] = failures.most_common(1)
    if len(failures) == 1:
        lead = f"{f'All {most:,} failures were' if most > 1 else 'The one failure was'} on {worst}."
    else:
        lead = f"The {len(failed):,} failures were on {len(failures):,} machines, {most:,} of them on {worst}."
    by_machine = sorted(grouped(failed, machine_of).values(), key=len, reverse=True)[:_MOST_ROWS]
    suspects = [
        name
        for own in by_machine
        if (name := machine_of(own[0])) and successes[name] < len(own) and suspect_machine(own, done)
    ]
    if suspects:
        verdict = f"More failed than succeeded on {listing(suspects)}, which may be at fault."
    elif successes[worst]:
        verdict = f"{count(successes[worst], 'job')} succeeded there too."
    else:
        verdict = "That is too little to blame a machine."
    rows = [[name, f"{number:,}", f"{successes[name]:,}"] for name, number in failures.most_common(_MOST_ROWS)]
    parts = [headline(lead), text(verdict), *[table([["machine", "failed", "done"], *rows])] * (len(rows) > 1)]
    parts.append(note(f"That is of {listing([clip(each.campaign.name, 30) for each in troubled])}."))
    parts += [note(f"I looked at the newest {_MOST_CAMPAIGNS} campaigns.")] * (len(campaigns) > _MOST_CAMPAIGNS)
    return Reply([*parts, *dict.fromkeys([*notes, *unread])], jobs=failed)
