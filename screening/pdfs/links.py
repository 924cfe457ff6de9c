"""The attachment links of an EndNote or Zotero export. A path is only compared with others, never opened."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from urllib.parse import unquote

from screening.formats import Record

_TAGS = ("pdf-urls", "L1")
Path = tuple[str, ...]


def attachments_of(record: Record) -> list[str]:
    links = (link.strip() for tag in _TAGS for link in record.original.get(tag, "").split("\n"))
    return [link for link in links if link and not re.match(r"(?i)(https?|ftp)://", link)]


class Links:
    def __init__(self, links: Iterable[tuple[str, int | None]]) -> None:
        """Each is a path, with its citation's id if the project has that citation."""
        self._by_name: dict[str, list[tuple[Path, int | None]]] = defaultdict(list)
        for link, citation_id in links:
            if path := _parts(link):
                self._by_name[path[-1]].append((path, citation_id))

    def citation_of(self, path: str, namesakes: Iterable[str] = ()) -> int | None:
        """For a file of the upload. Many share a name such as "Full Text.pdf", so folders count too."""
        own = _parts(path)
        named = (
            [(link, pk) for link, pk in self._by_name.get(own[-1], []) if _agreement(own, link)]
            if own
            else []
        )
        best = max((_agreement(own, link) for link, _ in named), default=0)
        named = [(link, pk) for link, pk in named if _agreement(own, link) == best]
        is_shared = any(_agreement(_parts(other), link) >= best for link, _ in named for other in namesakes)
        citations = {pk for _, pk in named}
        return citations.pop() if len(citations) == 1 and not is_shared else None


def _parts(path: str) -> Path:
    plain = unicodedata.normalize("NFC", unquote(re.sub(r"(?i)^(internal-pdf|file):", "", path))).casefold()
    return tuple(part.strip() for part in re.split(r"[/\\]", plain) if part not in ("", ".", ".."))


def _agreement(one: Path, other: Path) -> int:
    """How many of their last parts are the same. None are if each lies in another folder."""
    pairs = list(zip(reversed(one), reversed(other), strict=False))
    same = next((count for count, (ours, theirs) in enumerate(pairs) if ours != theirs), len(pairs))
    return same if same >= min(2, len(pairs)) else 0
