"""The ways in which a policy can be true, however its choices are written."""

import itertools
import math

from rules.expr.expressions import comparison, operands
from rules.expr.syntax import LEAVES, Node, tree

Alternative = tuple[str, ...]  # clauses that must all hold
Choice = tuple[Node, ...]  # a condition, what holds with it, and what holds without

_MOST_ALTERNATIVES, _MOST_NESTED = 64, 200
_MADE_STRICT = (("=?=", "true"), ("==", "true"), ("?:", "false"))
_OPPOSITES = {"==": "!=", "=?=": "=!=", "<": ">=", ">": "<="}
_OPPOSITES |= {second: first for first, second in _OPPOSITES.items()}


def alternatives(text: str) -> list[Alternative]:
    """What is too tangled to take apart stays whole."""
    return _alternatives(tree(text)) if text.count("(") + text.count("?") <= _MOST_NESTED else [(text,)]


def joined(clauses: Alternative) -> str:
    return " && ".join(f"({each})" if clauses[1:] and _is_loose(tree(each)) else each for each in clauses) or "true"


def _is_loose(node: Node) -> bool:
    """Whether && would bind more tightly than something in it. On older schedds, that goes for ?: too."""
    inner = () if node.kind in ("call", "list", "ad") else node.parts
    return node.kind in ("||", "?", "?:") or any(_is_loose(part) for part in inner if not part.brackets)


def _alternatives(node: Node) -> list[Alternative]:
    if node.kind == "||":
        return list(itertools.chain(*map(_alternatives, node.parts)))
    if node.kind == "&&":
        return _together(*operands(node, "&&"))
    if len(node.parts) == 2 and node.parts[0].brackets and (node.kind, node.parts[1].text.lower()) in _MADE_STRICT:
        return _alternatives(node.parts[0])
    if choice := _choice(node) or _chosen_limit(node):
        condition, yes, no = choice
        return [*_together(condition, yes), *_together(_negated(condition), no)]
    return [] if node.text.lower() == "false" else [()] if node.text.lower() == "true" else [(node.text,)]


def _together(*parts: Node) -> list[Alternative]:
    choices = list(map(_alternatives, parts))
    if math.prod(map(len, choices)) > _MOST_ALTERNATIVES:
        return [tuple(part.text for part in parts)]
    return [tuple(itertools.chain(*chosen)) for chosen in itertools.product(*choices)]


def _choice(node: Node) -> Choice:
    """If it is ifThenElse(a, b, c) or a ? b : c."""
    return node.parts if (node.kind == "?" or node.calls("ifThenElse")) and len(node.parts) == 3 else ()


def _chosen_limit(node: Node) -> Choice:
    """If it says that something exceeds a limit, and the limit is a choice or an attribute with a default."""
    if node.kind not in (">", ">=") or len(node.parts) != 2 or _is_loose(node):
        return ()
    measured, limit = node.parts
    if not (choice := _choice(limit) or _default(limit)):
        return ()
    left = f"({measured.text})" if measured.brackets else measured.text
    limits = (each.text if _is_product(each) else f"({each.text})" for each in choice[1:])
    return choice[0], *(tree(f"{left} {node.kind} {each}") for each in limits)


def _default(limit: Node) -> Choice:
    """a ?: b * c is read as its writer means it, and as older schedds do. The bindings take it as (a ?: b) * c."""
    first = limit.parts[0] if limit.kind == "*" and not limit.parts[0].brackets else limit
    if first.kind != "?:" or first.parts[0].kind != "name":
        return ()
    name, default = first.parts[0], tree(limit.text.partition(":")[2])
    return (tree(f"{name.text} =!= undefined"), name, default) if _is_product(default) else ()


def _is_product(node: Node) -> bool:
    return all(factor.kind in LEAVES for factor in operands(node, "*"))


def _negated(condition: Node) -> Node:
    if plain := comparison(condition.text):
        return tree(f"{plain.left} {_OPPOSITES[plain.operator]} {plain.right}")
    return tree(f"!{condition.text}" if condition.kind in (*LEAVES, "call") else f"!({condition.text})")
