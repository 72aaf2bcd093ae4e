"""What can be seen to be wrong with a submit file before it is submitted."""

import difflib
import re
from collections.abc import Iterator

from rules.findings import Confidence, Finding
from rules.matching import Analysis
from rules.paste.submit_file import COMMANDS, SubmitFile
from rules.rulebook import Rulebook, Values
from rules.site import Site
from rules.units import clip, duration, kibibytes, listing, megabytes

_UNIVERSES = ("vanilla", "container", "docker", "scheduler", "local", "grid", "java", "vm", "parallel")
_NOT_FREE_TEXT = ("universe", "request_memory", "request_disk", "request_cpus", "request_gpus", "executable", "getenv")
_RUN_TIMES = ("+maxruntime", "my.maxruntime", "+requestruntime", "allowed_job_duration", "allowed_execute_duration")
_SMALLEST_MEANT = {"memory": 33, "disk": 1000}  # a bare figure below this was meant in a larger unit
_MOST_NAMES = 200


def submit_findings(file: SubmitFile, site: Site) -> list[Finding]:
    return [*_syntax(file), *_values(file), *_limits(file, site), *_getenv(file, site), *_oversights(file)]


def nothing_fits(rulebook: Rulebook, analysis: Analysis, glideins: bool) -> Finding:
    """For a submit file whose job no machine would run."""
    offers = [offer for obstacle in analysis.obstacles for offer in obstacle.offers]
    on_offer = {str(value).lower() for offer in offers for value in offer.values}
    unquoted = next((each.attribute for each in offers if not each.values and each.attribute.lower() in on_offer), "")
    values: Values = {"machines": analysis.fit.machines, "obstacles": analysis.obstacles[:3]}
    return rulebook.finding("check-nothing-fits", glideins=glideins, unquoted=unquoted, **values)


def _finding(cause: str, rule: str, title: str, summary: str, advice: str, confidence: Confidence = "sure") -> Finding:
    return Finding(cause, f"check-{rule}", title, summary, advice=(advice,), confidence=confidence)


def _mistake(rule: str, summary: str, advice: str, confidence: Confidence = "sure") -> Finding:
    return _finding("submit-syntax", rule, "mistake in the submit file", summary, advice, confidence)


def _syntax(file: SubmitFile) -> Iterator[Finding]:
    for name in _NOT_FREE_TEXT:
        if re.search(r"\s#", file.value(name)):
            summary = f"The comment after {name} becomes part of its value."
            yield _mistake("comment", summary, "Put each comment on a line of its own.")
    universe = file.value("universe").lower()
    if re.fullmatch(r"[a-z]{1,30}", universe) and universe not in _UNIVERSES:
        near = difflib.get_close_matches(universe, _UNIVERSES, n=1) or ["vanilla"]
        yield _mistake("universe", f"Current HTCondor has no {universe} universe.", f"Write universe = {near[0]}.")
    requirements = file.value("requirements")
    bare = re.sub(r'"[^"]*"', "", requirements)
    if '"' in bare or bare.count("(") != bare.count(")") or re.search(r"(?<![=!<>?])=(?![=?!])", bare):
        summary = f"The requirements are no valid expression: {clip(requirements, 200)}"
        yield _mistake("requirements", summary, "Compare with ==, and match the quotes and brackets.", "likely")
    for name in list(file.settings)[:_MOST_NAMES]:
        plain = name.replace("_", "")
        if name not in file.macros and not any(plain == known.replace("_", "") for known in COMMANDS):
            near = difflib.get_close_matches(name, COMMANDS, n=1, cutoff=0.9) if name[0] != "+" else []
            if near and near[0] not in file.settings:
                summary = f"{file.spellings[name]} is no submit command, so HTCondor ignores it."
                yield _mistake("spelling", summary, f"Did you mean {near[0]}?", "likely")


def _values(file: SubmitFile) -> Iterator[Finding]:
    for resource in ("memory", "disk"):
        value = file.value(f"request_{resource}")
        if re.fullmatch(r"\d[\d.,]{0,14} ?(?:[a-z]{2,12})?", value, re.IGNORECASE) and file.request(resource) is None:
            summary = f"HTCondor cannot read request_{resource} = {value}."
            yield _mistake(f"{resource}-size", summary, "Write a number without commas, and KB, MB, GB or TB.")
    transfers = [name for name in ("transfer_input_files", "transfer_output_files") if file.value(name)]
    if transfers and file.value("should_transfer_files").lower() == "no":
        summary = f"It has {transfers[0]}, but should_transfer_files = no."
        yield _mistake("transfers-off", summary, "Set should_transfer_files = yes, or take that line out.")
    if file.curly_quotes:
        advice = 'If the file has them, and not only this paste, type them again as plain " quotes.'
        yield _mistake("curly-quotes", "An expression has curly quotes, which HTCondor refuses.", advice, "guess")


def _limits(file: SubmitFile, site: Site) -> Iterator[Finding]:
    disk, most_disk = file.request("disk"), site.limits.disk_kib
    if disk and most_disk and disk > most_disk:
        summary = f"It asks for {kibibytes(disk)} of disk, and {site.name} stops a job at {kibibytes(most_disk)}."
        yield _finding("submit-policy", "disk", "more disk than allowed", summary, "Give each job less to write.")
    memory, most_memory = file.request("memory"), site.limits.memory_mb
    if memory and most_memory and memory > most_memory:
        summary = f"It asks for {megabytes(memory)} of memory, and {site.name} allows {megabytes(most_memory)}."
        yield _finding("submit-policy", "memory", "more memory than allowed", summary, "Make each job use less.")
    longest = site.limits.running
    for seconds in (int(value) for name in _RUN_TIMES if re.fullmatch(r"\d{1,12}", value := file.value(name))):
        if longest and seconds > longest:
            summary = f"It asks for {duration(seconds)}, and {site.name} stops a job after {duration(longest)}."
            yield _finding("submit-policy", "time", "more time than allowed", summary, "Give each job less work.")


def _getenv(file: SubmitFile, site: Site) -> Iterator[Finding]:
    if file.value("getenv").lower() not in ("true", "yes", "t", "1"):
        return
    advice = "Set the software up inside the job's script, and name only what it needs: getenv = HOME, USER."
    if "getenv" in site.disabled:
        summary = f"getenv = true does not work at {site.name}."
        yield _finding("submit-policy", "getenv-disabled", "getenv is not allowed", summary, advice)
    else:
        summary = "getenv = true copies your login environment to workers where its paths may not exist."
        yield _finding("environment-copied", "getenv", "getenv = true", summary, f"Some sites refuse it. {advice}")


def _oversights(file: SubmitFile) -> Iterator[Finding]:
    for resource, unit in (("memory", "MB"), ("disk", "KB")):
        value = file.value(f"request_{resource}")
        if re.fullmatch(r"[1-9]\d{0,3}", value) and int(value) < _SMALLEST_MEANT[resource]:
            summary = f"request_{resource} = {value} asks for only {value} {unit}."
            yield _mistake(f"{resource}-unit", summary, "Give the unit that you mean, as in 2GB.", "likely")
    if file.too_late:
        summary = f"No job gets {listing(file.too_late)}, set below the last queue statement."
        yield _mistake("after-queue", summary, "Move the queue statement to the end.")
    if not file.queues and "include" not in file.not_checked:
        advice = "If this is the whole file, end it with a line that says queue."
        yield _mistake("no-queue", "It has no queue statement, so it submits nothing.", advice, "guess")
