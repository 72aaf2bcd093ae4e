"""What the text of a ClassAd expression says: its parts, the attributes that it reads, and its constants."""

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeVar

from rules.expr.syntax import LEAVES, NUMBER, STRING, TOKEN, Node, Token, kind_of, tree
from rules.model.job import Value

Name = TypeVar("Name", bound=Hashable)

ORDERINGS = ("<", "<=", ">", ">=")
EQUALITIES = ("==", "=?=")
_MIRRORED = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}
_CONSTANT = re.compile(rf"(-?{NUMBER})([bkmgt]?)|{STRING}(?:\s*{STRING})*+", re.ASCII | re.DOTALL | re.IGNORECASE)
_ESCAPE = re.compile(rb"\\(?:([0-3]?[0-7]{1,2})|(.))", re.DOTALL)
_CONTROLS = bytes.maketrans(b"abfnrtv", b"\a\b\f\n\r\t\v")
_LONGEST_CHAIN = 100  # of attributes that each name the next


def operands(node: Node, operator: str) -> list[Node]:
    """All that the operator joins, however they are bracketed."""
    if node.kind != operator:
        return [node]
    return [each for part in node.parts for each in operands(part, operator)]


def clauses(text: str) -> list[str]:
    """The parts that must all hold."""
    return [part.text for part in operands(tree(text), "&&")]


def branches(text: str) -> list[str]:
    """The parts of which one must hold."""
    return [part.text for part in operands(tree(text), "||")]


def all_of(parts: list[str]) -> str:
    return " && ".join(f"({part})" for part in parts) or "true"


class Reference(NamedTuple):
    scope: str  # "my", "target" or nothing
    name: str


def _reference(token: Token) -> Reference:
    name = token["attribute"]
    return Reference((token["scope"] or "").lower(), _unquoted(name) if name.startswith("'") else name)


@lru_cache(maxsize=1024)
def references(text: str) -> tuple[Reference, ...]:
    """Each mention of an attribute, also in text that is no whole expression."""
    return tuple(_reference(token) for token in TOKEN.finditer(text) if token.lastgroup == "name")


def as_reference(text: str) -> Reference | None:
    """If the text is one attribute and nothing more."""
    return references(text)[0] if tree(text).kind == "name" else None


def attribute_names(text: str) -> list[str]:
    """The attributes that an expression names, without MY. or TARGET., each once."""
    return list({name.lower(): name for _, name in references(text)}.values())


@lru_cache(maxsize=1024)
def functions(text: str) -> frozenset[str]:
    """Those that it calls, in lower case."""
    return frozenset(token[0].strip("'").lower() for token in TOKEN.finditer(text) if token.lastgroup == "function")


def builds_code(text: str) -> bool:
    """Then its text shows neither what it reads nor what it costs."""
    return any(name.startswith("eval") for name in functions(text))


def reachable(first: Iterable[Name], named_by: Callable[[Name], Iterable[Name]]) -> list[Name]:
    """These attributes and all that they lead to. Unless there is a cycle, each comes after those that it names."""
    found: list[Name] = []
    seen: set[Name] = set()
    path: list[tuple[Name, Iterator[Name]]] = []
    pending = iter(first)
    while True:
        if (name := next(pending, None)) is None:
            if not path:
                return found
            name, pending = path.pop()
            found.append(name)
        elif name not in seen:
            seen.add(name)
            path.append((name, pending))
            pending = iter(named_by(name))


def expands_beyond(expressions: Mapping[str, str], limit: int) -> bool:
    """Whether any of an ad's expressions is longer than the limit once the others are written into it."""
    texts = {name.lower(): text for name, text in expressions.items()}
    sizes, chains = {name: len(text) for name, text in texts.items()}, dict.fromkeys(texts, 0)
    if max(sizes.values(), default=0) > limit:
        return True

    def named_by(name: str) -> list[str]:
        named = (other.lower() for scope, other in references(texts[name]) if scope != "target")
        return [other for other in named if other in texts and other != name]

    for name in reachable(texts, named_by):
        sizes[name] += sum(sizes[other] for other in named_by(name))
        chains[name] = max((chains[other] + 1 for other in named_by(name)), default=0)
        if sizes[name] > limit or chains[name] > _LONGEST_CHAIN:
            return True
    return False


