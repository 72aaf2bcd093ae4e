"""From the text that arrives to the text that the program printed."""

import html
import itertools
import re

from rules.text.plain_text import normalise

_COLOUR = re.compile(r"(?:\x1b|␛|\^\[|\\033|\\x1b|\\e)\[[\d;?]{0,20}[a-zA-Z]|\[[01](?:;\d\d){0,2}m|\[[39]\dm|\x1b")
_ENTITY = re.compile(r"&(?:amp;)?(?:lt|gt|amp|quot|apos|nbsp|#\d{2,5}|#x[\da-fA-F]{2,4});")
_QUOTING = re.compile(r"\n {0,3}>(?: ?>){0,20}(?!=) ?")
_FENCE = re.compile(r"```(?:[a-z+-]{1,12}(?=\n))?")
# Workflow tools show a command's output as a string, with its line breaks written out.
_PRINTED_BY_PYTHON = re.compile(r"(?:\\n(?:[A-Z]{4}|Submitting|std(?:err|out))|stderr:\\n).*")
# "Name = 2 ]" is the end of a nested ad, and starts no line.
_LINE_OF_AN_AD_OR_LOG = re.compile(r'[A-Za-z_]\w{0,60} = (?![^\["]*\])|\d{3} \(\d|\.\.\.$|\t|    |$')
_OF_AN_AD_OR_LOG = re.compile(r"^(?:(?:JobStatus|MyType) = |0\d\d \(\d)", re.MULTILINE)
_XML_ATTRIBUTE = re.compile(r'<a n="(\w{1,80})">(?:<b v="([tf])"/>|<([sire])>([^<\n]{0,8000})</\3>)</a>')
_TERMINAL_WIDTHS = range(60, 300)
_USUAL_WIDTHS = (80, 100, 120, 132)
_LONGEST_SCROLLBACK = 1_000_000
_FEWEST_PACKED_LINES = 4  # a Windows path can hold a few \n


def clean(text: str) -> str:
    """Without colours, quoting, fences, entities and typography, and with plain line ends."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")
    if "\\n" in text:
        text = _PRINTED_BY_PYTHON.sub(lambda printed: unescaped(printed[0]), text)
    text = _XML_ATTRIBUTE.sub(_as_assignment, text)
    text = _ENTITY.sub(lambda entity: html.unescape(html.unescape(entity[0])), text)
    text = _FENCE.sub("\n", _COLOUR.sub("", normalise(text)))
    return _QUOTING.sub("\n", "\n" + text).strip("\n")


def _as_assignment(attribute: re.Match[str]) -> str:
    name, truth, kind, value = attribute.groups()
    if truth:
        return f"{name} = {'true' if truth == 't' else 'false'}"
    return f'{name} = "{value}"' if kind == "s" else f"{name} = {value}"


def unpacked(text: str) -> str:
    """With the line breaks of a whole log or table that was written out as one string, as in JSON."""
    if text.count("\\n") < _FEWEST_PACKED_LINES:
        return text
    lines = text.split("\n")
    return "\n".join(unescaped(line) if line.count("\\n") >= _FEWEST_PACKED_LINES else line for line in lines)


def unescaped(printed: str) -> str:
    return re.sub(r"""\\([nt'"])""", lambda escape: {"n": "\n", "t": " "}.get(escape[1], escape[1]), printed)


def rejoined(text: str) -> str:
    """An ad or an event log as it was before a terminal broke its lines in mid-word. Any other text stays as it is."""
    lines = text.split("\n") if len(text) <= _LONGEST_SCROLLBACK else [""]
    width = max(map(len, lines))
    goes_on = [not _LINE_OF_AN_AD_OR_LOG.match(line) for line in lines]
    # Wrapping between words would leave most lines a little short of the width.
    broken = [len(line) for line, on in zip(lines, goes_on[1:], strict=False) if on and len(line) > width - 15]
    if width not in _TERMINAL_WIDTHS or set(broken) != {width} or not _OF_AN_AD_OR_LOG.search(text):
        return text
    if len(broken) == 1 and width not in _USUAL_WIDTHS:  # some line is always the longest
        return text
    joints = ["" if on and len(line) == width else "\n" for line, on in zip(lines, [*goes_on[1:], False], strict=True)]
    return "".join(itertools.chain.from_iterable(zip(lines, joints, strict=True))).removesuffix("\n")
