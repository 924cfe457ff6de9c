"""The pairs worth comparing: a bounded number for each record, so that time grows linearly."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping

from .fields import Fields

NEIGHBOURS = 8  # In a larger block each record meets only this many of those that sort after it.
TITLE_END = 30

Keys = Callable[[Fields], Iterable[Hashable]]

_KEYS: list[Keys] = [
    lambda f: [f.pmid],
    lambda f: [f.doi],
    lambda f: [f.title.letters[:TITLE_END], *(version[:TITLE_END] for version in f.title.versions)],
    lambda f: [f.title.letters[-TITLE_END:]],
    lambda f: [f.page and (f.page, f.volume or f.year)],
    lambda f: [f.author and (f.author[0], f.year)],
]


def candidate_pairs(fields: Mapping[int, Fields]) -> Iterator[tuple[int, int]]:
    """Pairs of indices, the lower first, that share a key. A pair comes once for each key that it shares."""

    def likely_duplicates_together(index: int) -> tuple[str, int, int, int]:
        f = fields[index]
        return f.title.letters, f.year or 0, f.volume or 0, f.page or 0

    for keys in _KEYS:
        for block in _blocks(fields, keys):
            block.sort(key=likely_duplicates_together)
            for after, a in enumerate(block[:-1], start=1):
                for b in block[after : after + NEIGHBOURS]:
                    if a != b:
                        yield (a, b) if a < b else (b, a)


def _blocks(fields: Mapping[int, Fields], keys: Keys) -> Iterable[list[int]]:
    """For each key that several records have, their indices. Most keys are one record's, and get no list."""
    first: dict[Hashable, int] = {}
    blocks: dict[Hashable, list[int]] = {}
    for index, record in fields.items():
        for key in keys(record):
            if key and (earliest := first.setdefault(key, index)) != index:
                blocks.setdefault(key, [earliest]).append(index)
    return blocks.values()
