"""What the operator has turned off or capped."""

from collections.abc import Iterable, Mapping

from handlers.core.sections.actions import ActionSettings
from rules.model.edits import EDITABLE, NOUNS, PRIORITY, PROXY_EXPIRY, REQUIREMENTS, STREAMS, amount_of
from rules.model.finding import Change

_ACTIONS = NOUNS | dict.fromkeys(STREAMS, "stream") | {REQUIREMENTS: "requirements", PRIORITY: "priority"}


def attributes_of(change: Change) -> list[str]:
    edits_requirements = change.requirements or change.add_clause or change.drop_clause
    return [*change.values, *([REQUIREMENTS] if edits_requirements else [])]


def why_off(actions: ActionSettings, attributes: Iterable[str], acts: Iterable[str | None]) -> str:
    """Empty if nothing of it is turned off."""
    if actions.read_only:
        return "I am set to read-only here, so I change no job."
    for name in attributes:
        if _ACTIONS.get(name) in actions.disabled or (name == PROXY_EXPIRY and not actions.copy_proxy_expiry):
            return f"The operator has turned off editing {name} through me."
    # Whoever has turned off hold does not want running jobs stopped.
    names = (name for act in acts for name in (("restart", "hold") if act == "vacate" else (act,)))
    return next((f"The operator has turned off {name} through me." for name in names if name in actions.disabled), "")


def why_too_much(actions: ActionSettings, values: Mapping[str, int]) -> str:
    for name, value in values.items():
        if (cap := actions.cap(name)) and value > cap:
            return f"Here I set {name} to {amount_of(name, cap)} at most, and that is {amount_of(name, value)}."
    return ""


def is_allowed(actions: ActionSettings, change: Change) -> bool:
    attributes = attributes_of(change)
    return {*attributes} <= {*EDITABLE, PROXY_EXPIRY} and not why_off(actions, attributes, [change.then])


def within_caps(actions: ActionSettings, change: Change) -> bool:
    return not why_too_much(actions, change.values)
