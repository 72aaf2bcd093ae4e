"""Site profiles: the commands, links and limits that differ from one site to the next."""

from collections.abc import Sequence
from functools import reduce
from pathlib import Path
from typing import Any, Literal

from pydantic import Field

from rules.model.causes import Cause
from rules.text.documents import BadDocument, Seconds, Section, Several, read_yaml, validated, yaml_files

_BUILT_IN = Path(__file__).parents[1] / "sites"


class Limits(Section):
    """Used only where the site's real policy cannot be read."""

    running: Seconds | None = None
    running_per_job: str = ""  # ClassAd text for a job's own seconds, where `running` is only the most
    over_time: Literal["remove", "hold", "vacate"] = "remove"
    held: Seconds | None = None
    idle: Seconds | None = None
    restarts: int | None = None
    disk_kib: int | None = None
    memory_mb: int | None = None
    removes_over_memory: bool = False


class Site(Section):
    name: str = "this site"
    commands: dict[str, str] = Field(default_factory=dict)
    links: dict[str, str] = Field(default_factory=dict)
    notes: dict[str, str] = Field(default_factory=dict)  # the site's own sentence for a rule or a cause
    causes: dict[str, Cause] = Field(default_factory=dict)  # its own, and what it says otherwise of built-in ones
    limits: Limits = Limits()
    disabled: Several[Literal["ssh_to_job", "tail", "getenv"]] = ()
    glideins: bool = False  # slots come and go, so none now does not mean never
    slot_constraint: str = ""  # the slots that are for this site's users


def load_site(name: str, folders: Sequence[Path] = ()) -> Site:
    """The generic profile, overlaid with the named one: built in first, then from each folder's sites/."""
    places = [_BUILT_IN, *(folder / "sites" for folder in folders)]
    profiles = [path for place in places for path in yaml_files(place)]
    named = [path for path in profiles if path.stem.lower() == name.lower()]
    if not named:
        known = ", ".join(sorted({path.stem for path in profiles}))
        raise BadDocument(f"site: no profile is called '{name}': choose one of {known}")
    layers = (validated(Site, read_yaml(path) or {}, path) for path in [_BUILT_IN / "generic.yaml", *named])
    return Site.model_validate(reduce(_laid_over, (layer.model_dump(exclude_unset=True) for layer in layers)))


def _laid_over(earlier: Any, later: Any) -> Any:
    if isinstance(earlier, dict):
        return earlier | {key: _laid_over(earlier.get(key), value) for key, value in later.items()}
    return later
