from pathlib import Path
from typing import Any

from pydantic import field_validator, model_validator

from rules.text.documents import Section


class CeSettings(Section):
    local_pool: str = ""  # the name, under `pools`, of the HTCondor pool that the CE routes to
    logs: Path | None = None  # the folder of the JobRouterLog and the GridmanagerLogs

    @model_validator(mode="before")
    @classmethod
    def _just_true(cls, data: Any) -> Any:
        return {} if data is True else data

    @field_validator("logs")
    @classmethod
    def _whole_path(cls, folder: Path | None) -> Path | None:
        if folder and not folder.is_absolute():
            raise ValueError(f"'{folder}' is relative: give the whole path, such as /var/log/condor-ce")
        return folder
