"""What a person types, as a tree. Whatever makes no sense is left out, with a hint that says so."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from learning.text.terms import term_key
from learning.text.words import SYMBOLS

DEEPEST = 8  # FTS5's parser has a small stack
MIN_STEM_LENGTH = 2

_QUOTES = '"“”„«»＂'
_TOKEN = re.compile(f"[{_QUOTES}][^{_QUOTES}]*(?:[{_QUOTES}]\\*?)?|[()]|[^\\s(){_QUOTES}]+")
_WIDE = str.maketrans("（）＊", "()*")


@dataclass(frozen=True)
class Phrase:
    words: tuple[str, ...]  # folded; one that ends in * stands for any ending


@dataclass(frozen=True)
class Not:
    part: "Node"


@dataclass(frozen=True)
class All:
    parts: tuple["Node", ...]


@dataclass(frozen=True)
class Either:
    parts: tuple["Node", ...]


Node = Phrase | Not | All | Either


class Search(NamedTuple):
    tree: Node | None  # None finds nothing
    hints: list[str]


class _TooDeep(Exception):
    pass


def parse(text: str) -> Search:
    """NOT binds tightest, then AND, which is also understood between words, then OR."""
    parser = _Parser(text)
    try:
        tree = parser.either(depth=0)
    except _TooDeep:
        return Search(None, [f"Brackets can go {DEEPEST} deep at most."])
    if tree is None:
        parser.hints.append("There is no word to search for.")
    return Search(tree, list(dict.fromkeys(parser.hints)))


def phrase_of(text: str) -> Phrase | None:
    words = tuple(word for word in term_key(text).split() if word not in SYMBOLS)
    return Phrase(words) if words else None


class _Parser:
    def __init__(self, text: str) -> None:
        self.tokens: list[str] = _TOKEN.findall(text.translate(_WIDE))[::-1]
        self.hints: list[str] = []

    def take(self, token: str) -> bool:
        return self.tokens[-1:] == [token] and bool(self.tokens.pop())

    def either(self, depth: int) -> Node | None:
        found = [self.all(depth)]
        while self.take("OR"):
            found.append(self.all(depth))
        parts = [part for part in found if part]
        if len(found) > max(len(parts), 1):
            self.stray("OR")
        return _joined(Either, parts)

    def all(self, depth: int) -> Node | None:
        parts: list[Node] = []
        waiting: list[str] = []
        while self.tokens and self.tokens[-1] != "OR" and not (depth and self.tokens[-1] == ")"):
            token = self.tokens.pop()
            if token == ")":
                self.hints.append("A closing bracket has no opening one, so it was left out.")
            elif token == "AND" and (waiting or not parts):
                self.stray(token)
            elif token in ("AND", "NOT"):
                waiting.append(token)
            elif part := self.bracket(depth + 1) if token == "(" else self.phrase(token):
                parts.append(Not(part) if waiting.count("NOT") % 2 else part)
                waiting = []
        if waiting:
            self.stray(waiting[-1])
        return _joined(All, parts)

    def bracket(self, depth: int) -> Node | None:
        if depth > DEEPEST:
            raise _TooDeep
        inside = self.either(depth)
        if not self.take(")"):
            self.hints.append("A bracket was not closed, so it runs to the end.")
        return inside

    def phrase(self, token: str) -> Phrase | None:
        if token[0] in _QUOTES:
            if sum(character in _QUOTES for character in token) == 1:
                self.hints.append("A quotation mark was not closed, so the phrase runs to the end.")
            token = re.sub(f"[{_QUOTES}]", "", token)
        elif token in ("or", "not"):
            self.hints.append(f"“{token}” was taken as a word. As an operator, write it {token.upper()}.")
        elif token[0] == "-" and token[1:2].isalpha():
            self.hints.append("A minus sign does nothing. To leave a word out, put NOT before it.")
        if re.search(r"\*\w", token):
            self.hints.append("A * works only at the end of a word.")
        phrase = phrase_of(token)
        return Phrase(tuple(map(self.word, phrase.words))) if phrase else None

    def word(self, word: str) -> str:
        if word.endswith("*") and len(word) <= MIN_STEM_LENGTH:
            self.hints.append(f"A * needs at least {MIN_STEM_LENGTH} letters before it, so it was left out.")
            return word.rstrip("*")
        return word

    def stray(self, operator: str) -> None:
        where = "after it" if operator == "NOT" else "on each side"
        self.hints.append(f"{operator} needs a word {where}, so it was left out.")


def _joined(kind: type[All | Either], parts: list[Node]) -> Node | None:
    distinct = tuple(dict.fromkeys(parts))
    return kind(distinct) if len(distinct) > 1 else next(iter(distinct), None)
