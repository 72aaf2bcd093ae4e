"""The ClassAd language: text to tokens, tokens to a tree, and back. The bindings give no access to their own tree.

The grammar is that of HTCondor 25. What older daemons also take is read too: a scale suffix, as in 2G, and a ?: !b.
"""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from rules.text.units import clip

LONGEST = 100_000
DEEPEST = 200  # the library stops at 166 brackets

STRING = r'"(?:\\.|[^"\\])*+"'
NUMBER = r"(?:\d++(?:\.\d++)?|\.\d++)(?:e[+-]?\d++)?"
_COMMENT = r"//[^\n]*|/\*.*?\*/"
_BARE = r"(?!(?:true|false|undefined|error|is|isnt)\b)[a-z_]\w*+|'(?:\\.|[^'\\\n]){1,255}+'"
# A token is a match of this, and the outermost group says of which kind it is.
TOKEN = re.compile(
    rf"""(?P<comment>{_COMMENT})
    |(?P<string>{STRING}(?:\s*+{STRING})*+)
    |(?P<number>(?:0x[\da-f]++|{NUMBER}[bkmgt]?)\b)
    |(?P<keyword>(?:true|false|undefined|error)\b)
    |(?P<clock>time\s*+\(\s*+\))
    |(?P<function>(?:{_BARE})(?=(?:\s|{_COMMENT})*+\())
    |(?P<name>(?:(?P<scope>my|target)\s*+\.\s*+)?(?P<attribute>{_BARE}))
    |(?P<junk>(?:"|/\*)(?:.*[^)])?|\d[\w.]*)
    |(?P<sign>=[?!]=|[=!<>]=|&&|\|\||<<|>>>?|\?\s*+:|is(?:nt)?\b|\S)""",
    re.ASCII | re.DOTALL | re.IGNORECASE | re.VERBOSE,
)
Token = re.Match[str]

LEAVES = ("name", "number", "string", "keyword", "clock")
_LOOSEST_FIRST = ("?", "||", "&&", "|", "^", "&", "== != =?= =!=", "< <= > >=", "<< >> >>>", "+ -", "* / %")
_LEVELS = {sign: level for level, signs in enumerate(_LOOSEST_FIRST) for sign in signs.split()}
_UNARY = len(_LOOSEST_FIRST)
_SYNONYMS = {"is": "=?=", "isnt": "=!="}
_OPENING, _CLOSING = ("(", "[", "{"), (")", "]", "}")
_COLLECTIONS = {"(": ("call", ",", ")"), "{": ("list", ",", "}"), "[": ("ad", ";", "]")}
_ENDINGS = frozenset({*_CLOSING, ",", ";", ":", ""})
_FORMS = {"?": "{} ? {} : {}", "[]": "{}[{}]", ".": "{}.{word}", "=": "{word} = {}"}
_FORMS |= {"call": "{word}({items})", "list": "{{{items}}}", "ad": "[{items}]"}


class BadExpression(ValueError):
    """Its text says what is wrong, as in "it ends too soon"."""


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Node:
    """`kind` is an operator, one of LEAVES, "call", "list", "ad", "=" in an ad, "[]", "." or "unread".

    A run of one operator, as in a && b && c, is one node.
    """

    kind: str
    source: str
    span: slice
    parts: tuple["Node", ...] = ()
    word: str = ""  # the function that is called, or the attribute that is set or selected
    brackets: int = 0  # the pairs around it, which are no part of its text
    depth: int = 0

    @property
    def text(self) -> str:
        return self.source[self.span]

    def walk(self) -> Iterator["Node"]:
        pending = [self]
        while pending:
            yield (node := pending.pop())
            pending += reversed(node.parts)

    def calls(self, function: str) -> bool:
        return self.kind == "call" and self.word.lower() == function.lower()


def kind_of(token: Token) -> str:
    """A sign is its own kind, in its usual spelling."""
    if token.lastgroup != "sign":
        return token.lastgroup or ""
    return _SYNONYMS.get(token[0].lower()) or "".join(token[0].split()) or "junk"


