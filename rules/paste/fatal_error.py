"""The error that a program died of, as its own language reports it."""

from dataclasses import dataclass

from rules.text.patterns import compiled

# What an error's words are about, where no rule knows them. The first that fits counts.
_TOPICS = {
    "stopped": r"SIGTERM|SignalException|\bgot signal",
    "denied": r"UnauthorizedAccess|AccessDeniedException|\baccess (?:to .{1,300} )?is denied|Operation not permitted",
    "login": r"api.key|\bunauthorized\b|gated ?repo|\b40[13]\b.{0,20}(?:error|forbidden)|not logged in|NoCredentials",
    "network": r"\b(?:URL|HTTP|Connection|Proxy|SSL)Error|(?:Connect|Read)Timeout|gaierror|Max retries exceeded"
    r"|couldn.t connect to .http|cannot open URL|UnknownHostException|IncompleteRead|^curl: \((?:6|7|28|35|56)\)",
    "cards": r"\b(?:only|needs?|requires?|requested|expected) \d+ GPU",
    "devices": r"tensors to be on the same device|convert cuda\S* (?:device type )?tensor",
    "gpu": r"\bCUDA (?:error|driver|unknown|runtime)|cuDNN|CUBLAS_|\bNCCL|\bNVML|not compiled with CUDA|\bno GPUs?\b",
    "package": r"^(?:\w+\.)*ImportError|\bpip install\b|PackageNotFound|VersionConflict|Cannot find module"
    r"|Can.t locate \S+ in @INC|Can.t find model",
    "damaged": r"BadZipFile|BadGzipFile|EmptyDataError|Ran out of input|truncated file|file signature not found"
    r"|failed reading zip archive|Compressed file ended|no lines available in input"
    r"|not in gzip format|unexpected end of file|JSONDecodeError|XMLSyntaxError|ParseError: no element found"
    r"|\b(?:bzip2|gzip|zlib)[. ]error|invalid load key|error reading from connection",
    "keyboard": r"EOF when reading a line",
    "mirror": r"without setting a mirror",
    "screen": r"no display name|(?-i:\bDISPLAY\b)|connect to (?:X server|display)"
    r"|unable to start device (?:PNG|JPEG|X11)",
    "write": r"file write failed|unexpected pos \d+ vs",
    "file": r"\b(?:file|directory|folder|path)\b.{0,200}(?:not found|(?:does not|doesn.t) exist)|NotADirectoryError"
    r"|\b(?:cannot|can.t|could not|couldn.t|unable to) find (?:\w+ ){0,2}(?:file|directory|folder)\b"
    r"|\b(?:cannot|can.t|could not|couldn.t|unable to) open (?:input )?file:? \S*/"
    r"|\bno (?:such )?files? (?:named|found)|not appear to have a file|not a valid directory"
    r"|\w[./]\S{1,300} ?does not exist|unable to open database file|cannot open the connection$"
    r"|\b(?:missing|invalid|no) (?:\w+ )?(?:file|folder|directory|path):? \S*/"
    r"|Repo id must be in the form.{0,60}: '[./]",
    "system": r"^(?:\w+\.)*(?:OS|IO|Timeout|BlockingIO|BrokenPipe)Error|can.t start new thread",
}

