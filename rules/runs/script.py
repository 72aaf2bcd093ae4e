"""What the start of an executable shows about why it could not be started."""

# The rules whose cause the file can settle.
OPEN_RULES = ("exec-format", "exec-line-endings", "exec-interpreter-missing", "exec-transferred-not-found")


def read_script(rule: str, start: str) -> tuple[str, dict[str, str]] | None:
    """The rule that it settles, and its values. None where the file is compiled, or has been mended since."""
    if "\0" in start:
        return None
    first = start.partition("\n")[0]
    if rule == "exec-format":
        before = "mark" if first.startswith("\ufeff#!") else "text" if "#!" in start[:200] else ""
        return None if first.startswith("#!") else (rule, {"before": before})
    if not first.startswith("#!") or not (words := first[2:].split()):
        return None
    if first.endswith("\r") and len(words) == 1:  # after an option, the carriage return is no part of the name
        return "exec-line-endings", {}
    if rule == "exec-line-endings":
        return None  # every worker has this shell, so the script has been converted
    return "exec-interpreter-missing", {"interpreter": words[0]}
