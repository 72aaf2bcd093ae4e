"""Credentials in text, found so that they are never repeated or stored."""

import re
from typing import Any

import re2

from rules.text.plain_text import well_formed

HIDDEN = "[redacted]"

_WRAP = r"\r?\n[> ]{0,8}"
_JWT = rf"\beyJ[\w-]{{8,}}(?:{_WRAP}[\w-]*)?\.[\w.-]*(?:{_WRAP}(?:[\w.-]{{20,}}|[\w.-]+\r?$))*"
_IN_A_WORD = r"""[^\s"'/:=(\[]*"""
_KEY_END = r"-----END [A-Z ]*PRIVATE KEY-----"

# Group 1 is the lead-in, which stays.
_CREDENTIALS = {
    "private key": rf"(?s)()(?:-----BEGIN [A-Z ]*PRIVATE KEY-----.*?(?:{_KEY_END}|\z)|(?:[\w+/=]+{_WRAP})+{_KEY_END})",
    "token": rf"(?m)()(?:{_JWT}|\bx(?:ox[a-z]|app)-[\w-]{{10,}}|\bhv[sb]\.[\w-]{{20,}}"
    r"|\bgh[pousr]_\w{30,}|\bglpat-[\w-]{20,}|\bAKIA[0-9A-Z]{16}\b|\bhf_[A-Za-z0-9]{30,})",
    "bearer token": r"(?i)(\bbearer(?: |%20))[\w.~+/=-]{20,}",
    "password": r"(://[^\s/:@]+:)[^\s/@]+(@)",
    # Set off by a space, it is as often an ordinary word, so it must mix letters and digits.
    "login password": r"""(?i)(pass(?:word|phrase)["']?(?: ?:| =| is) ["']?|--password ["']?)"""
    rf"""(?:[a-z]{_IN_A_WORD}\d|\d{_IN_A_WORD}[a-z]){_IN_A_WORD}([\s"']|$)""",
    "secret": r"(?i)((?:password|passwd|secret|secret_?(?:access_?)?key|api_?key|token|authz|signature)"
    r"""=["']?)[^\s"'&;/$][^\s"'&;]{5,}""",
}
_PATTERNS = {kind: re2.compile(pattern) for kind, pattern in _CREDENTIALS.items()}
_ANY = re2.compile("|".join(f"(?:{pattern})" for pattern in _CREDENTIALS.values()))  # which most texts fail at once
# A traceback's line of code, such as login(token=self.token), passes on a variable that is named for what it holds.
_PASSED_ON = re2.compile(
    r"\w+=(?:[a-z_]+\.)*(?:password|passwd|secret|signature|(?:[a-z_]*_)?(?:key|token))(?:\(\))?[,)][,):]*"
)
_PLACEHOLDER = re2.compile(
    r"""(?i)(?:[^=:]*=["']?|://[^:]*:)"""
    r"""(?:<[a-z_-]+>|x{3,}|\*+|your[-_][a-z_-]*|true|false|none|null|required|optional)[,)@]*"""
    r"|://[^:]*:pass(?:word)?@|token=\d{1,9}[,)]?"
)
# HTCondor copies a job's arguments into its hold reason, which anyone may see. The reason may have been cut short.
_ARGUMENTS = re.compile(r"(?<=' with arguments )(?:.{0,2000}(?=: (?:\(errno|invalid interpreter))|[^\n]*)")


def without_arguments(text: str) -> str:
    return _ARGUMENTS.sub("…", text)


def kinds_of_secret(text: str) -> list[str]:
    return [kind for kind, pattern in _PATTERNS.items() if any(map(_is_secret, pattern.finditer(text)))]


def redact(text: str) -> str:
    text = well_formed(text)  # the log passes anything
    for pattern in _PATTERNS.values() if _ANY.search(text.encode()) is not None else ():
        text = pattern.sub(_hidden, text)
    return text


def _is_secret(match: Any) -> bool:
    return not (_PASSED_ON.fullmatch(match[0]) or _PLACEHOLDER.fullmatch(match[0]))


def _hidden(match: Any) -> str:
    return str(match[1] + HIDDEN + "".join(match.groups()[1:]) if _is_secret(match) else match[0])
