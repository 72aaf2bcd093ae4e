"""What keeps a job and the slots apart, on either side."""

from collections import Counter
from collections.abc import Sequence

from rules.bindings import gpus
from rules.bindings.match import Match
from rules.bindings.slots import Slots
from rules.expr.expressions import constant, references
from rules.idle.matching import Obstacle, Offer, Rejection
from rules.idle.needs import need_in
from rules.model.job import Value
from rules.text.spelling import near_spellings

_MOST_VALUES = 200
_MOST_REJECTIONS = 4


def open_to_job(match: Match) -> Slots:
    """The slots that would take the job if it asked for less, or all of them if there are none."""
    conditions = match.table.conditions
    others = [text for text in conditions if not any(map(is_request, match.reads(text, of_job=False)[1]))]
    return match.willing(others) or match.table.all


def is_request(name: str) -> bool:
    return name.lower().startswith("request")


def conflicting(match: Match) -> list[str]:
    """The clauses that no slot meets, or else a set that none meets together and that has no clause to spare."""
    if unmet := [text for text in match.clauses if not match.meeting([text])]:
        return unmet
    needed = list(match.clauses)
    for text in match.clauses:
        if not match.meeting(rest := [other for other in needed if other != text]):
            needed = rest
    return needed


def offered(match: Match, name: str, slots: Slots, *, now: bool = False) -> list[Value]:
    """Numbers from the largest down, and other values from the commonest."""
    rows = (match.table if now else match.table.emptied).rows
    texts = Counter(rows[slot].get(name.lower()) for slot in sorted(slots))
    values = [text if (value := constant(text)) is None else value for text, _ in texts.most_common() if text]
    numbers = [value for value in values if isinstance(value, int | float) and not isinstance(value, bool)]
    return [*sorted(numbers, reverse=True)] if len(numbers) == len(values) else [*values]


def obstacle(match: Match, text: str, among: Slots) -> Obstacle:
    machines = match.table.machines(match.meeting([text]))
    if need_in(text) == "availablegpus":
        kinds = gpus.on_offer(match.job, (match.table.rows[slot] for slot in among))
        return Obstacle(text, machines, (Offer("AvailableGPUs", kinds),), gpus=gpus.wanted(match.job))
    offers, job_values = {}, {}
    for scope, name in references(text):
        if scope == "my" or (not scope and name in match.job):
            job_values[name] = match.job_value(name)
        elif match.table.has(name.lower()):
            values = offered(match, name, among) or offered(match, name, match.table.all)
            offers[name] = Offer(name, tuple(values[:_MOST_VALUES]))
        elif name.lower() != "currenttime":
            offers[name] = Offer(name, near=_near(name, match.table.names))
    return Obstacle(text, machines, tuple(offers.values()), job_values)


def _near(name: str, names: Sequence[str]) -> str:
    return "".join(near_spellings(name, names, 85))


def rejections(match: Match, wanted: Slots) -> list[Rejection]:
    """Those that look at the job come first, since its owner can do something about them."""
    found = []
    for text in match.table.conditions:
        if refusing := wanted - match.willing([text]):
            job_values: dict[str, Value] = {}
            slot_values: dict[str, Value] = {}
            for scope, name in references(text):
                if scope != "target" and (values := offered(match, name, refusing)):
                    slot_values[name] = values[0]
                elif scope != "my" and name.lower() != "currenttime":
                    job_values[name] = match.job_value(name)
            memory = next(iter(offered(match, "Memory", refusing)), None)
            machines = match.table.machines(refusing)
            found.append(Rejection(text, machines, memory if type(memory) is int else None, job_values, slot_values))
    found.sort(key=lambda each: (not each.job_values, -each.machines, not any(map(is_request, each.job_values))))
    return found[:_MOST_REJECTIONS]
