"""A typed condor_q, condor_history and the like stand for the bot's nearest command."""

import re
from dataclasses import replace

from handlers.core.invocation import Invocation
from handlers.language.job_words import parse

_UP_TO_A_TOOL = re.compile(r"\A(?:#[^\n]*+\n\s*+)*(?:[^\n]{0,100}?[$%#>] +)?(?=condor_\w+(?:\s|\Z))")
_COMMANDS = {
    "condor_q": "status",
    "condor_watch_q": "progress",
    "condor_history": "recent",
    "condor_tail": "tail",
    "condor_status": "pool",
    "condor_userprio": "priority",
    "condor_ssh_to_job": "ssh",
    "condor_vacate_job": "restart",
    "condor_prio": "set",
}
_WITH_A_VALUE = ("-name", "--name", "-n", "-pool", "-limit", "-match", "-p")
_ASKS_WHY = ("-hold", "-held", "-idle", "-analy", "-better")


def from_tool_name(text: str) -> str:
    """Without the prompt or the comments before it. Empty if the text starts with no tool."""
    found = _UP_TO_A_TOOL.match(text)
    return text[found.end() :] if found else ""


def as_invocation(line: str) -> Invocation | None:
    """None for other tools, and for talk of one: "condor_q hangs for me"."""
    tool, *rest = line.partition("\n")[0].partition("|")[0].split()
    if tool not in _COMMANDS:
        return None
    shows = next(
        (at for at, word in enumerate(rest) if word.startswith(("-af", "-autoformat", "-con", "-format"))), len(rest)
    )
    options, attributes = rest[:shows], [word for word in rest[shows:] if word.isidentifier()]
    bare = [word for at, word in enumerate(options) if word[0] != "-" and options[at - 1] not in _WITH_A_VALUE]
    users = [word for word in bare if word[0].isalpha()]
    if len(users) > (tool in ("condor_q", "condor_history", "condor_status", "condor_userprio")):
        return None
    if users and users[0].lower().rstrip("?!.") in ("fails", "hangs", "failed", "broken", "down", "error", "slow"):
        return None
    named = " ".join(word for at, word in enumerate(options) if options[at - 1] not in _WITH_A_VALUE[3:] or not at)
    asked = replace(parse(named), command=_COMMANDS[tool], name=tool)
    jobs = replace(asked.jobs, user="".join(users), name="", names=())
    if tool == "condor_prio":
        value = next((word for at, word in enumerate(options) if options[at - 1] == "-p"), "")
        return replace(asked, name="set", arguments=f"{' '.join(bare)} priority {value}")
    if tool == "condor_status":
        return Invocation("priority" if any(word.startswith("-sub") for word in options) else "pool")
    if tool in ("condor_q", "condor_history"):
        if jobs.refs and (attributes or {"-l", "-long"} & {*options}):
            return replace(asked.of(jobs), command="show", arguments=" ".join(attributes) or "all")
        flags = [word for word in options if word.startswith(_ASKS_WHY)]
        if flags or "HoldReason" in attributes or (jobs.refs and tool == "condor_history"):
            states = parse(" ".join(word.strip("-") for word in flags)).jobs.states
            return replace(asked.of(replace(jobs, states=states)), command="why")
        return replace(asked.of(jobs), arguments="")
    return asked.of(jobs)
