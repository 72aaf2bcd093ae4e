"""What an exit code or a signal says by itself."""

import signal as signals
from collections import Counter
from collections.abc import Sequence
from operator import attrgetter

from rules.engine.rulebook import Rulebook, Values, built_in_rules
from rules.model.finding import Finding
from rules.model.job import Ad, Job, Status, remembered
from rules.model.usage import Usage

ATTRIBUTES = ("ExitCode", "ExitBySignal", "ExitSignal", "JobSuccessExitCode")
_SHELL_SIGNAL = 128  # a shell adds the signal's number to this
_WINDOWS_BELOW = -255
_NEARLY_ALL = 0.9


def outcome(ad: Ad) -> tuple[int | None, int | None] | None:
    """The exit code and the signal of a finished job that failed, and None for any other."""
    if ad.flag("ExitBySignal"):
        return None, ad.integer("ExitSignal") or 0
    code = ad.integer("ExitCode")
    return None if code in (None, ad.integer("JobSuccessExitCode") or 0) else (code, None)


def killed_for_memory(ad: Ad) -> bool:
    if outcome(ad) not in ((None, signals.SIGKILL), (_SHELL_SIGNAL + signals.SIGKILL, None)):
        return False
    usage = Usage(ad)
    return bool(usage.memory and usage.memory_request and usage.memory >= _NEARLY_ALL * usage.memory_request)


@remembered
def way_of_ending(job: Job) -> tuple[tuple[int | None, int | None] | None, bool]:
    """Its `outcome`, and whether it was `killed_for_memory`."""
    failure = outcome(job.ad)
    return failure, failure is not None and killed_for_memory(job.ad)


def went_wrong(job: Job) -> bool:
    return job.status is Status.REMOVED or (job.status is Status.COMPLETED and way_of_ending(job)[0] is not None)


@remembered
def state_of(job: Job) -> str:
    return "failed" if job.status is Status.COMPLETED and went_wrong(job) else job.status.word


def states_of(jobs: Sequence[Job]) -> Counter[str]:
    """In the order in which each first comes."""
    statuses = Counter(map(attrgetter("status"), jobs))
    if Status.COMPLETED in statuses:
        return Counter(map(state_of, jobs))
    return Counter({status.word: number for status, number in statuses.items()})


def how_it_ended(code: int | None, signal: int | None) -> str:
    if signal is None:
        return f"failed with exit code {code}"
    names = {each.value: f" ({each.name})" for each in signals.Signals}
    return f"was ended by signal {signal}{names.get(signal, '')}"


def exit_finding(rulebook: Rulebook, code: int | None, signal: int | None, jobs: Sequence[Job] = ()) -> Finding:
    rule_id, ended = f"exit-signal-{signal}", how_it_ended(code, signal)
    if code and _is_known(passed_on := f"exit-signal-{code - _SHELL_SIGNAL}"):
        rule_id, ended = passed_on, f"{ended} ({_SHELL_SIGNAL} + signal {code - _SHELL_SIGNAL})"
    elif code:
        rule_id = f"exit-code-{-code if code < _WINDOWS_BELOW else code}"
    values: Values = {"ended": ended, "exit_code": code, "signal": signal}
    values["out_of_memory"] = bool(jobs) and killed_for_memory(jobs[0].ad)
    return rulebook.finding(rule_id if _is_known(rule_id) else "exit-other", jobs, **values)


def _is_known(rule_id: str) -> bool:
    return rule_id in built_in_rules() and not built_in_rules()[rule_id].when
