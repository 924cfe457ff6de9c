"""What the one citation that stands for a group holds."""

from collections.abc import Sequence
from typing import Any

from .fields import Citable
from .titles import Title


def fullest_fields(records: Sequence[Citable]) -> dict[str, Any]:
    """The best value of each bibliographic field, by name. In a tie the earliest record wins."""
    fields: dict[str, Any] = {}
    for name in ("doi", "pmid"):
        fields[name] = next(filter(None, (getattr(record, name) for record in records)), "")
    # The year, volume, issue and pages of one printing belong together: early online versions have others.
    by_place = sorted(records, key=lambda r: -sum(map(bool, (r.volume, r.issue, r.pages))))
    for name in ("year", "volume", "issue", "pages"):
        values = [getattr(record, name) for record in by_place]
        fields[name] = next(filter(None, values), values[0])
    for name in ("abstract", "journal"):
        fields[name] = max((getattr(record, name) for record in records), key=len)
    fields["title"] = max((record.title for record in records), key=_title_fullness)
    fields["authors"] = list(
        max((r.authors for r in records), key=lambda names: (len(names), len("".join(names))))
    )
    keywords: dict[str, str] = {}
    for record in records:
        for keyword in record.keywords:
            keywords.setdefault(keyword.casefold(), keyword)
    fields["keywords"] = list(keywords.values())
    return fields


def _title_fullness(title: str) -> tuple[int, bool]:
    """A database's annotations do not make a title fuller, and capitals are harder to read."""
    return len(Title(title).letters), not title.isupper()
