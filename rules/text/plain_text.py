"""From bytes to text, and from typography to what was typed."""

import json
import re

_SNIFFED = 8192
_BINARY_STARTS = (b"%PDF-", b"\x89PNG", b"\xff\xd8\xff", b"GIF8", b"\x1f\x8b", b"PK\x03\x04", b"\x7fELF", b"root\0")
# A log that was written to from two machines can hold a run of NULs.
_USUAL_IN_A_LOG = re.compile(r"[\s\a\b\x1b]|\0{16,}")
_TYPOGRAPHY = {
    **dict.fromkeys("‘’‚‛′", "'"),
    **dict.fromkeys("“”„‟″«»", '"'),
    **dict.fromkeys("\u00a0\u202f\u2009\u3000", " "),
    **dict.fromkeys("\u200b\u200c\u200d\u2060\ufeff\u00ad", ""),
    **dict.fromkeys("\u2028\u2029\x85", "\n"),
    "…": "...",
    "−": "-",
}


def decode(content: bytes, errors: str = "replace") -> str:
    """UTF-8, UTF-16 or UTF-32. UTF-8's byte order mark stays, since in a script it is a fault."""
    content = re.sub(rb"\A\0{4,}", b"", content)  # left by emptying a log that is still being written
    return content.decode(json.detect_encoding(content).removesuffix("-sig"), errors)


def is_binary(content: bytes) -> bool:
    start = decode(content[:_SNIFFED])
    odd = sum(not each.isprintable() for each in _USUAL_IN_A_LOG.sub("", start)) + start.count("\ufffd") // 3
    only_nuls = bool(content) and not content.strip(b"\0")
    return content.startswith(_BINARY_STARTS) or odd > max(4, len(start) // 20) or only_nuls


def well_formed(text: str) -> str:
    """For text that enters as a string. JSON can carry half of an emoji, which RE2 and databases refuse."""
    return text.encode(errors="replace").decode()


def normalise(text: str) -> str:
    for fancy, plain in () if text.isascii() else _TYPOGRAPHY.items():
        text = text.replace(fancy, plain)  # on a long text, many times as fast as translate
    return text
