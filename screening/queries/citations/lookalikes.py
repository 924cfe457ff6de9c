"""Where to look for the citation that another is a duplicate of."""

from learning.text.hashing import STOP_WORDS
from learning.text.words import SYMBOLS, words
from screening.models.citations import Citation
from screening.models.projects import Membership
from screening.queries.citations.citation_filter import matching

MAX_SHOWN = 8
_TITLE_WORDS = 5


def first_search(citation: Citation) -> str:
    telling = [word for word in words(citation.title) if word not in STOP_WORDS and word not in SYMBOLS]
    return " ".join(telling[:_TITLE_WORDS])


def lookalikes(member: Membership, citation: Citation, search: str) -> list[Citation]:
    if not search.strip():
        return []
    found = matching(member, {"q": search}).exclude(pk=citation.pk)
    return list(found.order_by("pk")[:MAX_SHOWN])
