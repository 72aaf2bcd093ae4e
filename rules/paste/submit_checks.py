"""What can be seen to be wrong with a submit file before it is submitted."""

import re

from rules.engine.rulebook import Rulebook, Values
from rules.idle.matching import Analysis
from rules.model.finding import Finding
from rules.model.site import Site
from rules.paste.submit_file import SubmitFile
from rules.paste.submit_programs import program_mistakes, unsent_script
from rules.paste.submit_syntax import MOST_NAMES, Found, mistakes
from rules.runs.shared_files import overwriting
from rules.text.spelling import near_spellings

_RUN_TIMES = ("+maxruntime", "my.maxruntime", "+requestruntime", "allowed_job_duration", "allowed_execute_duration")
_SMALLEST_MEANT = {"memory": 33, "disk": 1000}  # a bare figure below this was meant in a larger unit
_WHAT_RUNS = ("shell", "cmd", "_image")  # in place of executable
_ONLY_COMMANDS = ("request_cpus", "request_disk", "request_gpus", "request_memory")  # their attributes have no "_"
_TEXT_ATTRIBUTES = ("+jobflavour", "+projectname", "+accountinggroup", "+gpujoblength")
_MOVES_OUTPUT = ("output_destination", "transfer_output_remaps")
_CLUSTER = re.compile(r"\$\(Cluster(?:Id)?\)", re.IGNORECASE)


def submit_findings(rulebook: Rulebook, file: SubmitFile) -> list[Finding]:
    found = [
        *_no_queue(file),
        *program_mistakes(file),
        *mistakes(file),
        *_limits(file, rulebook.site),
        *_oversights(file),
    ]
    return [rulebook.finding(rule_id, **values) for rule_id, values in found]


def submit_remarks(rulebook: Rulebook, file: SubmitFile) -> list[str]:
    """On what is no mistake, and may yet go wrong."""
    holds = {
        "check-no-executable": _lacks_an_executable(file) and not file.value("arguments"),
        "check-forced-requirements": any(map(file.value, ("+requirements", "my.requirements"))),
        "check-getenv": _copies_environment(file) and "getenv" not in rulebook.site.disabled,
    }
    remarks = [rulebook.finding(rule_id) for rule_id, it_holds in holds.items() if it_holds]
    if (script := unsent_script(file)) and file.value("should_transfer_files").lower() != "yes":
        remarks.append(rulebook.finding("check-script-not-sent", script=script, may_share=True))
    shared = [overwriting(rulebook, files)] if (files := _shared_streams(file)) else []
    return [*shared, *(" ".join([remark.summary, *remark.advice]) for remark in remarks)]


def nothing_fits(rulebook: Rulebook, analysis: Analysis, glideins: bool) -> Finding:
    """For a submit file whose job no machine would run."""
    offers = [offer for obstacle in analysis.obstacles for offer in obstacle.offers]
    on_offer = {str(value).lower() for offer in offers for value in offer.values}
    unquoted = next((each.attribute for each in offers if not each.values and each.attribute.lower() in on_offer), "")
    values: Values = {"machines": analysis.fit.machines, "obstacles": analysis.obstacles[:3]}
    return rulebook.finding("check-nothing-fits", glideins=glideins, unquoted=unquoted, **values)


def _no_queue(file: SubmitFile) -> Found:
    if not (file.queues or file.queued_elsewhere) and "include" not in file.not_checked:
        is_whole = file.value("executable") and any(map(file.value, ("output", "error", "log")))
        yield "check-no-queue", {"whole": bool(is_whole)}


def _shared_streams(file: SubmitFile) -> dict[str, str]:
    """Any macro but the cluster's number may differ from job to job."""

    def varies(name: str) -> bool:
        return "$" in _CLUSTER.sub("", file.settings.get(name, ""))

    if not file.queues_several or any(map(varies, ("initialdir", "initial_dir", "iwd", *_MOVES_OUTPUT))):
        return {}
    names = {command: file.value(command) for command in ("output", "error") if not varies(command)}
    return {command: name for command, name in names.items() if name not in ("", "/dev/null")}


def _limits(file: SubmitFile, site: Site) -> Found:
    times = (int(value) for name in _RUN_TIMES if re.fullmatch(r"\d{1,12}", value := file.value(name)))
    for rule_id, asked, most in (
        ("check-disk", file.request("disk"), site.limits.disk_kib),
        ("check-memory", file.request("memory"), site.limits.memory_mb),
        *(("check-time", seconds, site.limits.running) for seconds in times),
    ):
        if asked and most and asked > most:
            yield rule_id, {"asked": asked, "most": most}
    if _copies_environment(file) and "getenv" in site.disabled:
        yield "check-getenv-disabled", {}


def _copies_environment(file: SubmitFile) -> bool:
    reaches_a_worker = file.value("universe").lower() not in ("scheduler", "local")
    return reaches_a_worker and file.value("getenv").lower() in ("true", "yes", "t", "1")


def _oversights(file: SubmitFile) -> Found:
    for resource, smallest in _SMALLEST_MEANT.items():
        value = file.value(f"request_{resource}")
        if re.fullmatch(r"[1-9]\d{0,3}", value) and int(value) < smallest:
            yield f"check-{resource}-unit", {"value": value}
    for name in _ONLY_COMMANDS:
        if f"+{name}" in file.settings and not file.value(name):
            yield "check-plus-command", {"command": name}
    for name in _TEXT_ATTRIBUTES:
        if re.fullmatch(r"[A-Za-z][\w.]{0,80}", value := file.value(name)) and value.lower() != "undefined":
            yield "check-unquoted", {"command": file.spellings[name], "value": value}
    if file.value("universe").lower() == "docker" and file.settings.get("docker_image") == "":
        yield "check-no-image", {}
    if file.queues_from_nothing:
        yield "check-queue-from-nothing", {}
    if file.too_late:
        yield "check-after-queue", {"commands": file.too_late}
    if _lacks_an_executable(file) and file.value("arguments"):  # one with neither is often completed with -append
        yield "check-no-executable", {}


def _lacks_an_executable(file: SubmitFile) -> bool:
    """A few lines of a file need not have one, nor does an image with an entry point, nor an interactive job."""
    is_whole = file.queues and "include" not in file.not_checked and any(map(file.value, ("output", "error")))
    is_exempt = file.value("universe").lower() in ("docker", "container", "vm", "grid")
    is_interactive = any("interactive" in f"{name} {value}".lower() for name, value in file.settings.items())
    given = [*filter(file.value, list(file.settings)[:MOST_NAMES]), *map(str.lower, file.too_late)]
    is_named = any(name.endswith(_WHAT_RUNS) or near_spellings(name, ["executable"], 90) for name in given)
    return is_whole and not (is_exempt or is_interactive or is_named)
