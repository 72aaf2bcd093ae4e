"""What an uploaded script shows without being run."""

from collections.abc import Sequence

from rules.paste.submit_file import SubmitFile
from rules.runs.folders import folders_left
from rules.text.units import listing

_MOST_FOLDERS = 3


def script_remarks(scripts: Sequence[str], submit_files: Sequence[SubmitFile]) -> list[str]:
    remarks = []
    if any(script.partition("\n")[0].endswith("\r") for script in scripts):
        remarks.append("The script has Windows line endings, which Linux does not run. Convert it with dos2unix.")
    made = [*dict.fromkeys(name for script in scripts for name in folders_left(script))][:_MOST_FOLDERS]
    if made and submit_files and all(map(_leaves_folders, submit_files)):
        remarks.append(
            f"The script makes {listing([f'{name}/' for name in made])}. Unless the worker shares your file system, a"
            " folder comes back only if the submit file names it above queue, with any other files that you want back:"
            f" transfer_output_files = {', '.join(made)}"
        )
    return remarks


def _leaves_folders(file: SubmitFile) -> bool:
    return not file.value("transfer_output_files") and file.value("should_transfer_files").lower() != "no"
