"""Cutting a report's text into parts that fit a language model's context."""

from collections.abc import Iterator
from itertools import groupby
from operator import itemgetter

from screening.rules.chunks import chunks_by_length

PageText = tuple[int, str]  # with the page's number


def parts(lines: list[PageText], max_bytes: int) -> Iterator[list[PageText]]:
    """Every line once, in order. A line that is too long for any part is a part by itself."""
    return chunks_by_length(lines, lambda line: len(line[1].encode()) + 1, max_bytes)


def by_page(lines: list[PageText]) -> list[PageText]:
    return [(page, " ".join(text for _, text in own)) for page, own in groupby(lines, itemgetter(0))]
