"""Python's tracebacks, at any depth and behind any margin that a launcher or a logger puts before their lines."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.paste.fatal_error import FatalError

_OPENS = re.compile(r'(?:Exception Group )?Traceback \(most recent call last\)| {0,2}File "[^"]{1,400}", line \d')
_FRAME = re.compile(r'\s{0,40}File "([^"]{1,400})", line (\d{1,9})')
_RAISED = re.compile(r"(?:\w+\.)*(?:\w*(?:Error|Exception|Interrupt|Exit|Warning))(?::.*)?")
_RAISED_BY_ANY_NAME = re.compile(r"(?:(?:[\w<>]+\.)+\w+|[A-Z]\w*[a-z]\w*)(?::(?: .*)?)?")
_LIBRARY = re.compile(r"-packages/|/lib(?:64)?/python|^<|/bin/[\w-]+$|\.(?:pyx|pxi|pxd)$")
_RELAYED = re.compile(
    r"CalledProcessError|ChildFailedError|ProcessExitedException|TuneError|SystemExit|\bExceptionGroup"
)
# What a process prints when its parent or a peer has died.
_LEFT_ALONE = re.compile(
    r"BrokenPipeError|_pickle\.UnpicklingError: pickle data was truncated|.*Connection (?:closed|reset) by peer"
)
_IGNORED = re.compile(
    r"Exception ignored|--- Logging error|Call stack:$|Error in (?:atexit|sitecustomize)|Error processing line"
)
_IMPORTED = re.compile(r'.*-packages/[^"]{1,400}(?<!__main__)\.py", line \d+, in <module>')
_IMPORTS = re.compile(r"\s+(?:import \w|from \S+ import )")
_PACKAGE = re.compile(r"-packages/(\w+)")
_OF_TROUBLE = re.compile(r"(?i)warn|error|exception|fail|retry|could not|cannot|unable|ignor|:$")
_LOGGED_IN_PASSING = re.compile(r".{0,60}\b(?:WARN(?:ING)?|DEBUG)\b|\[W \d")
_LOGGED = re.compile(r".{0,60}\b(?:INFO|WARN(?:ING)?|DEBUG)\b|\[[WI] \d")
_ANOTHER_SPEAKER = re.compile(
    r"[a-z./+][\w./+-]*(?: \(child\))?:? |\[?\d|During handling|The above exc|(?:INFO|WARN|DEBUG)"
    r"|(?:Run: )?\[(?:ERROR|FATAL)\] "
)
_WARNS = re.compile(r"\s+warnings\.warn\(")
_ONLY_SHOWN = "_ARRAY_API not found"  # NumPy prints it, and raises another error if the import fails
_IN_A_BOX = ("│", "╰")  # as Rich draws a traceback
_WRAPS = "The above exception was the direct cause"
_HANDLES = "During handling of the above"
CHAINS = (_WRAPS, _HANDLES)
_FROM = " It came from "
_CLEANS_UP = ("in _run_finalizers", "in _run_exitfuncs", "in _exitfunc")  # Python prints their errors and goes on
_DIGITS = str.maketrans("123456789", "0" * 9)
_NEAR_A_FRAME, _FAR_FROM_A_FRAME = 3, 60  # lines
_MORE_OF_A_MESSAGE = 6
_OUTER_CALLS, _INNER_CALLS = 10, 16


def tracebacks(lines: Sequence[str]) -> Iterator[FatalError]:
    """`lines` has no blank ones."""
    earlier: FatalError | None = None
    start = 0
    while start < len(lines):
        opening = _OPENS.search(lines[start])
        error = opening and _read(lines, start, lines[start][: opening.start()])
        if not error:
            start += 1
            continue
        if earlier and _WRAPS in lines[start - 1]:
            lines_of_both = range(earlier.lines.start, error.lines.stop)
            message = (*earlier.message[-_MORE_OF_A_MESSAGE:], *error.message)
            if error.words == earlier.words and has_own_code(earlier):  # a pool raises its worker's error anew
                error = replace(error, place=earlier.place, calls=earlier.calls)
            error = replace(_with_cause(error, earlier), lines=lines_of_both, message=message)
        elif earlier and lines[start - 1].startswith(_HANDLES) and error.words.endswith(_gist(earlier)):
            error = replace(error, place=earlier.place or error.place)  # it was only raised anew
        if error.words:
            yield (earlier := error)
        start = error.lines.stop


def has_own_code(error: FatalError) -> bool:
    return any(frame and not _LIBRARY.search(frame[1]) for frame in map(_FRAME.match, error.calls))


def _gist(error: FatalError) -> str:
    return error.words.partition(": ")[2] or error.words


def _with_cause(error: FatalError, cause: FatalError) -> FatalError:
    """A framework's wrapper may say only that something failed. Of a long chain, the two ends say most."""
    first = cause.words.rpartition(_FROM)[2]
    said = first.partition(": ")[2] in error.words
    return error if said or not error.words else replace(error, words=f"{error.words}{_FROM}{first}")


