"""The reader behind every format that puts a tag at the start of a line."""

import re
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass, field

from .. import limits
from ..source import Source, too_long

# Characters between two records: more than the headings and links that exporters put there.
_MAX_BETWEEN = 2000


@dataclass(frozen=True)
class Syntax:
    # Matches a line that has a tag, as (tag, value).
    tag_line: re.Pattern[str]
    # Tags that a record has once. A second one shows that the next record has begun.
    once: Collection[str]
    # Finds a file's first line at the end of another line, where two files were joined.
    joint: re.Pattern[str]
    # The tag that closes a record, in formats that have one.
    end: str = ""
    # Matches a line that stands between records.
    divider: re.Pattern[str] | None = None
    # A record may repeat these. The next one has begun if, after a blank line, one of each kind is repeated.
    # In a record that lacks its opening tag, a title is enough.
    titles: frozenset[str] = frozenset()
    details: frozenset[str] = frozenset()


@dataclass
class Entry:
    """One record's tags. Fields take their values out, and what is left is the record's `original`."""

    line: int
    tags: dict[str, list[str]] = field(default_factory=dict)

    def all(self, *tags: str) -> list[str]:
        return [value for tag in tags for value in self.tags.get(tag, ())]

    def first(self, *tags: str) -> str:
        return next(iter(self.all(*tags)), "")

    def take(self, *tags: str) -> str:
        """The first value of the first of these tags that is present."""
        return next((self.tags[tag].pop(0) for tag in tags if self.tags.get(tag)), "")

    def take_all(self, *tags: str) -> list[str]:
        """Every value of the first of these tags that is present."""
        return next((self.tags.pop(tag) for tag in tags if self.tags.get(tag)), [])

    def take_lines(self, *tags: str) -> list[str]:
        """As `take_all`, where each line of a value is an item."""
        return [line for value in self.take_all(*tags) for line in value.split("\n")]

    def rest(self) -> dict[str, str]:
        return {tag: "\n".join(values) for tag, values in self.tags.items() if values}


_Tag = tuple[int, str, list[str]]


def entries(
    source: Source, syntax: Syntax, lines: Iterable[tuple[int, str]] | None = None
) -> Iterator[Entry]:
    """Text between records is ignored. An untagged line inside one continues the value above it."""
    tags: list[_Tag] = []
    seen: dict[str, int] = {}
    watched = {*syntax.once, *syntax.titles, *syntax.details}
    # The tags repeated since the last blank line. None if that line lay inside a value.
    repeated: set[str] | None = None
    gap = size = between = 0
    for number, line in lines or source.parted_lines(syntax.joint):
        found = syntax.tag_line.match(line)
        tag = found[1].rstrip() if found else None
        if tag == syntax.end or (not found and syntax.divider and syntax.divider.match(line)):
            if repeated and repeated & syntax.titles:
                source.note(tags[0][0], "The record has a second title. Check that it is not two records.")
            if tags:
                yield _entry(tags)
            tags, seen, repeated, gap, size, between = [], {}, None, 0, 0, 0
            # The next file may begin on the line of the end tag.
            found = syntax.tag_line.match(found[2].strip()) if found else None
            if not found or (tag := found[1].rstrip()) == syntax.end:
                continue
        if found and tag:
            if repeated is not None and tag in seen and gap > seen[tag]:
                repeated.add(tag)
            if (tag in seen and tag in syntax.once) or (
                repeated
                and repeated & syntax.titles
                and (repeated & syntax.details or not _opened_before(gap, seen, syntax))
            ):
                # The next record began after the last blank line, if there was one.
                cut = gap if gap > seen[tag] else len(tags)
                yield _unclosed(tags[:cut], source, syntax)
                tags, repeated, gap, size = tags[cut:], None, 0, 0
                seen = {name: index for index, (_, name, _) in enumerate(tags) if name in watched}
            if tag in watched:
                seen[tag] = len(tags)
            tags.append((number, tag, [found[2].strip()]))
        elif not line.strip():
            gap, repeated = len(tags), set()
        elif tags:
            if gap == len(tags) and _opened_before(gap, seen, syntax):
                repeated = None
            tags[-1][2].append(line.strip())
        elif syntax.end:
            if between <= _MAX_BETWEEN < between + len(line):
                source.note(
                    number, "The text here is in no record, and was not read. Is it in another format?"
                )
            between += len(line)
        if tags and (size := size + len(line)) > limits.MAX_RECORD_CHARACTERS:
            raise too_long(tags[0][0])
    if tags:
        yield _unclosed(tags, source, syntax)


def _opened_before(gap: int, seen: dict[str, int], syntax: Syntax) -> bool:
    return any(seen.get(tag, gap) < gap for tag in syntax.once)


def _unclosed(tags: list[_Tag], source: Source, syntax: Syntax) -> Entry:
    if syntax.end:
        source.note(tags[0][0], f"The record has no end tag ({syntax.end}), so it may be cut short.")
    return _entry(tags)


def _entry(tags: list[_Tag]) -> Entry:
    entry = Entry(tags[0][0])
    for _, tag, lines in tags:
        if value := "\n".join(lines).strip():
            entry.tags.setdefault(tag, []).append(value)
    return entry
