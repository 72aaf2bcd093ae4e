"""What an edit comes to for one job: without the parts that would harm it, and with those that keep it in force."""

import posixpath
import re
from collections.abc import Iterable, Mapping

from rules.model.codes import Universe
from rules.model.edits import DISK, MEMORY, RETRIES
from rules.model.job import Ad, Value

_STREAMS = {"StreamOut": ("Out", "TransferOut"), "StreamErr": ("Err", "TransferErr")}
_FOR_STREAMS = (
    *("Out", "Err", "TransferOut", "TransferErr", "TransferOutput", "TransferOutputRemaps", "OutputDestination"),
    *("SUBMIT_Iwd", "JobUniverse"),
)
RETRY_ATTRIBUTES = (
    RETRIES,
    *(
        form.format(name)
        for name in (MEMORY, DISK)
        for form in ("TransformBody_{}", "Retry{}", "Retry{}Index", "Max{}")
    ),
)


def attributes_read(values: Mapping[str, Value]) -> list[str]:
    return [*(_FOR_STREAMS if values.keys() & _STREAMS else ()), *RETRY_ATTRIBUTES]


def for_job(values: Mapping[str, Value], ad: Ad) -> dict[str, Value]:
    own = {name: value for name, value in values.items() if not (value and why_not_streamed(name, ad))}
    for name in (MEMORY, DISK):
        retried = str(own.get(RETRIES, ad.text(RETRIES))).replace(",", " ").split()
        if isinstance(request := values.get(name), int) and name in retried:
            own |= _retries_above(name, request, retried, ad)
    return own


def why_not_set(attributes: Iterable[str], ad: Ad) -> str:
    """Empty if any of them can be set."""
    reasons = [why_not_streamed(name, ad) for name in attributes]
    return reasons[0] if reasons and all(reasons) else ""


def why_not_streamed(attribute: str, ad: Ad) -> str:
    """Streaming writes straight to the named file, past everything that happens to it in a transfer."""
    if attribute not in _STREAMS:
        return ""
    name, transfer = _STREAMS[attribute]
    path, stream = ad.text(name), f"std{name.lower()}"
    remapped = [remap.partition("=")[0].strip() for remap in ad.text("TransferOutputRemaps").split(";")]
    names = {path, posixpath.basename(path)}
    if path in ("", "/dev/null") or ad.get(transfer) is False:
        return f"its {stream} is not kept"
    if ad.get("JobUniverse") not in (None, Universe.VANILLA, Universe.JAVA):
        return "its universe has no streaming"
    if names & {*remapped} or path.startswith("_condor_std") or "://" in path or ad.text("OutputDestination"):
        return f"its {stream} is sent elsewhere at the end, which streaming would undo"
    if names & {*ad.text("TransferOutput").replace(",", " ").split()} or ad.get("SUBMIT_Iwd") is not None:
        return f"its {stream} must come back with its other output"
    if ad.text("Out") == ad.text("Err"):
        return "its stdout and stderr share a file, and would overwrite each other"
    return ""


def _retries_above(name: str, request: int, retried: list[str], ad: Ad) -> dict[str, Value]:
    """retry_request_memory and retry_request_disk set their own figure at the next failure, even a lower one."""
    steps = [int(step) for step in re.findall(r"\d+", ad.stored(f"Retry{name}") or "")]
    if higher := [place for place, step in enumerate(steps) if step > request]:
        index = f"Retry{name}Index"
        return {index: higher[0]} if higher[0] > (ad.integer(index) or 0) else {}
    setting = re.search(rf"SET {name} (.*)", ad.text(f"TransformBody_{name}"))
    formula = setting[1].strip() if setting and not steps else ""
    ceiling = int(formula) if formula.isdecimal() else ad.integer(f"Max{name}")
    grows = ceiling > request if ceiling else name.lower() in formula.lower()
    return {} if grows else {RETRIES: " ".join(each for each in retried if each != name)}
