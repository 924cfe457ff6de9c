"""Reading a language model's reply. Nothing in it is believed without a quotation that is in the text."""

import json
import re
import unicodedata
from typing import Any, NamedTuple

from screening.rules.assistant.criteria import Asked
from screening.rules.assistant.prompts import NO, UNCLEAR, YES, names
from screening.rules.consensus import Label
from screening.rules.criteria import INCLUDE

MIN_QUOTED_LETTERS = 3  # as in "RCT" or "rat"
_PLAIN_MARKS = str.maketrans("‘’“”‐‑‒–—−", "''\"\"------")
_WRAPPING = re.compile(r"(?:<think>.*?</think>)?\s*(?:```(?:json)?)?(.*?)(?:```)?", re.DOTALL)


class InvalidReply(Exception):
    """It is not the JSON that was asked for."""


class CriterionAnswer(NamedTuple):
    answer: str  # YES, NO or UNCLEAR
    quote: str


def criterion_answers(reply: str, count: int, texts: list[str]) -> list[CriterionAnswer]:
    """One for each criterion. Where the quotation is in none of the texts, the answer is unclear."""
    found, plain = [], [_plain(text) for text in texts]
    for given in _by_criterion(reply, count):
        match given:
            case {"answer": str(answer), "quote": str(quote)} if answer.lower() in (YES, NO, UNCLEAR):
                quote = quote if any(_is_in(quote, text) for text in plain) else ""
                found.append(CriterionAnswer(answer.lower() if quote else UNCLEAR, _trimmed(quote)))
            case _:
                raise InvalidReply
    return found


def passages(reply: str, count: int, pages: list[tuple[int, str]]) -> list[tuple[int, int, str]]:
    """The criterion's place, the page and the words of each quotation that is on one of these pages."""
    found, plain = [], [(number, _plain(text)) for number, text in pages]
    for place, quote in enumerate(_by_criterion(reply, count)):
        if not isinstance(quote, str):
            raise InvalidReply
        if page := next((number for number, text in plain if _is_in(quote, text)), None):
            found.append((place, page, _trimmed(quote)))
    return found


def speaks_against(criterion: Asked, answer: str) -> bool:
    return answer == (NO if criterion.kind == INCLUDE else YES)


def label_of(criteria: list[Asked], answers: list[CriterionAnswer]) -> str:
    """Winnow draws the conclusion, so that an exclusion always has a criterion and a quotation."""
    pairs = [(criterion, given.answer) for criterion, given in zip(criteria, answers, strict=True)]
    if any(speaks_against(*pair) for pair in pairs):
        return Label.IRRELEVANT
    needed = {answer for criterion, answer in pairs if criterion.kind == INCLUDE}
    return Label.RELEVANT if needed == {YES} else UNCLEAR


def _by_criterion(reply: str, count: int) -> list[Any]:
    """Servers that ignore the schema may put their reasoning first, or the JSON in a code block."""
    try:
        parsed = json.loads(_WRAPPING.fullmatch(reply.strip())[1])  # type: ignore[index]
        return [parsed[name] for name in names(count)]
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InvalidReply from None


def _trimmed(quote: str) -> str:
    return " ".join(quote.split()).strip('"“”.… ')


def _plain(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).translate(_PLAIN_MARKS).casefold().split())


def _is_in(quote: str, plain_text: str) -> bool:
    """As whole words, or "randomised" would be found in "nonrandomised"."""
    words = _plain(_trimmed(quote))
    if sum(map(str.isalnum, words)) < MIN_QUOTED_LETTERS or words not in plain_text:
        return False
    return bool(re.search(rf"(?<![a-z0-9]){re.escape(words)}(?![a-z0-9])", plain_text))
