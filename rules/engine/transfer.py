"""What a failed file transfer says, in any of HTCondor's wordings: which way, on which side, which file and why."""

from dataclasses import dataclass
from typing import Literal

from rules.text.patterns import compiled

Direction = Literal["input", "output"]
Side = Literal["access point", "worker"]

_PLUGIN = (
    r"FILETRANSFER:\d|URL file =|using protocol \w|Pelican Client Error"
    r"|file transfer plugin\b.{0,100}\b(?:fail|error|exit|did not|timed out|not found)"
    r"|(?:fail\w*|error|no|unable)\b.{0,100}file transfer plugin"
    r"|\bTransferError = \S|namespace information for remote URL"
    r"|files failure .{0,400}Details: [\w+]+://|File stage-(?:in|out) failed"
    r"|(?:curl|stash|osdf|pelican|xrdcp)_plugin\S* +(?:\|Error|failed|exited|\.\.\.)"
)
_INPUT = (
    r"Transfer (?:common )?input files failure|File stage-in failed|SHADOW (?:at \S+ )?failed to send file"
    r"|STARTER (?:at \S+ )?(?:failed to (?:receive file|write to file|create dir)|- \|Error)"
)
_OUTPUT = (
    r"Transfer output files failure|File stage-out failed|STARTER (?:at \S+ )?failed to send file"
    r"|SHADOW (?:at \S+ )?(?:failed to (?:receive file|write to file|create dir)|- \|Error)"
)
_BARE = r"(?:reading from|writing to|write to) (?:file )?\S+: \(errno ?\d|failed to (?:send|receive) file\(s\)"
_IN_SCRATCH = r"error (?:reading from|writing to) \S*/execute/"
_ANY = "|".join(
    [_PLUGIN, _INPUT, _OUTPUT, _BARE, _IN_SCRATCH, r"Failed to transfer files|GoAhead message|File transfer failed \("]
)
_FILE = (
    r"(reading from(?: file)?|sending file|writing to file|write to file|receiving file|create directory"
    r"|initial working directory|Failed to open) '?((?:[a-z]:\\)?[^\s:'].*?)(?:' as |'?: |;|\||$)"
)
_SCRATCH = r"[/\\](?:dir_\d+|glide_\w+)[/\\]|/execute/dir|^/srv/"
# The words come before the number, which differs between systems.
_ERRNOS = {
    "quota exceeded": 122,
    "no space left on device": 28,
    "permission denied": 13,
    "operation not permitted": 1,
    "read-only file system": 30,
    "input/output error": 5,
    "stale file handle": 116,
    "stale nfs file handle": 116,
    "transport endpoint is not connected": 107,
    "is a directory": 21,
    "not a directory": 20,
    "no such file": 2,
    "enoent": 2,
    "cannot find the file": 2,  # Windows
    "cannot find the path": 2,
    "access is denied": 13,
    "not enough space on the disk": 28,
    "key has expired": 127,
    "required key not available": 126,
    "file name too long": 36,
    "too many levels of symbolic links": 40,
}


@dataclass(frozen=True)
class Transfer:
    direction: Direction | None = None
    side: Side | None = None  # where it failed
    errno: int | None = None
    plugin: bool = False
    path: str | None = None


def named_path(text: str) -> str | None:
    """The file or folder that a hold reason complains of."""
    found = compiled(_FILE).search(text)
    return found[2] if found else None


def read_transfer(text: str, subcode: int | None = None) -> Transfer | None:
    """The hold code is no guide to the direction: old versions use 12 for any write and 13 for any read."""
    if not compiled(_ANY).search(text):
        return None
    plugin = bool(compiled(_PLUGIN).search(text))
    found = compiled(_FILE).search(text)
    verb, path = found.groups() if found else ("", None)
    reading = verb.lower().startswith(("reading", "sending")) if found else None
    direction = _direction(text, path, reading)
    side: Side | None = None
    if named := compiled(r"files failure at (?:the )?(access|execution) point").search(text):
        side = "access point" if named[1].lower() == "access" else "worker"
    elif direction and reading is not None:
        side = "access point" if reading == (direction == "input") else "worker"
    return Transfer(direction, side, _errno(text, None if plugin else subcode), plugin, path)


def _direction(text: str, path: str | None, reading: bool | None) -> Direction | None:
    if found := compiled(f"({_INPUT})|{_OUTPUT}").search(text):
        return "input" if found[1] else "output"
    if path is None:
        return None
    return "output" if reading == bool(compiled(_SCRATCH).search(path)) else "input"


def _errno(text: str, subcode: int | None) -> int | None:
    lower = text.lower()
    if worded := next((number for words, number in _ERRNOS.items() if words in lower), None):
        return worded
    found = compiled(r"\(errno[ =]*(\d{1,5})\b").search(text)
    return int(found[1]) if found else subcode
