"""Word files."""

from ...document import Document

DOCX = "application/vnd.openxmlformats-officedocument.wordprocessingml.document"


def write_docx(document: Document) -> bytes:
    # Loads python-docx, which most web processes never need.
    from .pages import Pages

    return Pages(document).saved()
