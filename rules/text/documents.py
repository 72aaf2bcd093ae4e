"""YAML files that people write, read into models, with errors that name the file, the key and the mend."""

import re
from collections.abc import Callable, Hashable
from functools import cache
from pathlib import Path
from typing import Annotated, Any, TypeVar

import pydantic
import yaml
from pydantic import BaseModel, BeforeValidator, ConfigDict, ValidationInfo, model_validator

from rules.text.plain_text import decode
from rules.text.spelling import near_spellings
from rules.text.units import read_duration

T = TypeVar("T")
_CURLY_SCALAR = re.compile(r"(^[ -]*|^[ -]*[\w“”:.]+: +\[?|(?<=”), *)“([^“”\"\n]*)”(?= *(?:[:,\]#\r]|$))", re.MULTILINE)


class BadDocument(Exception):
    pass


class Section(BaseModel):
    """A mapping in such a file. An unknown key is an error, and a key with no value counts as left out."""

    model_config = ConfigDict(frozen=True, extra="forbid", coerce_numbers_to_str=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, data: Any, info: ValidationInfo) -> Any:
        if not isinstance(data, dict):
            return data
        known = _keys_of(cls)
        for key in data:
            if key not in known:
                near = near_spellings(str(key), known)
                mend = f"did you mean '{near[0]}'?" if near else f"the keys here are {', '.join(known)}"
                raise ValueError(f"unknown key '{key}': {mend}")
        return {key: value for key, value in data.items() if value is not None}


@cache
def _keys_of(section: type[BaseModel]) -> list[str]:
    return [field.alias or name for name, field in section.model_fields.items()]


def _as_list(value: Any) -> Any:
    return value if isinstance(value, list | tuple) else [value]


def _as_seconds(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    if (seconds := read_duration(value, bare=1)) is None:
        raise ValueError(f"'{value}' is no length of time: write it as 90s, 5m, 6h or 2d")
    return seconds


Several = Annotated[tuple[T, ...], BeforeValidator(_as_list)]  # a list, or one item without the brackets
Seconds = Annotated[float, BeforeValidator(_as_seconds), pydantic.Field(gt=0)]


class _Loader(yaml.CSafeLoader):
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        # PyYAML would keep the last of two equal keys and lose the first in silence.
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    problem = f"the key '{key.value}' stands twice: merge the two"
                    raise yaml.MarkedYAMLError(problem=problem, problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def _as_typed(content: bytes) -> str:
    """Undoes what copying from a web page does, which YAML would misread in silence."""
    text = decode(content, "strict").removeprefix("\ufeff").replace("\u00a0", " ")
    return _CURLY_SCALAR.sub(r'\1"\2"', text) if "“" in text else text


def yaml_files(folder: Path, within: str = "") -> list[Path]:
    """Those that are not hidden, in the order of their names. `within` is a pattern for subfolders, as in "*/"."""
    return sorted(path for path in folder.glob(f"{within}[!.]*") if path.suffix.lower() in (".yaml", ".yml"))


def read_yaml(path: Path) -> Any:
    try:
        return yaml.load(_as_typed(path.read_bytes()), _Loader)
    except OSError as error:
        raise BadDocument(f"{path}: {error.strerror}") from error
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        mend = "" if "twice" in str(error.problem) else ". Indent with spaces, and quote values that hold : # { or @"
        raise BadDocument(f"{path}: {line}{error.problem}{mend}") from error
    except (yaml.YAMLError, UnicodeError) as error:
        raise BadDocument(f"{path}: this is not UTF-8 text: save it as UTF-8") from error


_adapter: Callable[[type], pydantic.TypeAdapter[Any]] = cache(pydantic.TypeAdapter)


def validated(model: type[T], data: Any, where: object, context: object = None) -> T:
    try:
        return _adapter(model).validate_python(data, context=context)  # type: ignore[no-any-return]
    except pydantic.ValidationError as error:
        problems = [
            ": ".join(filter(None, [str(where), ".".join(map(str, problem["loc"])), _mend(problem)]))
            for problem in error.errors()
        ]
        raise BadDocument("\n".join(problems)) from error


def _mend(problem: Any) -> str:
    if problem["type"] == "missing":
        return "this key is missing: add it"
    if problem["type"] in ("model_type", "dict_type"):
        return f"expected 'key: value' lines, found {problem['input']!r:.60}"
    if problem["type"] == "value_error":
        return str(problem["ctx"]["error"])
    return f"{problem['msg'].replace('Input should be', 'expected')}, found {problem['input']!r:.60}"
