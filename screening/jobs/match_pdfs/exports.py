"""The attachment links of a dropped export. Its records are not imported."""

from typing import BinaryIO, cast

from screening import formats, storage
from screening.errors import Refused
from screening.models.pdf_drops import DroppedFile
from screening.pdfs.links import attachments_of
from screening.pdfs.matching import Matcher


def links_in(export: DroppedFile, matcher: Matcher) -> list[tuple[str, int | None]]:
    links: list[tuple[str, int | None]] = []
    with storage.open(export.project_id, export.digest) as file:
        try:
            for record in formats.read(cast(BinaryIO, file), export.name):
                if paths := attachments_of(record):
                    citation_id = matcher.citation_of(record)
                    links += [(path, citation_id) for path in paths]
        except formats.UnclearTableError:
            raise Refused("This file is neither a PDF nor an EndNote XML or RIS export.") from None
    if not links:
        raise Refused("This export has no links to attached files. Export it again with its files.")
    return links