class _Parser:
    """It reads on after a mistake, since people paste expressions that are cut short, and routes hold $(macros)."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = [token for token in TOKEN.finditer(text) if token.lastgroup != "comment"]
        self._kinds = [*map(kind_of, self._tokens), ""]
        self._at = 0
        self.problem = ""  # the first

    def whole(self) -> Node:
        node = self._expression(0, 0)
        if self._next:
            self._complain()
            self._at = len(self._tokens)
            return self._node("unread", 0)
        return node

    @property
    def _next(self) -> str:
        return self._kinds[self._at]

    def _took(self, kind: str) -> bool:
        self._at += (found := self._next == kind)
        return found

    def _word(self) -> str:
        self._at += 1
        return self._tokens[self._at - 1][0]

    def _node(self, kind: str, first: int, *parts: Node, word: str = "") -> Node:
        """Of the tokens from `first` to the last that was taken."""
        span = slice(self._tokens[first].start(), self._tokens[self._at - 1].end()) if first < self._at else slice(0)
        depth = _within_depth(1 + max(part.depth for part in parts)) if parts else 0
        return Node(kind, self._text, span, parts, word, 0, depth)

    def _complain(self, missing: str = "") -> None:
        found = self._next and f"I did not expect {clip(self._tokens[self._at][0], 40)} there"
        self.problem = self.problem or found or (f"a {missing} is missing" if missing else "it ends too soon")

    def _skip_to(self, stops: Collection[str]) -> None:
        inside = 0
        while self._next and (inside or self._next not in stops):
            inside += (self._next in _OPENING) - (self._next in _CLOSING)
            self._at += 1

    def _closed(self, closing: str) -> bool:
        if not (found := self._took(closing)):
            self._complain(closing)
            self._skip_to(_CLOSING)
            self._at += bool(self._next)
        return found

    def _expression(self, loosest: int, depth: int) -> Node:
        first, depth = self._at, _within_depth(depth + 1)
        node = self._operand(depth)
        while (sign := self._next) not in _ENDINGS and _LEVELS.get(sign, loosest) >= loosest:
            parts = [node]
            if sign not in _LEVELS:
                self._complain()
                self._skip_to(_ENDINGS | {"&&", "||", "?"})
                sign = "unread"
            elif self._took("?"):
                parts.append(self._expression(0, depth))
                if self._took(":"):
                    parts.append(self._expression(0, depth))
                else:
                    self._complain(":")
                    sign = "unread"
            else:
                while self._took(sign):
                    parts.append(self._expression(_LEVELS[sign] + 1, depth))
            node = self._node(sign, first, *parts)
        return node

    def _operand(self, depth: int) -> Node:
        first, kind = self._at, self._next
        if kind in ("!", "-", "+", "~"):
            return self._node(self._word(), first, self._expression(_UNARY, depth))
        if kind in LEAVES:
            self._at += 1
            node = self._node(kind, first)
        elif self._took("("):
            node = self._expression(0, depth)
            node = replace(node, brackets=node.brackets + 1) if self._closed(")") else self._node("unread", first)
        elif kind in ("function", "{", "["):
            node = self._collection(depth)
        else:
            self._complain()
            return self._node("unread", first)
        while True:
            if self._took("?:"):  # it binds as tightly as a subscript: a ?: b * c is (a ?: b) * c
                node = self._node("?:", first, node, self._expression(_UNARY, depth))
            elif self._took("["):
                index = self._expression(0, depth)
                node = self._node("[]" if self._closed("]") else "unread", first, node, index)
            elif self._next == "." and self._kinds[self._at + 1] == "name":
                self._at += 1
                node = self._node(".", first, node, word=self._word())
            else:
                return node

    def _collection(self, depth: int) -> Node:
        first = self._at
        parts: list[Node] = []
        word = self._word() if self._next == "function" else ""
        kind, separator, closing = _COLLECTIONS[self._word()]
        while parts or self._next != closing:
            if kind != "ad":
                parts.append(self._expression(0, depth))
            elif self._kinds[(start := self._at) : start + 2] == ["name", "="]:
                name, _ = self._word(), self._word()
                parts.append(self._node("=", start, self._expression(0, depth), word=name))
            if not self._took(separator):
                break
        return self._node(kind if self._closed(closing) else "unread", first, *parts, word=word)


def _within_depth(depth: int) -> int:
    if depth > DEEPEST:
        raise BadExpression("it is nested too deeply")
    return depth


def _read(text: str) -> tuple[Node, str]:
    try:
        if len(text) > LONGEST:
            raise BadExpression(f"it has more than {LONGEST:,} characters")
        parser = _Parser(text)
        return parser.whole(), parser.problem
    except BadExpression as error:
        return Node("unread", text, slice(None)), str(error)


_read_short, _read_long = lru_cache(2048)(_read), lru_cache(16)(_read)  # a tree is many times the size of its text


def _cached(text: str) -> tuple[Node, str]:
    return (_read_short if len(text) <= 1000 else _read_long)(text.strip())


def tree(text: str) -> Node:
    """Of any text. What is no ClassAd becomes an "unread" node, and so does a whole text that is too long or deep."""
    return _cached(text)[0]


def parse(text: str) -> Node:
    """Of a text that must be a valid expression."""
    node, problem = _cached(text)
    if problem:
        raise BadExpression(problem)
    return node


def printed(node: Node) -> str:
    """With the brackets that it had, even spacing and no comments."""
    parts = list(map(printed, node.parts))
    if node.kind in (*LEAVES, "unread"):
        text = node.text
    elif node.kind in _FORMS:
        text = _FORMS[node.kind].format(*parts, word=node.word, items=("; " if node.kind == "ad" else ", ").join(parts))
    else:
        text = f" {node.kind} ".join(parts) if len(parts) > 1 else node.kind + parts[0]
    return "(" * node.brackets + text + ")" * node.brackets
