"""How programs other than Python's report the error that ends them. A line that anything could print is not enough."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate

from rules.paste.fatal_error import FatalError
from rules.paste.tracebacks import was_logged
from rules.text.patterns import compiled
from rules.text.units import clip

UNCAUGHT = 'Exception in thread "'  # Java's

_LINES = r"(?:.*\n){0,30}?"
_FOLDER = r"(?:\S*/)?"
_R_DETAILS = r"(?:(?:[^E\n]|E[^r\n]).*\n){0,40}?"  # up to the next error, since try() prints those that it catches
_NOT_COMPILED = rf"{_FOLDER}(?P<place>[^\s:/]+:\d+):\d+: (?:fatal )?error: (?P<words>.*)"
# By kind. `words` is the error, and `place` where it happened.
_REPORTS = {
    "R": [rf"(?P<words>Error(?::| in ).*(?:\n  .*)?)\n{_R_DETAILS}(?:Execution halted|Calls: .*\z)"],
    "Julia": [
        rf"ERROR: (?:LoadError: )*(?P<words>.*)\n{_LINES}Stacktrace:(?:\n .*)*"
        rf"(?:\nin expression starting at {_FOLDER}(?P<place>\S+))?",
        r"ERROR: (?:LoadError: )+(?P<words>.*)",
    ],
    "Java": [
        r'(?:Exception in thread ".*?" )?(?P<words>(?:\w+\.)+[\w$]*(?:Exception|Error)\b.*)'
        r"(?:\n\s*(?:at [\w.$/<>]+\(.*|\.\.\. \d+ more|Caused by: .*))+",
        r'Exception in thread ".*?" (?P<words>.*)',
        r"Error: (?P<words>(?:Could not find or load main class|Unable to access jarfile) .*)",
    ],
    "C++": [
        r"terminate called after throwing an instance of (?P<words>.*(?:\n\s*what\(\):.*)?)",
        rf"(?:\S+: )?{_FOLDER}(?P<place>[^\s:/]+:\d+): .*: (?P<words>Assertion .* failed)\.",
        r"F\d{4} [\d:. ]+ (?P<place>\S+:\d+)\] (?P<words>.*)",  # glog
    ],
    "CMSSW": [rf"-+ Begin Fatal Exception.*\n{_LINES}Exception Message:\s+(?P<words>.*)(?:\n{_LINES}-+ End Fatal.*)?"],
    "art": [rf"%MSG-s ArtException.*\n(?:cet::exception.*\n)?(?:\s*---- \w+ BEGIN\n)+\s*(?P<words>.*)\n{_LINES}%MSG$"],
    "ROOT": [r"(?P<words>(?:Fatal in <.*>|Error in <(?:TApplication::GetOptions|TRint::\w+|ACLiC)>): .*)"],
    "Fortran": [r"(?:At (?P<place>line \d+ of file \S+).*\n)?(?P<words>(?:Fortran runtime error:|forrtl: severe) .*)"],
    "Rust": [r"thread '.*' (?:\(\d+\) )?panicked at (?:(?P<place>\S+):\n)?(?P<words>.*)"],
    "MATLAB": [
        r"[{\x08]*(?P<words>(?:Error using |Undefined function|Unrecognized function|Index exceeds).*(?:\n.*){0,2}?)"
        r"\nError in (?P<place>\S+ \(line \d+\))",
        r"\{\x08?(?P<words>[A-Z].*(?:\n.*)?)\nError in (?P<place>\S+ \(line \d+\))",  # any, in its brackets
    ],
    "Octave": [r"error: (?P<words>.*)\nerror: called from(?:\n\s+(?P<place>\S+ at line \d+).*)?"],
    "Go": [r"(?:panic|fatal error): (?P<words>.*)\n(?:.*\n){0,3}?goroutine \d+ \["],
    "Ruby": [rf"{_FOLDER}(?P<place>[^\s:/]+\.rb:\d+):in .*?': (?P<words>.* \([\w:]+\))$"],
    "Lua": [rf"\S*lua[\w.]*: {_FOLDER}(?P<place>[^\s:/]+\.lua:\d+): (?P<words>.*)\n{_LINES}stack traceback:"],
    # Its warnings have the same form, and most start with "Use of" or "Argument".
    "Perl": [r"(?P<words>(?:[^UA\s]|U[^s]|A[^r]).*) at (?P<place>\S+\.p[lm] line \d+)(?:, <\w*> line \d+)?\.\z"],
    "workflow": [  # Snakemake's own, where no rule's command failed
        rf"[A-Z]\w+Error in (?:line \d+ of|file) {_FOLDER}"
        r"(?P<place>[^\s/]+(?:, line \d+)?):\n(?P<words>.*)"
    ],
    "arguments": [
        r"[uU]sage: .*(?:\n .*)*\n\S*(?: \w+)?: error: (?P<words>.*)",
        r"\S+\.(?:py|R): error: (?P<words>.*)",
        r"Try '.*' for help\.\nError: (?P<words>.*)",
    ],
    "pip": [
        r"ERROR: (?P<words>(?:No matching distribution|Could not (?:install|build|open requirements)|Cannot install"
        r"|Failed (?:building|to build)|ResolutionImpossible|Invalid requirement).*)",
        rf'\s*(?P<words>Failed building wheel for \S+)\n{_LINES}Command ".* failed with error code',  # before pip 19
        r"\s*error: (?:subprocess-exited-with-error|externally-managed-environment)\n\s*. (?P<words>.*)",
    ],
    "compiler": [  # of a macro for ROOT, or of a program that a script then misses
        rf"In file included from input_line_\d+.*\n(?:.*\n){{0,3}}?{_NOT_COMPILED}",
        r"(?P<place>(?:ROOT_cli|input_line)_\d+:\d+):\d+: (?:fatal )?error: (?P<words>.*)(?:\n.*){0,6}\z",
        rf"{_NOT_COMPILED}\n{_LINES}\S+: (?:line )?\d+: \./.*",
    ],
    # The linker's words are translated, and the place before them is not.
    "linker": [rf"(?:\S+:)?\(\.text\S*\): (?P<words>.*)\n{_LINES}\S+: (?:line )?\d+: \./.*"],
    "LaTeX": [r"! (?P<words>LaTeX Error: .*)\n(?:.*\n){0,8}?! Emergency stop\.(?:\n.*){0,8}\z"],
    "script": [
        rf"{_FOLDER}(?P<place>[^\s:/]+: (?:-c: |eval: )?(?:line )?\d+): (?P<words>[sS]yntax error.*|unexpected EOF.*"
        r"|\S+ (?:unbound variable|parameter not set)|.*[bB]ad substitution)",
        r"(?P<words>\w+: Undefined variable)\.$",
        r"(?P<words>(?:[^r\s]|r[^m])\S*: .*)\nTry '\S+ --help' for more information\.\z",  # rm only tidies up
    ],
}
_RELAYS = {
    "script": r"make(?:\[\d+\])?: \*\*\* (?P<words>.*(?:Error \d+|Stop\.))$",
    "Snakemake": r"(?P<words>Error in rule \S+):(?:(?:\n\s.*){0,8}?\n\s+log: (?P<place>[^\s,]+).*)?"
    rf"(?:\n{_LINES}Exiting because a job execution failed|(?:\n\s.*){{0,30}}\z)",
}
_CAUSED_BY = "Caused by: "
_GOES_ON = re.compile(r"(?i)\W*(?:catching|continuing|ignoring|skipping|falling back)\b")
_A_JAVA_FRAME = re.compile(r"\s+at [\w.$/<>]+\(")
_A_JAVA_HEAD = re.compile(r"Exception in thread |(?:\w+\.)+[\w$]*(?:Exception|Error)\b")
_OF_A_STACK = re.compile(r"\s*at |\s+@ | \[\d+\] |\S+: (?:line )?\d+: \./")


def reported_errors(lines: Sequence[str]) -> Iterator[FatalError]:
    """`lines` has no blank ones."""
    text = "\n".join(lines).encode()
    starts = [0, *accumulate(len(line.encode()) + 1 for line in lines)]
    frames = [number for number, line in enumerate(lines) if _A_JAVA_FRAME.match(line)]
    heads = [number for number, line in enumerate(lines) if _A_JAVA_HEAD.match(line)]
    patterns = [(kind, pattern) for kind, own in _REPORTS.items() for pattern in own]
    for kind, pattern in (*patterns, *_RELAYS.items()):
        relayed = pattern in _RELAYS.values()
        for found in compiled(f"(?m-i)^{pattern}".encode()).finditer(text):
            span = range(bisect_right(starts, found.start()) - 1, bisect_right(starts, found.end() - 1))
            parts = {name.decode(): part.decode() for name, part in found.groupdict().items() if part}
            is_bare = kind == "Java" and len(span) == 1 and lines[span.start].startswith(UNCAUGHT)
            if is_bare and (stack := _stack_below(span.stop, frames, heads)) and stack.start > span.stop:
                span = range(span.start, stack.stop)
                parts["words"] = f"{clip(parts.get('words', ''), 150)} … {lines[stack.start - 1]}"
            message = [lines[number] for number in span if not _OF_A_STACK.match(lines[number])]
            deepest = [line.removeprefix(_CAUSED_BY) for line in message if line.startswith(_CAUSED_BY)]
            words = " ".join((deepest[-1] if deepest else parts.get("words", "")).split())
            if kind == "R":  # rlang puts the reason on a line of its own
                words = " ".join([words, *[line[2:] for line in message if line.startswith("! ")][-1:]])
            # Java heads the stack of an exception that nothing caught. A program prints the others itself.
            caught = kind == "Java" and not lines[span.start].startswith(UNCAUGHT)
            goes_on = any(map(_GOES_ON.match, lines[span.stop : span.stop + 1]))
            survived = caught and (goes_on or was_logged(lines, span.start, span.stop))
            place = parts.get("place", "")
            if kind == "Snakemake" and not place and span.stop == len(lines) and lines[-1][:1].isspace():
                continue  # a report that is cut off, and names no log, tells nothing
            yield FatalError(kind, words, span, tuple(message), place, relayed=relayed, survived=survived)


def _stack_below(start: int, frames: Sequence[int], heads: Sequence[int]) -> range:
    """A message may run on for any number of lines. Its stack is the next one, unless another error comes first."""
    first, head = bisect_left(frames, start), bisect_left(heads, start)
    end = bisect_left(frames, heads[head]) if head < len(heads) else len(frames)
    return range(frames[first], frames[end - 1] + 1) if first < end else range(0)