# What the program's own code tripped over, where none of those fits.
_IN_THE_CODE = {
    "arguments": r"^(?:Invalid|Wrong|Incorrect|Not enough|Too \w+|Missing|Unknown) .{0,40}(?:argument|option)|^usage: ",
    "undefined": r"^(?:NameError|UnboundLocalError|UndefVarError)|\bobject \S+ not found",
    "function": r"could not find function",
    "call": r"^TypeError: .*(?:required (?:positional|keyword-only) argument|takes .{1,40} arguments?\b"
    r"|multiple values for)",
    "lookup": r"^KeyError:(?: \S+){1,6}$|undefined columns selected|unknown branch|no such column"
    r"|are in the \[columns|not in index|not found in axis",
    "empty": r"\bsize 0\b|zero-size|array=\[\]|\b0 sample|No objects to concat|at least one array|(?:non-|an )empty",
    "unpack": r"values to unpack",
    "index": r"^IndexError|OutOfBoundsException|^BoundsError|subscript out of bounds|^Index exceeds",
    "nothing": r"'NoneType' object|null-pointer|NullPointerException|'TObject' object has no",
    "type": r"^AttributeError",
    "weights": r"in loading state_dict",
    "shape": r"\bshapes?\b|size mismatch|size of tensor|same (?:length|as input size)|inconsistent numbers"
    r"|features, but|input of size|\bdim \d must match|non-conformable|to have \d+ channels"
    r"|equal size|Expected \dD|\bdimensions?\b",
    "dtype": r"scalar types?\b|same dtype|\bInput type",
    "number": r"invalid literal for|could not convert string to|NumberFormatException",
    "zero": r"^ZeroDivisionError",
    "nan": r"contains? NaN|\bnan values|NA/NaN/Inf|missing value where TRUE",
    "locale": r"'ascii' codec can.t",
    "exists": r"^FileExistsError",
    "folder": r"Is a directory",
    "table": r"no such table",
    "pickle": r"unsupported pickle protocol",
    "debugger": r"BdbQuit",
    "slow": r"^[\w.]*Timeout\w*:|\btimed out\b",
    "unpicklable": r"(?:cannot|can.t) pickle",
    "child": r"returned non-zero exit status|^\S*Error: .{0,20}Command .* failed with exit",
    "value": r"^TypeError",
    "check": r"^(?:AssertionError|Exception)\b",
    "shell": r"^[\w./+-]+: line \d+: ",
}
# Where nothing above fits: words that may be about the machine, and a message that says what to do.
_OF_THE_WORLD = (
    r"\s['\"]?[.~]*/\w|\b(?:files?|paths?|director(?:y|ies)|memory|alloc\w*|cuda|gpus?|device|disk|connect\w*|socket"
    r"|time[ds]? ?out|permission|killed|librar(?:y|ies)|install\w*|download\w*)\b|NotFound|Timeout"
)
_ADVISES = r"\b(?:please (?:\w+ )?(?:use|set|call|pass|make|specify)|make sure|consider \w+ing|you (?:can|should))\b"
_READS = r"read|load|parse|listdir|scandir|chdir|\.open\(|\bopen\([^,]*(?:\)[^,]*$|, ?(?:mode=)?.r|, ?encoding)"
_A_CALL = r'File "[^"]*", line \d+, in (\S+)'
_AT_THE_TOP = ("<module>", "_run_module_as_main")
_READS_ARGUMENTS = r"\bargv\[[1-9]"
_OF_A_SHELL = r"^\s*(?:export \w+=|source [\w./~$]|module load |conda activate |pip3? install )"
_NOT_BY_INPUT = {"undefined", "function", "call"}
_OF_THE_VERSION = r"^SyntaxError|unexpected keyword argument|^AttributeError: .?module|unsupported pickle protocol"


@dataclass(frozen=True)
class FatalError:
    kind: str  # "Python", "R", …; or "arguments", "pip", "compiler", "script", "unmarked"
    words: str  # the error in one line
    lines: range  # where the report stands
    message: tuple[str, ...]  # the error in full, with those that it wraps
    place: str = ""  # in the source
    calls: tuple[str, ...] = ()  # the code that led to it
    package: str = ""  # the installed one that raised it
    at_an_import: bool = False  # which is where the program's own code stood
    relayed: bool = False  # it only says that another program failed
    survived: bool = False  # the program says that it went on
    in_a_thread: bool = False  # which ends only that thread
    signal: int = 0  # that another program died of
    runs_on: int = 0  # its last lines that may as well be the output after it

    @property
    def topic(self) -> str:
        if self.words.startswith(("IndexError", "ValueError")) and self._is_at(_READS_ARGUMENTS):
            return "arguments"
        if self.words.startswith("SyntaxError") and self._is_at(_OF_A_SHELL):
            return "shell line"
        outside = ["devices"] if self.words.startswith("TypeError") else [*_TOPICS]
        if self.words.startswith(("KeyError", "NameError", "AttributeError")):  # they quote any word
            outside = []
        patterns = {**{topic: _TOPICS[topic] for topic in outside}, **_IN_THE_CODE}
        topic = next((topic for topic, pattern in patterns.items() if compiled(pattern).search(self.words)), "")
        if self.package and self.at_an_import and topic not in _TOPICS:
            return "import"
        if not topic and compiled(_ADVISES).search(" ".join(self.message)):
            return "advised"
        return "refusal" if self.package and topic in ("check", "") else topic

    @property
    def may_be_from_outside(self) -> bool:
        """Its kind does not tell whether the code is at fault, and its words name something that the code needs."""
        return self.topic in ("", "advised", "refusal", "check") and bool(compiled(_OF_THE_WORLD).search(self.words))

    @property
    def was_caught(self) -> bool:
        """The calls of an uncaught error start at the top of the program. Others start where it was caught."""
        outermost = next(filter(None, map(compiled(_A_CALL).search, self.calls)), None)
        return outermost is not None and outermost[1] not in _AT_THE_TOP

    @property
    def may_be_a_write(self) -> bool:
        """A path that is not found may be that of a new file, in a folder that does not exist."""
        is_read = any(map(compiled(_READS).search, self.calls))
        return "[Errno 2]" in self.words and "/" in self.words and not is_read

    @property
    def is_in_the_code(self) -> bool:
        """No missing file or folder brings it about."""
        return self.topic in _NOT_BY_INPUT or self.words.startswith(("SyntaxError", "IndentationError", "TabError"))

    @property
    def may_be_of_the_version(self) -> bool:
        return self.topic == "function" or bool(compiled(_OF_THE_VERSION).search(self.words))

    def _is_at(self, source: str) -> bool:
        return any(map(compiled(source).search, self.calls[-2:]))  # the last may only underline the other
