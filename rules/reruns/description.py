"""A submit description that gives jobs exactly these ads. It sets attributes, so nothing is interpreted twice."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from rules.expr.syntax import TOKEN
from rules.model.job import Ad, Job, JobId
from rules.model.sorting import grouped

# The jobs of one cluster must agree in these.
_OF_THE_CLUSTER = (
    *("JobBatchName", "JobSetName", "x509userproxy", "OAuthServicesNeeded", "SendCredential", "ScitokensFile"),
    *("AccountingGroup", "AcctGroup", "AcctGroupUser", "ProjectName", "ShouldTransferFiles"),
)
_FIRST = ("RerunOfCluster", "RerunOfProc", "Cmd", "Args", "Arguments", "Iwd", "RequestMemory", "RequestDisk")
_ESCAPE = re.compile(rb"\\([0-3][0-7]{2}|[0-7]{1,2}|.)", re.DOTALL)
_ESCAPED = dict(zip(b"abfnrtv", b"\a\b\f\n\r\t\v", strict=True))
# A line break ends a value, U+FFFD stands for a byte that was lost, and neither $(DOLLAR) nor $$ has an escape.
_UNWRITABLE = re.compile(r"[\n\r\0\ufffd]|\$\(DOLLAR\)|\$\$[\w$]|\$\$\([^)]*\$", re.IGNORECASE)


@dataclass(frozen=True)
class Setting:
    key: str  # MY.Args, or the macro that holds one job's value
    value: str
    source: tuple[JobId, str] | None = None  # the job and the attribute whose value it is

    def __str__(self) -> str:
        return f"{self.key} = {self.value}"


@dataclass(frozen=True)
class Description:
    """Of one cluster."""

    jobs: Sequence[Job]
    settings: Sequence[Setting]

    @property
    def text(self) -> str:
        return "\n".join([*map(str, self.settings), f"queue {len(self.jobs)}", ""])


def is_writable(ad: Ad) -> bool:
    return all(re.fullmatch(r"[A-Za-z_]\w*", name, re.ASCII) and _can_write(ad, name) for name in ad)


def _can_write(ad: Ad, name: str) -> bool:
    text = ad.expression(name)
    # Only at the end of a line is a backslash before a quote no escape.
    open_ended = any(_unescaped(each).endswith("\\") for each in _strings(text))
    return not (open_ended or _UNWRITABLE.search(_old_syntax(text) if text else ad.text(name)))


def descriptions(jobs: Sequence[Job]) -> list[Description]:
    """For writable jobs of one owner on one schedd."""
    clusters = grouped(jobs, lambda job: tuple(map(job.ad.stored, _OF_THE_CLUSTER))).values()
    return [_description(own) for own in clusters]


def _description(jobs: Sequence[Job]) -> Description:
    # With these, condor_submit opens none of the owner's files. The attributes then overrule them.
    common = [Setting("executable", "/bin/false"), Setting("transfer_executable", "false")]
    if (transfer := jobs[0].ad.text("ShouldTransferFiles").upper()) in ("YES", "NO", "IF_NEEDED"):
        common.append(Setting("should_transfer_files", transfer))
    if services := re.findall(r"(?:^|[ ,])([\w.-]+)", jobs[0].ad.text("OAuthServicesNeeded")):
        common.append(Setting("use_oauth_services", ",".join(dict.fromkeys(services))))
    names = {name.lower(): name for job in jobs for name in job.ad}
    leading = [names.pop(name.lower()) for name in _FIRST if name.lower() in names]
    own: list[list[Setting]] = [[] for _ in jobs]
    for name in (*leading, *sorted(names.values())):
        values = [_value(job.ad, name) for job in jobs]
        if len(set(values)) == 1:
            common.append(Setting(f"MY.{name}", values[0], (jobs[0].id, name)))
            continue
        common.append(Setting(f"MY.{name}", f"$(job$(Process)_{name})"))
        for place, (job, value) in enumerate(zip(jobs, values, strict=True)):
            own[place].append(Setting(f"job{place}_{name}", value, (job.id, name)))
    return Description(jobs, [*common, *(setting for each in own for setting in each)])


def _value(ad: Ad, name: str) -> str:
    """With its dollars escaped: $ENV(NAME) would be read from the environment of whoever submits."""
    if text := ad.expression(name):
        text = _old_syntax(text)
    else:
        text = _quoted(value) if isinstance(value := ad.get(name), str) else ad.stored(name) or "undefined"
    return re.sub(r"(?<!\$)\$(?!\$)", "$(DOLLAR)", text)  # $$(NAME) is left for the match


def _old_syntax(expression: str) -> str:
    """That of submit files, in which a backslash escapes only a quote."""
    return TOKEN.sub(lambda token: _quoted(_unescaped(token[0])) if token["string"] else token[0], expression)


def _strings(expression: str) -> list[str]:
    return [token[0] for token in TOKEN.finditer(expression) if token["string"]] if "\\" in expression else []


def _quoted(text: str) -> str:
    return '"' + text.replace('"', '\\"') + '"'


def _unescaped(string: str) -> str:
    def meant(escape: re.Match[bytes]) -> bytes:
        code = escape[1]
        return bytes([int(code, 8) if code[0] in b"01234567" else _ESCAPED.get(code[0], code[0])])

    return _ESCAPE.sub(meant, string[1:-1].encode()).decode(errors="replace")
