"""condorbot schema: the configuration file's JSON schema, made from the models that read it."""

import json
from collections.abc import Callable
from typing import Any

import click
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue

from handlers.core.settings import Settings

_TEXT = {"type": "string"}
_DURATION = {"type": "string", "pattern": r"^\s*[\d.]"}


def _either(*forms: JsonSchemaValue) -> JsonSchemaValue:
    return {"anyOf": list(forms)}


def _pools(listed: JsonSchemaValue) -> JsonSchemaValue:
    by_name = {"type": "object", "additionalProperties": _either(listed["items"], {"type": "null"})}
    return _either(listed, listed["items"], by_name)


# What each validator lets a person write, given the schema of what it makes of that.
_WRITTEN: dict[str, Callable[[JsonSchemaValue], JsonSchemaValue]] = {
    "_as_list": lambda made: _either(made, made["items"]),
    "_as_seconds": lambda made: _either(made, _DURATION),
    "_chat_id": lambda made: _either(_TEXT | {"pattern": "^[A-Za-z]+: ?[^ ]+$"}, {"type": "object"}),
    "_for_every_schedd": lambda made: _either(made, made["additionalProperties"]),
    "_named_pools": _pools,
    "_size": lambda made: _either(made, _TEXT),
}


class _AsWritten(GenerateJsonSchema):
    def function_before_schema(self, schema: Any) -> JsonSchemaValue:
        made, function = super().function_before_schema(schema), schema["function"]["function"]
        written = _WRITTEN.get(getattr(function, "func", function).__name__)
        return written(made) if written else made

    def model_field_schema(self, schema: Any) -> JsonSchemaValue:
        """A key with no value counts as left out."""
        return _either(super().model_field_schema(schema), {"type": "null"})

    def model_schema(self, schema: Any) -> JsonSchemaValue:
        made = super().model_schema(schema)
        return _either(made, {"const": True}) if hasattr(schema["cls"], "_just_true") else made

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False


def configuration_schema() -> str:
    schema = Settings.model_json_schema(schema_generator=_AsWritten)
    head = {"$schema": _AsWritten.schema_dialect, "title": "condorbot's configuration"}
    return json.dumps(schema | head, indent=2, sort_keys=True) + "\n"


@click.command()
def schema() -> None:
    """Print the JSON schema of the configuration file."""
    click.echo(configuration_schema(), nl=False)
