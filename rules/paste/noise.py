"""What programs print in passing, and then go on. It has the words of an error, and must not lead over the real one."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from rules.paste.passages import Passage
from rules.text.patterns import compiled

_REST = r"[^\n]{0,400}"
_HARMLESS = (
    r"ERROR: ld\.so: object \S+ from \S+ cannot be preloaded.{0,80}?ignored",
    r"(?:mca_base_component_repository_open|component_find): unable to open .{0,400}?\(ignored\)",
    r"Could not load dynamic library \Slibcudart.{0,600}?Ignore above cudart dlerror",
    rf"libibverbs: Warning: {_REST}",
    r"setlocale: LC_\w+: cannot change locale \S+ No such file or directory",
    rf"mkdir -p failed for path \S*matplotlib: {_REST}",
    r"UserWarning: \[Errno \d+\] [\w\s]{1,30}\. joblib will operate in serial mode",
    r"Plugin No such file or directory loading sec\.protocol \S+",
    rf"\bld(?:\.\w+)?: warning: {_REST}",  # the linker's
    # DAGMan sets these itself.
    r"(?:Submit:0:)?the line '(?-i:JOB|RETRY|MAX_RETRIES|FAILED_COUNT|DAG\w+) = [^']*' was unused by \w+",
    r"Can.t open directory \S+/(?:passwords|tokens)\.d\S as PRIV_\w+, errno: 13 \(Permission denied\)",
    r"Error in <TSystem::ExpandFileName>: input: \$HOME\S+ output: \S+",  # ROOT, in any job with no HOME
    r"\berror: retcode : 0\b",  # CRAB's heading over an empty stderr
    # Slurm's own housekeeping.
    rf"slurmstepd\S* error: (?:_\w+:|task/\w+:|Cannot write to cgroup|Unable to (?:move|unlink|create TMP)){_REST}",
    rf"(?:Unable to initialize backend|Failed to load image Python extension){_REST}",  # JAX and torchvision do without
    r"AttributeError: .MessageFactory. object has no attribute .GetPrototype.",  # protobuf only prints it
    r"Failed to write ToE tag to \S+ file \(13\): Permission denied",
    r"WARNING: Initializing plugins returned: [^\n]*",  # about plug-ins that the job may never use
    r"FILETRANSFER: (?:No output from|Failed to execute) \S+ (?:-classad, )?ignoring",
    rf"(?:wasn.t|was not) compiled to use\b{_REST}",  # TensorFlow's about instructions that it could also use
    r"cvmfs info repo: \S+ not present",  # jobsub lists repositories that the job may never use
    r"(?:Unable to|Cannot) find condor_chirp (?:- disabling|to set up)",
    r"Could not load dynamic library \S+ dlerror: .{0,300}?(?:No such file or directory|undefined symbol)",
    rf"failed call to cuInit: {_REST}",
    rf"(?:caught|optional|not available|skipping|disabl)\w*\b[^\n]{{0,100}}No module named{_REST}",
    rf"\b(?-i:WARN(?:ING)?)\b{_REST}(?:No module named|cannot open shared object file){_REST}",
    rf"(?:continuing without|falling back to)\b{_REST}(?:No module named|cannot open shared object file){_REST}",
    r"\b(?:rm: cannot remove |ls: cannot access )\S+ No such file or directory",
    rf"ERROR: pip.s dependency resolver does not currently{_REST}",
    rf"Error: (?:Unable to|Can.t|Cannot) open display{_REST}",
    r"Unable to init server: Could not connect: Connection refused",  # GTK's, for want of a display
    rf"ERROR: \S+ \S+ has requirement {_REST}",  # an older pip's, after which it installs
    rf"(?:Fontconfig error:|error: XDG_RUNTIME_DIR){_REST}",
    rf"(?:timedatectl: (?:command )?not found|Failed to create bus connection:{_REST})",  # R asks for the time zone
    r"(?:cannot chirp_connect to condor_starter(?: Error: \d+ \([\w\x20]+\))?|condor_chirp test failed - disabling)",
    rf"\b(?:cp|mv): (?:failed to preserve|preserving) \w+ for {_REST}",  # the file has been copied
)
_SELDOM_THE_CAUSE = (
    rf"(?-i:[A-Z]\w*Warning): {_REST}(?:\n\x20\x20_?warnings\.warn\({_REST})?",
    r"WARNING: skipping (?:mount of \S+|\S+ bind mount:) (?:stat \S+ )?(?:no such file or directory|[a-z\x20]+)",
    r"Error changing the container working directory\..{0,300}?(?:no such file or directory|permission denied)",
    r"(?:bashrc|\.(?:bash_)?profile|/etc/profile\S*): line \d+: \S+ (?:command not found|No such file or directory)",
    r"(?:bashrc|\.(?:bash_)?profile): Permission denied",
    r"\b(?:rmdir|chmod|chown|chgrp|df|du): [^\n:]{1,300}: (?:No such file or directory|Directory not empty)",  # chores
    rf"(?:failed to delete container image|Could not remove temporary){_REST}",
    r"\b(?:deactivate|xdg-open): (?:(?:command )?not found|No such file or directory)",
    r"(?:Submit:0:)?the line '[^']*' was unused by DAGMAN",
    r"\b(?:rm: cannot remove|du: cannot \w+(?: directory)?|find:|df:) \S+ Permission denied",  # chores
    r"cuda_driver\.cc:\d+\] failed to allocate [^\n]{0,80}CUDA_ERROR_OUT_OF_MEMORY[^\n]*",  # TensorFlow then takes less
    rf"Could not save \w+ cache {_REST}",  # it is built again the next time
    r"slurmstepd: error: couldn.t chdir to [^\n]{0,400}going to /tmp instead",
    rf"Error in <TNetXNGFile::Close>: {_REST}",  # as the program exits
    r"\bwhich: no \S+ in \(",
    r"\b(?:lsb_release|manpath|tput|dircolors): (?:command )?not found",  # set-up scripts ask, and do without
    r"error retrieving current directory: getcwd: cannot access parent directories: [\w\x20]+",
)
# A setback, and the success that undoes it. Where both capture a name, it must be the same.
_OVERCOME = (
    (r"attempt to connect to \S+ failed: .*Will keep trying()\b.*", r"assigned (?:HT)?Condor ID()"),
    (r"(?s)%MSG-w\s+XrdAdaptor().*?%MSG(?:\s|$)", r"Successfully\s+opened\s+file()"),  # CMSSW found another server
    (
        r"(\(\d+\.\d+\)) \(\d+\): (?:(?:Attempt(?:ing)?|Trying) to (?:reconnect|connect|locate)|locateStarter).*",
        r"(\(\d+\.\d+\)) \(\d+\): Reconnect SUCCESS",
    ),
    (r"Connecting to \S+ failed: ().*", r" saved \[\d+()"),  # wget
    (r"Retrying node (\S+) \(retry #.*", r"Node (\S+) job proc \S+ completed successfully"),
)
# A line that says itself that it is no error: Python's, a logger's, ROOT's, glog's, Tornado's, and a command that a
# shell traces. A logger may also pass on the errors of a shell that it runs.
_IN_PASSING = re.compile(
    r".{0,300}?:\d+: \w*Warning: |.{0,60}?\b(?:WARN(?:ING)?|INFO|DEBUG)\b"
    r"(?!.*(?:\b(?:ERROR|FATAL)\b|sh: line \d+: \S+ command not found))|\[[IWD] \d[\d :.-]{7,25} \w+\] "
    r"|(?:Warning|Info) in <|(?:[\d :.-]{20,30})?[WI]\d{0,4} [\d:. ]{0,30}\S+:\d+\] |\++ |\s+_?warnings\.warn\("
)
_A_WARNING = re.compile(r".{0,300}?:\d+: (?!Resource)\w*Warning: ")
_R_WARNS = re.compile(r"(?:During startup - )?Warning messages?: ?$")
_FURTHER_R_WARNING = re.compile(r"\s\s|\d{1,2}: ")
DAG_COMPLETED = "All jobs Completed!"
_DAGMANS_LINE = re.compile(r"^[ \t]{0,20}\d\d/\d\d(?:/\d\d)? \d\d:\d\d.*\n?", re.MULTILINE)


def without_overcome(text: str) -> str:
    """Leaves out the setbacks that the text itself shows to have passed."""
    before, completed, after = text.rpartition(DAG_COMPLETED)
    text = _DAGMANS_LINE.sub("", before) + completed + after
    for setback, success in _OVERCOME:
        last_success = {found[1]: found.start() for found in compiled(success).finditer(text)}
        if last_success:
            text = compiled(setback).sub(partial(_unless_passed, last_success), text)
    return text


def _unless_passed(last_success: Mapping[str, int], setback: Any) -> str:
    passed_at = last_success.get(setback[1], last_success.get("", -1))
    return " " if setback.end() <= passed_at else str(setback[0])


def with_warnings_marked(lines: Sequence[str]) -> Iterator[str]:
    """R says only above its warnings that they are such. With a mark on each line, they can be told like any other."""
    heading = warns = False
    for line in lines:
        warns = heading or (warns and bool(_FURTHER_R_WARNING.match(line)))
        heading = bool(_R_WARNS.match(line))
        yield f"WARNING {line}" if warns or heading else line


def is_in_passing(line: str) -> bool:
    return bool(_IN_PASSING.match(line))


def is_a_warning(line: str) -> bool:
    """Of code that runs. What Python says as it exits does not count."""
    return bool(_A_WARNING.match(line)) and "leaked" not in line


def without_harmless(passage: Passage) -> Passage:
    return _without(_HARMLESS, passage)


def without_warnings(passage: Passage) -> Passage:
    return _without(_SELDOM_THE_CAUSE, passage)


def _without(patterns: Sequence[str], passage: Passage) -> Passage:
    anywhere_wrapped = compiled("(?s)" + "|".join(patterns).replace(" ", r"\s+"))
    return replace(passage, lines=tuple(anywhere_wrapped.sub("", passage.text).split("\n")))
