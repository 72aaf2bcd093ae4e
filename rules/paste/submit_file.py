"""A submit file, read as text. HTCondor's own parser would run its includes and expand $ENV."""

import math
import re
from dataclasses import dataclass, field

from rules.model.codes import Universe
from rules.model.job import NO_SCHEDD, Ad, Job, JobId, Status, Value
from rules.model.submit_commands import COMMANDS
from rules.text.units import read_size

_LONGEST = 1_000_000
_SETTING = re.compile(r"[ \t]*(\+?[A-Za-z_][\w.]{0,100})[ \t]*=(?![=?!])(.*)")
_QUEUE = re.compile(  # a template has a word in capitals for the number
    r"[ \t]*queue(?:[ \t]*(?:$|#)|[ \t]+(?:[\d$%{@<]|(?-i:[A-Z_]{1,40})[ \t]*$|.{0,200}?\b(?:in|from|matching)\b))",
    re.IGNORECASE,
)
_SEVERAL = re.compile(r"[ \t]*queue[ \t]+(?:[2-9]|1\d|[^#]{0,200}?\b(?:from|matching|in\b.{0,200},))", re.IGNORECASE)
_DIRECTIVE = re.compile(r"[ \t]*(include\b[^:=]{0,100}:|if[ \t]+(?:defined|version|!|\$|true|false))", re.IGNORECASE)
_COMMENT = re.compile(r"^[ \t]*#.*\n?", re.MULTILINE)
_QUEUED_ELSEWHERE = re.compile(r"\s-queue\b|\bno queue\b|\bqueued by\b|-a(?:ppend)? .?queue", re.IGNORECASE)
_MACRO = re.compile(r"(?<!\$)\$\((\w{1,100})(?::([^()]{0,200}))?\)")
_SIZE = re.compile(r"[\d.]+ ?(?:[KMGT]B?)?", re.IGNORECASE)  # all that condor_submit reads as one
_REQUESTS = {"memory": "Memory", "disk": "Disk", "cpus": "Cpus", "gpus": "GPUs"}
_MOST_EXPANSIONS = 5
_LONGEST_VALUE = 10_000


@dataclass
class SubmitFile:
    settings: dict[str, str] = field(default_factory=dict)  # by name in lower case, as at the last queue statement
    spellings: dict[str, str] = field(default_factory=dict)
    too_late: list[str] = field(default_factory=list)  # set after the last queue statement
    macros: set[str] = field(default_factory=set)  # the names that it uses as $(name)
    not_checked: list[str] = field(default_factory=list)
    queues: bool = False
    queues_several: bool = False  # its last queue statement makes more than one job
    queues_from_nothing: bool = False
    queued_elsewhere: bool = False  # a comment says that the command line gives the queue statement
    curly_quotes: bool = False  # in an expression, before the text was cleaned
    rest: str = ""  # the text around it

    def value(self, name: str) -> str:
        """With the file's own macros filled in. HTCondor also takes RequestMemory for request_memory."""
        text = self.settings.get(name) or self.settings.get(name.replace("_", ""), "")
        for _ in range(_MOST_EXPANSIONS):
            text = _MACRO.sub(lambda macro: self.settings.get(macro[1].lower(), macro[0]), text)[:_LONGEST_VALUE]
        return text

    def request(self, resource: str) -> int | None:
        """In the job ad's unit, if it is a plain figure."""
        text = self.value(f"request_{resource}")
        size = read_size(text, "m" if resource == "memory" else "k") if _SIZE.fullmatch(text) else None
        return None if size is None else math.ceil(size)

    def as_job(self) -> Job:
        """What matchmaking would see of it. What is only known at submission is left out."""
        values: dict[str, Value] = {"JobStatus": Status.IDLE.value, "JobUniverse": Universe.VANILLA.value}
        values |= {"RequestCpus": 1, "RequestMemory": 1, "RequestDisk": 1}
        clauses = [f"({own})"] if (own := self.value("requirements")) and "$" not in own else []
        for resource, name in _REQUESTS.items():
            if amount := self.request(resource):
                values[f"Request{name}"] = amount
                clauses.append(f"(TARGET.{name} >= Request{name})")
        expressions = {
            self.spellings[name].removeprefix("+").split(".")[-1]: self.value(name)
            for name in self.settings
            if name.startswith(("+", "my.")) and self.value(name) and "$" not in self.value(name)
        }
        return Job(NO_SCHEDD, JobId(0, 0), Ad(values, expressions | {"Requirements": " && ".join(clauses) or "true"}))


def read_submit_file(text: str) -> SubmitFile | None:
    if len(text) > _LONGEST:
        return None
    file, rest = SubmitFile(), []
    pending: dict[str, str] = {}
    file.queued_elsewhere = any(map(_QUEUED_ELSEWHERE.search, _COMMENT.findall(text)))
    for line in re.sub(r"\\[ \t]*\n", " ", _COMMENT.sub("", text)).split("\n"):  # a value goes on past a comment
        if setting := _SETTING.match(line):
            pending[setting[1].lower()] = setting[2].strip()[:_LONGEST_VALUE]
            file.spellings[setting[1].lower()] = setting[1]
        elif _QUEUE.match(line):
            if file.queues and any(name.startswith("req") for name in pending):
                file.not_checked.append("the requests at earlier queue statements")
            file.settings |= pending
            pending, file.queues = {}, True
            file.queues_several = bool(_SEVERAL.match(line))
            file.queues_from_nothing |= line.lower().split()[-1] == "from"
            file.not_checked += [f"queue {way}" for way in re.findall(r"\b(from|matching)\b", line.lower())[:1]]
        elif directive := _DIRECTIVE.match(line):
            file.not_checked.append("include" if directive[1].lower().startswith("include") else "if")
        else:
            rest.append(line)
            continue
        file.macros |= {name.lower() for name in re.findall(r"\$\w{0,20}\((\w+)", line)}
        file.not_checked += ["$ENV"] * ("$ENV(" in line.upper())
    if file.queues:
        file.too_late = [file.spellings[name] for name in pending if name in COMMANDS]
    else:
        file.settings = pending
    known = COMMANDS & file.settings.keys()
    runs_something = known & {"executable", "shell", "universe"}
    if len(known) + 2 * file.queues + bool(runs_something) < 3 or not (file.queues or runs_something):
        return None
    file.not_checked, file.rest = list(dict.fromkeys(file.not_checked)), "\n".join(rest)
    return file
