"""Puts a message in a person's own words into the form that the chosen command takes."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from handlers.core.invocation import Invocation, JobRef, JobSelector
from handlers.language import words
from handlers.language.intent import attributes_named
from handlers.language.times import period_in
from handlers.language.tokens import Tokens
from handlers.language.values import has_a_value
from rules.model.finding import Change
from rules.model.job import Status
from rules.text.units import HOUR

_ATTRIBUTES = {
    "Args Arguments": "args arguments argument parameters dataset",
    "Cmd Args Arguments": "command",
    "Cmd": "executable script program cmd",
    "RemoteHost LastRemoteHost": "machine node host worker computer",
    "RequestMemory": "memory ram request_memory",
    "RequestDisk": "disk request_disk",
    "RequestCpus": "cpus cores request_cpus",
    "Requirements": "requirements",
    "Owner": "owns owner whose belong belongs",
    "Iwd": "iwd directory dir folder",
    "Out Err": "output outputs result results answer stdout stderr",
    "TransferInput": "input inputs",
    "HoldReasonCode HoldReasonSubCode": "hold",
    "ExitCode": "exit return",
    "Environment": "env environment",
    "JobBatchName": "batch",
    "*Image": "image container",
    "AccountingGroup": "accounting",
    "JobUniverse": "universe",
    "x509userproxy": "proxy",
    "*GLIDEIN_Site": "site",
    "all": "classad ad attributes everything",
}
_KINDS = {"memory", "disk", "proxy", "runtime", "hold", "holds", "held", "removed", "removal", "removals", "idle"}
_KINDS |= {"failing", "dying", "dag", "hung"}
_AUDIENCE = ("everyone", "everybody", "users", "people", "owners")
_OFF = {"off", "stop", "disable", "again", "cancel"}
_ALL = {"all", "everything", "spamming", "messages", "never", "opt"}


def in_own_words(label: str, heard: Invocation, tokens: Tokens, topic: Sequence[JobRef]) -> Invocation:
    """`label` is one of the phrasings', and `heard` the message as it was parsed."""
    command, _, kind = label.partition("/")
    if label.startswith("faq:"):
        return Invocation("faq", arguments=label.removeprefix("faq:"))
    if label in _FIXED:
        return replace(heard, command=_FIXED[label][0], arguments=_FIXED[label][1])
    asked = replace(heard, command=command)
    if command == "progress" and "slow" in asked.jobs.traits and not (asked.jobs.refs or asked.jobs.name or topic):
        return replace(asked, command="why")  # a list of campaigns names no stragglers
    if command == "status" and asked.jobs.cause:  # it lists by batch, and cannot narrow by a cause
        return replace(asked, command="why")
    if label == "set/suggested" and not has_a_value(tokens):  # "fix it"
        return replace(asked, change=Change(), arguments="")
    if command == "why":
        return asked.of(_asked_about(kind, asked.jobs))
    if command in ("mute", "unmute", "unwatch"):
        kinds = [] if command == "unwatch" or asked.jobs.refs else sorted(tokens.words & _KINDS)
        points_back = not (kinds or asked.jobs.name) and tokens.words & {*words.PRONOUNS, "one"} - {"its"}
        jobs = replace(asked.jobs, refs=asked.jobs.refs or (tuple(topic) if points_back else ()))
        means_all = not (jobs.refs or jobs.name) and (tokens.words & _ALL or command == "unmute")
        return replace(asked, jobs=jobs, arguments=" ".join(kinds) or ("all" if means_all else ""))
    read = _READERS.get(label) or _READERS.get(command)
    return replace(asked, arguments=read(tokens)) if read else asked


