"""The error that a program died of, as its own language reports it."""

from dataclasses import dataclass

from rules.text.patterns import compiled

# What an error's words are about, where no rule knows them. The first that fits counts.
_TOPICS = {
    "denied": r"UnauthorizedAccess|AccessDeniedException|\baccess (?:to .{1,300} )?is denied|Operation not permitted",
    "login": r"api.key|\bunauthorized\b|gated ?repo|\b40[13]\b.{0,20}(?:error|forbidden)|not logged in|NoCredentials",
    "network": r"\b(?:URL|HTTP|Connection|Proxy|SSL)Error|(?:Connect|Read)Timeout|gaierror|Max retries exceeded"
    r"|couldn.t connect to .http|cannot open URL|UnknownHostException|^curl: \((?:6|7|28|35|56)\)",
    "cards": r"\b(?:only|needs?|requires?|requested|expected) \d+ GPU",
    "devices": r"tensors to be on the same device|convert cuda\S* (?:device type )?tensor",
    "gpu": r"\bCUDA (?:error|driver|unknown|runtime)|cuDNN|CUBLAS_|\bNCCL|\bNVML|not compiled with CUDA|\bno GPUs?\b",
    "package": r"^(?:\w+\.)*ImportError|\bpip install\b|PackageNotFound|VersionConflict|Cannot find module"
    r"|Can.t locate \S+ in @INC|Can.t find model",
    "damaged": r"BadZipFile|BadGzipFile|EmptyDataError|Ran out of input|truncated file|file signature not found"
    r"|failed reading zip archive|Compressed file ended|no lines available in input"
    r"|not in gzip format|unexpected end of file",
    "keyboard": r"EOF when reading a line",
    "mirror": r"without setting a mirror",
    "screen": r"no display name|connect to (?:X server|display)|unable to start device (?:PNG|JPEG|X11)",
    "write": r"file write failed|unexpected pos \d+ vs",
    "file": r"\b(?:file|directory|folder|path)\b.{0,200}(?:not found|(?:does not|doesn.t) exist)|NotADirectoryError"
    r"|\b(?:cannot|can.t|could not|couldn.t|unable to) find (?:\w+ ){0,2}(?:file|directory|folder)\b"
    r"|\bno (?:such )?files? (?:named|found)|not appear to have a file|not a valid directory"
    r"|\w[./]\S{1,300} ?does not exist|unable to open database file"
    r"|Repo id must be in the form.{0,60}: '[./]",
    "system": r"^(?:\w+\.)*(?:OS|IO|Timeout|BlockingIO|BrokenPipe)Error|can.t start new thread",
}


@dataclass(frozen=True)
class FatalError:
    kind: str  # "Python", "R", …; or "arguments", "pip", "compiler", "script", "unmarked"
    words: str  # the error in one line
    lines: range  # where the report stands
    message: tuple[str, ...]  # the error in full, with those that it wraps
    place: str = ""  # in the source
    calls: tuple[str, ...] = ()  # the code that led to it
    relayed: bool = False  # it only says that another program failed
    survived: bool = False  # the program says that it went on
    in_a_thread: bool = False  # which ends only that thread
    signal: int = 0  # that another program died of

    @property
    def topic(self) -> str:
        if self.words.startswith(("KeyError", "NameError", "AttributeError")):  # they quote any word
            return ""
        topics = ["devices"] if self.words.startswith("TypeError") else _TOPICS
        return next((topic for topic in topics if compiled(_TOPICS[topic]).search(self.words)), "")