def substituted(text: str, replacements: Mapping[str, str]) -> str:
    """Keys are the ad's own attributes in lower case, or time()."""

    def swap(token: Token) -> str:
        if token.lastgroup == "name" and (named := _reference(token)).scope != "target":
            return replacements.get(named.name.lower(), token[0])
        return replacements.get("time()", token[0]) if token.lastgroup == "clock" else token[0]

    return TOKEN.sub(swap, text)


def renamed(text: str, old: str, new: str) -> str:
    return TOKEN.sub(lambda token: token[0].removesuffix(old) + new if token["attribute"] == old else token[0], text)


def without_scopes(text: str) -> str:
    return TOKEN.sub(lambda token: token["attribute"] or token[0], text)


def gist(text: str) -> tuple[str, ...]:
    """The same for two spellings of one expression."""

    def plain(token: Token) -> str:
        kind, word = kind_of(token), token[0].lower()
        if kind == "number" and not word.isdigit() and re.fullmatch(NUMBER, word):
            return repr(float(word))
        if kind in ("string", "junk"):
            return token[0]
        return kind if token.lastgroup == "sign" or kind == "clock" else word.removeprefix("target.")

    return tuple(map(plain, TOKEN.finditer(text)))


def _unquoted(text: str) -> str:
    def meant(escape: re.Match[bytes]) -> bytes:
        return bytes([int(escape[1], 8)]) if escape[1] else escape[2].translate(_CONTROLS)

    return _ESCAPE.sub(meant, text[1:-1].encode(errors="replace")).decode(errors="replace")


def constant(text: str) -> Value:
    """The value of a plain string, number or boolean; None for anything else."""
    if not (match := _CONSTANT.fullmatch(text)):
        return {"true": True, "false": False}.get(text.lower())
    if not match[1]:
        return "".join(map(_unquoted, re.findall(STRING, text, re.DOTALL)))
    number: float = float(match[1]) * 1024 ** "bkmgt".index(match[2].lower())
    return None if abs(number) > 1e100 else int(number) if number.is_integer() else number


class Comparison(NamedTuple):
    left: str
    operator: str
    right: str


def comparison(text: str) -> Comparison | None:
    """If the text compares two attributes or constants, and does nothing else."""
    node = tree(text)
    sides = [part.text for part in node.parts if part.kind in LEAVES or constant(part.text) is not None]
    is_plain = node.kind in (*ORDERINGS, *EQUALITIES, "!=", "=!=") and len(sides) == len(node.parts) == 2
    return Comparison(sides[0], node.kind, sides[1]) if is_plain else None


def attribute_tests(text: str) -> Iterator[tuple[Reference, Comparison]]:
    """A plain comparison, as seen from each side that is an attribute: 1 < a says that a > 1."""
    if plain := comparison(text):
        for each in (plain, Comparison(plain.right, _MIRRORED.get(plain.operator, plain.operator), plain.left)):
            if named := as_reference(each.left):
                yield named, each


def required_value(text: str, attribute: str) -> Value:
    """The constant, if the text only says that the attribute equals one."""
    tests = (test for named, test in attribute_tests(text) if named.name.lower() == attribute.lower())
    return next((constant(test.right) for test in tests if test.operator in EQUALITIES), None)


def tested_for_undefined(text: str) -> tuple[str, bool] | None:
    """If the text only asks whether an attribute is defined: the attribute, and whether it has to be."""
    node = tree(text)
    call = node.parts[0] if node.kind == "!" else node
    if call.calls("isUndefined") and len(call.parts) == 1 and (named := as_reference(call.parts[0].text)):
        return named.name, call is not node
    for named, test in attribute_tests(text):
        if test.operator in ("=?=", "=!=") and test.right.lower() == "undefined":
            return named.name, test.operator == "=!="
    return None
