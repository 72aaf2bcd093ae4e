"""A rerun as commands for its owner to paste. They have no here-document, which indenting would break."""

import re
import shlex
from collections.abc import Mapping, Sequence

from rules.expr.shell import condor
from rules.model import reruns
from rules.model.codes import HoldCode
from rules.model.edits import DISK, MEMORY, SUBMIT_COMMANDS
from rules.model.finding import Change
from rules.model.job import Job, Schedd, Status, literal
from rules.reruns.description import Description, Setting
from rules.reruns.fresh import marks
from rules.text.secrets import redact

_UNITS = {MEMORY: "MB", DISK: "KB"}
_INVISIBLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def submit_command(description: Description) -> str:
    """A value that a message would not carry intact, such as a token, is fetched from history by the command."""
    schedd = description.jobs[0].schedd
    fetched = {each: _fetch(schedd, each) for each in description.settings if _cannot_be_shown(each)}
    lines = [line for each in description.settings for line in (_guard(each) if each in fetched else [str(each)])]
    text = "\n".join(["", *lines, f"queue {len(description.jobs)}", ""])
    source = f"printf %s {shlex.quote(text)}"
    if fetched:
        source = "\n".join(["{", *fetched.values(), source, "}"])
    return f"{source} | {condor('submit', schedd, '-terse', '-')}"


def _cannot_be_shown(setting: Setting) -> bool:
    return bool(_INVISIBLE.search(setting.value)) or redact(str(setting)) != str(setting)


def _macro(setting: Setting) -> str:
    return f"old_{setting.key.removeprefix('MY.')}"


def _fetch(schedd: Schedd, setting: Setting) -> str:
    assert setting.source
    job, attribute = setting.source
    history = condor("history", schedd, str(job), "-limit", "1", "-af:r", attribute)
    return f"{history} | sed 's/[$]/$(DOLLAR)/g; s/[$](DOLLAR)[$](DOLLAR)/$$/g; s/^/{_macro(setting)} = /'"


def _guard(setting: Setting) -> list[str]:
    macro = _macro(setting)
    return [f"if ! defined {macro}", "error : the old job is gone from history", "endif", f"{setting.key} = $({macro})"]


def submit_lines(values: Mapping[str, bool | int]) -> dict[str, str]:
    return {SUBMIT_COMMANDS[name]: literal(value) + _UNITS.get(name, "") for name, value in values.items()}


def submit_file_command(jobs: Sequence[Job], change: Change, shared: Sequence[str]) -> str:
    """For jobs of one first cluster. All of the file's jobs are made again on hold, and only these are released.

    `shared` are those of Out and Err that a job which succeeded wrote too.
    """
    first = jobs[0]
    lines = submit_lines(change.values) | {"hold": "true", "max_idle": "", "max_materialize": ""}
    lines |= {key: f"$({key}).rerun" for name, key in (("Out", "output"), ("Err", "error")) if name in shared}
    if change.add_clause:
        lines["requirements"] = f"($(requirements:true)) && ({change.add_clause.replace('$', '$(DOLLAR)')})"
    if name := first.ad.text("JobBatchName"):
        lines["batch_name"] = " ".join(name.split()).replace("$", "$(DOLLAR)")
    lines |= {f"MY.{name}": str(value) for name, value in (marks(first) | {reruns.OF_PROC: "$(Process)"}).items()}
    appended = [word for key, value in lines.items() for word in ("-append", f"{key}={value}")]
    file = first.ad.text("JobSubmitFile")
    # -disable, or condor_submit would empty the stdout and stderr of the jobs that succeeded.
    submit = condor("submit", first.schedd, "-terse", "-disable", f"./{file}" if file[0] == "-" else file, *appended)
    wanted = " ".join(f"$id.{reruns.origin(job).proc}" for job in jobs)
    held = f"JobStatus == {Status.HELD.value} && HoldReasonCode == {HoldCode.SUBMITTED_ON_HOLD.value}"
    steps = [
        f"cd {shlex.quote(first.ad.text('SUBMIT_Iwd') or first.ad.text('Iwd'))}",
        f"id=$({submit} | sed -n '1s/[.].*//p')",
        '[ -n "$id" ]',
        f"{condor('release', first.schedd)} {wanted}",
    ]
    if first.ad.integer("TotalSubmitProcs") != len(jobs) or reruns.origin(first) != first.id:
        steps.append(f'{condor("rm", first.schedd)} -constraint "ClusterId == $id && {held}"')
    return " &&\n".join(steps)