def _asked_about(kind: str, jobs: JobSelector) -> JobSelector:
    """What the kind of question says of the jobs, where no one word does."""
    if kind == "idle":
        return replace(jobs, states=(Status.IDLE,) if jobs.states == (Status.IDLE,) else (Status.IDLE, Status.HELD))
    if kind == "failed":
        stopped = (Status.HELD, Status.REMOVED, Status.COMPLETED)
        states = tuple(state for state in jobs.states if state in stopped and len(jobs.states) == 1)
        return replace(jobs, states=states, traits=tuple(dict.fromkeys([*jobs.traits, "failed"])))
    return replace(jobs, states=()) if kind == "running" and Status.IDLE in jobs.states else jobs


def _attributes(tokens: Tokens) -> str:
    named = [name for name in attributes_named(tokens.part(1)) if name.lower() not in words.EVERYDAY - {"requirements"}]
    meant = [names for names, own in _ATTRIBUTES.items() if tokens.words & {*own.split()}]
    if not meant and tokens.word(0) == "where":
        meant = ["Iwd" if "files" in tokens.words else "RemoteHost LastRemoteHost"]
    return " ".join(named or [names for names in meant if names != "all"] or meant)


def _period(tokens: Tokens) -> str:
    hours = round((period_in(tokens) or 0) / HOUR)
    return "" if not hours else f"{hours}h" if hours % 24 else f"{hours // 24}d"


def _mentions(tokens: Tokens) -> str:
    return " ".join(token.text.removesuffix("'s") for token in tokens if token.text.startswith("@"))


def _host(tokens: Tokens) -> str:
    called = (token for at, token in enumerate(tokens) if token.is_name or tokens.word(at - 1) in words.PLACES)
    return next((token.text.removesuffix("'s") for token in called if token.word not in words.EVERYDAY), "")


def _account(tokens: Tokens) -> str:
    leads = ("account", "user", "login", "to", "from", "detach", "unlink")
    called = (token for at, token in enumerate(tokens) if token.is_name or tokens.word(at - 1) in leads)
    known = {*words.EVERYDAY, *words.VERBS, *leads, "link", "any", "connected", "linked"}
    return next((token.text for token in called if token.kind == "word" and token.word not in known), "")


def _announcement(tokens: Tokens) -> str:
    """Without the "tell everyone that" before it."""
    start = tokens.part(0, 8).find("that", ":", "know").stop or tokens.part(0, 6).find(*_AUDIENCE).stop
    return tokens.part(start + (tokens.word(start) in ("that", ":", "about", "of"))).typed()


def _setting(name: str, tokens: Tokens) -> str:
    times = [token.text for token in tokens if token.kind in ("clock", "number", "figure", "job")]
    if name == "digest":
        return f"digest {times[0] if times else 'off' if tokens.words & {*_OFF, 'no'} else 'on'}"
    if len(times) == 1:  # "nothing after 8pm", "not before 9"
        times = ["22:00", *times] if tokens.words & {"before", "until"} else [*times, "07:00"]
    elif tokens.find("only") and len(times) == 2:  # "only between 9 and 17"
        times.reverse()
    return f"quiet {' to '.join(times[:2]) or ('off' if tokens.words & _OFF - {'stop'} else '22:00 to 07:00')}"


_FIXED = {
    "pool/answers": ("pool", "answers"),
    "thanks/ok": ("agree", ""),
    "explain/tool fails": ("explain", ""),
}
_READERS: dict[str, Callable[[Tokens], str]] = {
    "show": _attributes,
    "machine": _host,
    "announce": _announcement,
    "unlink": _account,
    "revoke": _mentions,
    "links": _mentions,
    "audit": lambda tokens: " ".join([_mentions(tokens), *(token.text for token in tokens if token.refs)]).strip(),
    "close incident": lambda tokens: "".join(token.text for token in tokens.of_kind("number")[:1]),
    "alerts/quiet hours": lambda tokens: _setting("quiet", tokens),
    "alerts/digest": lambda tokens: _setting("digest", tokens),
    **dict.fromkeys(("stats", "report", "recent"), _period),
    **dict.fromkeys(("link", "help", "alerts", "users", "teach"), lambda tokens: ""),
}
