"""What the ranking reads of a citation or a record."""

from collections.abc import Sequence

from learning.text.documents import Document
from screening.formats.details.publication_types import telling

DOCUMENT_FIELDS = ("title", "abstract", "keywords", "publication_types")


def document(title: str, abstract: str, keywords: Sequence[str], types: Sequence[str]) -> Document:
    return Document(title, abstract, keywords, telling(types))


def document_of(citation: object) -> Document:
    return document(*(getattr(citation, name) for name in DOCUMENT_FIELDS))
