"""Where each example of a built-in rule comes from. A comment beside it says so, and loading drops comments."""

import re
from collections.abc import Iterator
from pathlib import Path

import yaml

from rules.text.documents import yaml_files

PACKS = Path(__file__).parents[1] / "packs"
_COMMENT = re.compile(r" +# \S")


def unsourced(packs: Path = PACKS) -> Iterator[tuple[str, str]]:
    """A fault for each example under `match` that names no source, after the id of its rule."""
    for path in yaml_files(packs, "*/"):
        text = path.read_text(encoding="utf-8")
        lines = text.split("\n")
        for rule in _items(yaml.compose(text, yaml.CSafeLoader)):
            examples = (each for node in _under(rule, "examples") for each in _under(node, "match"))
            for example in examples:
                if not any(_COMMENT.match(lines[end.line], end.column) for end in _ends(example)):
                    fault = f"examples: name the source of the one at line {example.start_mark.line + 1} in a comment"
                    yield next(_under(rule, "id")).value, fault


def _items(node: yaml.Node | None) -> list[yaml.Node]:
    return node.value if isinstance(node, yaml.SequenceNode) else [*filter(None, [node])]


def _under(mapping: yaml.Node, key: str) -> Iterator[yaml.Node]:
    return (item for name, node in mapping.value if name.value == key for item in _items(node))


def _ends(example: yaml.Node) -> list[yaml.Mark]:
    """Where its comment may start: after the whole, or after any of its values."""
    values = [value for _, value in example.value] if isinstance(example, yaml.MappingNode) else []
    return [node.end_mark for node in (example, *values)]