def _read(lines: Sequence[str], start: int, margin: str) -> FatalError:
    """One that breaks off has no words."""
    shape = margin.translate(_DIGITS).replace("+", "|")

    def bare(number: int) -> str:
        line = lines[number]
        return line[len(margin) :] if line[: len(margin)].translate(_DIGITS) == shape else line

    places: list[tuple[str, str]] = []
    last_frame = own_frame = end = start
    for end in range(start, len(lines)):
        line = bare(end).rstrip()
        if frame := _FRAME.match(line):
            places.append((frame[1], frame[2]))
            last_frame = end
            own_frame = own_frame if _LIBRARY.search(frame[1]) else end
        elif line.startswith(_IN_A_BOX):
            last_frame = end
        elif _RAISED.fullmatch(line) or (end - last_frame <= _NEAR_A_FRAME and _RAISED_BY_ANY_NAME.fullmatch(line)):
            break
        elif end - last_frame > 1 and ": " in line and _RAISED.fullmatch(line.lstrip()):  # an editor has indented it
            line = line.lstrip()
            break
        elif end - last_frame > _FAR_FROM_A_FRAME:
            return FatalError("Python", "", range(start, end), ())
    else:
        return FatalError("Python", "", range(start, len(lines)), ())
    message = [line]
    for more in map(bare, range(end + 1, min(end + 1 + _MORE_OF_A_MESSAGE, len(lines)))):
        if _OPENS.search(more) or _ANOTHER_SPEAKER.match(more):
            break
        message.append(more)
    calls = [*map(bare, range(start, end))]
    calls[_OUTER_CALLS:-_INNER_CALLS] = []
    own = [place for place in places if not _LIBRARY.search(place[0])] or places
    worded = [each.strip() for each in message if any(map(str.isalnum, each))]  # not a rule of asterisks
    words = " ".join(worded[:2]) if line.endswith(":") else line
    if line.startswith("ExceptionGroup"):
        words = next((each.strip(" |") for each in message[1:] if _RAISED.fullmatch(each.strip(" |"))), line)
    package = _PACKAGE.search(places[-1][0]) if places else None
    return FatalError(
        "Python",
        words,
        range(start, end + len(message)),
        tuple(message),
        "{}, line {}".format(own[-1][0].rpartition("/")[2], own[-1][1]) if own else "",
        tuple(calls),
        relayed=bool(_RELAYED.match(words.partition(":")[0].rpartition(".")[2]) or _LEFT_ALONE.match(words)),
        package=package[1] if package else "",
        at_an_import=own_frame + 1 < end and bool(_IMPORTS.match(bare(own_frame + 1))),
        survived=_survived(lines, start, end) or _was_caught_at_import(lines, start, line),
        runs_on=0 if any(each[:1].isspace() for each in message[1:]) or line.endswith(":") else len(message) - 1,
        in_a_thread=lines[max(start - 1, 0)].startswith("Exception in thread"),
    )


def _survived(lines: Sequence[str], start: int, end: int) -> bool:
    """Python says that it ignored it, or it is the text of a warning."""
    at_exit = any(line.rstrip().endswith(_CLEANS_UP) for line in lines[start : start + 2])
    warned = any(map(_WARNS.match, lines[end + 1 : end + 2])) or _ONLY_SHOWN in lines[end]
    # Logging also marks its report below the error, which counts where the heading is cut off.
    ignored = _IGNORED.match(lines[max(start - 1, 0)]) or "Call stack:" in lines[end + 1 : end + 2]
    return bool(ignored) or at_exit or warned or was_logged(lines, start, end + 1)


def _was_caught_at_import(lines: Sequence[str], start: int, raised: str) -> bool:
    """An uncaught error's calls start in the program. These start in a package, which has just logged the error."""
    words = raised.partition(": ")[2]
    return bool(
        start and words and lines[start - 1].endswith(words) and any(map(_IMPORTED.match, lines[start + 1 : start + 2]))
    )


def was_logged(lines: Sequence[str], start: int, stop: int) -> bool:
    """The program logged the error in these lines as a warning, and went on logging."""
    before, after = lines[max(start - 1, 0)], "".join(lines[stop : stop + 1])
    return bool(_LOGGED_IN_PASSING.match(before) and _OF_TROUBLE.search(before) and _LOGGED.match(after))
