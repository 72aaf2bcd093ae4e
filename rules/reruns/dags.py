"""What it takes to carry a DAG on from its rescue file."""

import posixpath
import re
import shlex
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from rules.model.job import Ad
from rules.reruns.arguments import arguments_of

_THROTTLES = ("-maxjobs", "-maxidle", "-maxpre", "-maxpost", "-maxhold")
_WITH_A_VALUE = (*_THROTTLES, "-priority", "-config", "-outfile_dir", "-notification", "-include_env", "-insert_env")
_FLAGS = ("-usedagdir", "-import_env", "-allowversionmismatch", "-alwaysrunpost", "-dontalwaysrunpost")
_DEFAULTS = (("-maxidle", "1000"), ("-priority", "0"), *((name, "0") for name in _THROTTLES if name != "-maxidle"))
_RESCUE = re.compile(r"Writing Rescue DAG to (.+?)\.\.\.$", re.MULTILINE)
_RUN = re.compile(r"Workflow batch-id: <(\d{1,10})\.0>")  # an inner DAG has that of the outermost
_FAILED = re.compile(r"^# Nodes that failed: \d+\n#\s+(\S*)<ENDLIST>", re.MULTILINE)


@dataclass(frozen=True)
class Launch:
    """How condor_submit_dag was called, as far as DAGMan's own job shows it."""

    folder: str
    files: list[str]
    options: list[tuple[str, ...]]

    @property
    def throttles(self) -> list[str]:
        return [" ".join(option) for option in self.options if option[0] in _THROTTLES]

    @property
    def command(self) -> str:
        """Never -force, which would run the finished nodes again."""
        options = [word for option in self.options for word in option]
        return shlex.join(["condor_submit_dag", "-update_submit", *options, *self.files])


def launch_of(ad: Ad) -> Launch:
    words = arguments_of(ad)
    pairs = [(word.lower(), value) for word, value in zip(words, [*words[1:], ""], strict=False)]
    options: list[tuple[str, ...]] = [pair for pair in pairs if pair[0] in _WITH_A_VALUE and pair not in _DEFAULTS]
    options += [(name,) for name, _ in pairs if name in _FLAGS]
    files = [value for name, value in pairs if name == "-dag"]
    # The default name ends in the cluster's id.
    if (name := ad.text("JobBatchName")) and not name.endswith(f"+{ad.integer('ClusterId')}"):
        options.append(("-batch-name", name))
    return Launch(ad.text("Iwd"), files, options)


def run_in(report: str, cluster: int) -> str:
    """Each run adds to the same dagman.out. The last is meant, unless the runs name their clusters otherwise."""
    runs = report.split("STARTING UP")
    named = [(int(found[1]), run) for run in runs if (found := _RUN.search(run))]
    if own := [run for number, run in named if number == cluster]:
        return own[-1]
    return "" if len({number for number, _ in named}) > 1 and _RUN.search(runs[-1]) else runs[-1]


def rescue_file_in(run: str) -> str:
    return "".join(_RESCUE.findall(run)[-1:])


def failed_in(rescue: str) -> list[str]:
    return [name for found in _FAILED.findall(rescue) for name in found.split(",") if name]


@dataclass
class Graph:
    submit_files: dict[str, str] = field(default_factory=dict)  # by node, from the DAG's folder
    children: dict[str, list[list[str]]] = field(default_factory=dict)  # each list is one PARENT line's

    def blocked_by(self, failed: Iterable[str]) -> list[str]:
        pending, blocked, seen = list(failed), dict[str, None](), set[int]()
        for node in pending:
            for line in (each for each in self.children.get(node, ()) if id(each) not in seen):
                seen.add(id(line))
                pending += [child for child in line if child not in blocked]
                blocked |= dict.fromkeys(line)
        return list(blocked)


def graph_in(dag: str) -> Graph:
    graph, inline = Graph(), set()
    for words in map(str.split, dag.replace("\\\n", " ").splitlines()):
        upper = [word.upper() for word in words]
        if upper[:1] == ["SUBMIT-DESCRIPTION"]:
            inline |= set(words[1:2])
        elif len(words) > 2 and upper[0] in ("JOB", "NODE", "FINAL") and words[2][0] not in "{@":
            folder = words[upper.index("DIR", 3) + 1] if "DIR" in upper[3:-1] else ""
            graph.submit_files[words[1]] = "" if words[2] in inline else posixpath.join(folder, words[2])
        elif len(words) > 2 and upper[0] in ("JOB", "NODE", "FINAL"):
            graph.submit_files[words[1]] = ""
        elif upper[:1] == ["PARENT"] and "CHILD" in upper:
            children = words[upper.index("CHILD") + 1 :]
            for parent in words[1 : upper.index("CHILD")]:
                graph.children.setdefault(parent, []).append(children)
    return graph


def mend_command(file: str, lines: Mapping[str, str]) -> str:
    """Puts these lines before the queue statement, where they overrule earlier ones. It keeps a copy as FILE.bak."""
    inserted = (f"{key} = {value}".replace("\\", "\\\\") for key, value in lines.items())
    edits = [word for line in inserted for word in ("-e", f"/^[[:space:]]*queue\\b/I i {line}")]
    return shlex.join(["sed", "-i.bak", *edits, "--", file])
