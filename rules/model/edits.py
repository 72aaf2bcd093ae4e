"""What the bot may edit in a job, and sizes as people write them."""

import math
import re

from rules.text.units import clip, count, kibibytes, listing, megabytes, read_quantity, read_size

MEMORY, DISK, CPUS, REQUIREMENTS = "RequestMemory", "RequestDisk", "RequestCpus", "Requirements"
STREAMS = ("StreamOut", "StreamErr")
PRIORITY = "JobPrio"
EDITABLE = (MEMORY, DISK, CPUS, REQUIREMENTS, *STREAMS, PRIORITY)
PROXY_EXPIRY = "x509UserProxyExpiration"  # only ever copied from another job
RETRIES = "TransformOnEvict"
DERIVED = (RETRIES, f"Retry{MEMORY}Index", f"Retry{DISK}Index")  # edited only to keep a new request in force
WRITABLE = (*EDITABLE, *DERIVED, PROXY_EXPIRY)
SUBMIT_COMMANDS = {MEMORY: "request_memory", DISK: "request_disk", CPUS: "request_cpus"}
SUBMIT_COMMANDS |= {"StreamOut": "stream_output", "StreamErr": "stream_error", PRIORITY: "priority"}
NOUNS = {MEMORY: "memory", DISK: "disk", CPUS: "cpus"}

_NAMES = {name.lower(): name for name in EDITABLE} | {noun: name for name, noun in NOUNS.items()}
_NAMES |= {"mem": MEMORY, "ram": MEMORY, "cpu": CPUS, "cores": CPUS, "requirement": REQUIREMENTS}
_NAMES |= {"streamoutput": "StreamOut", "streamerror": "StreamErr", "priority": PRIORITY, "prio": PRIORITY}
_AD_UNIT = {MEMORY: "m", DISK: "k"}
_ABSURD = {MEMORY: 8 * 1024**2, DISK: 100 * 1024**3, CPUS: 1024}
_EXAMPLES = {MEMORY: "4GB or 4096", DISK: "20GB", CPUS: "4"}


class BadEdit(ValueError):
    """Its text is a whole answer."""


def editable(word: str) -> str | None:
    """The attribute that a word such as memory, request_memory or RequestMemory names."""
    return _NAMES.get(word.lower().removeprefix("my.").replace("_", ""))


def attribute_called(word: str) -> str:
    if name := editable(word):
        return name
    raise BadEdit(f"I do not edit {clip(word, 60)}. I edit only {listing(EDITABLE, len(EDITABLE))}.")


def read_value(attribute: str, words: str) -> bool | int:
    """In the ad's own unit, which a bare number is taken to be in, as in a submit file."""
    words = words.strip().lower()
    if attribute in STREAMS:
        if words not in ("true", "false"):
            raise BadEdit(f"{attribute} is true or false, not {clip(words, 60) or 'empty'}.")
        return words == "true"
    if attribute == PRIORITY:
        if not re.fullmatch(r"[-+]?[0-9]{1,9}", words):
            raise BadEdit("A priority is a whole number, such as 10 or -5. Your jobs with the highest start first.")
        return int(words)
    if attribute == CPUS:
        amount = found[0] if (found := read_quantity(words, "cpus?|cores?")) else None
    else:
        amount = read_size(words, _AD_UNIT[attribute])
    if amount is None:
        raise BadEdit(f'I cannot read "{clip(words, 60)}" as {NOUNS[attribute]}. Write {_EXAMPLES[attribute]}.')
    looks_like_a_job = "." in words and words[-1].isdigit()
    if amount > 0 and (looks_like_a_job or (amount.denominator > 1 and (amount < 1 or attribute == CPUS))):
        raise BadEdit(f"{words} is no whole amount of {NOUNS[attribute]}. Write {_EXAMPLES[attribute]}.")
    check_value(attribute, math.ceil(amount))
    return math.ceil(amount)


def check_value(attribute: str, value: bool | int) -> None:
    if attribute not in (*NOUNS, *STREAMS, PRIORITY) or type(value) is not (bool if attribute in STREAMS else int):
        raise BadEdit(f"I do not set {attribute_called(attribute)} to {value}.")
    if attribute in NOUNS and value <= 0:
        raise BadEdit(f"{attribute} must be more than zero.")
    if attribute in NOUNS and value > _ABSURD[attribute]:
        raise BadEdit(
            f"{amount_of(attribute, value)} is more than any machine has. "
            f"I set {attribute} to {amount_of(attribute, _ABSURD[attribute])} at most."
        )


def amount_of(attribute: str, value: int) -> str:
    return count(value, "CPU") if attribute == CPUS else megabytes(value) if attribute == MEMORY else kibibytes(value)
