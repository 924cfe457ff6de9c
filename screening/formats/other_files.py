"""What to call a file that is no search export."""

import re

from .source import OLE_SIGNATURE, Source

ADVICE = "Export the search as RIS, CSV or in PubMed's format."

_BY_MEDIA_TYPE = {
    "^image/": "a picture",
    "^audio/": "a sound recording",
    "^video/": "a video",
    "wordprocessingml": "a Word document",
    r"opendocument\.text": "a text document",
    "presentation": "a slide presentation",
    "epub": "an e-book",
    "sqlite": "a database or a reference manager's library",
    "executable|x-elf|mach-binary": "a program",
    "/zip$|opendocument|officedocument": "an office document",
}
_BY_FIRST_TEXT = {
    "%PDF": "a PDF",
    r"\{\\rtf": "a text document",
    r"(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype )?svg": "a picture",
    r"(?:<\?xml[^>]*>\s*)?(?:<!--.*?-->\s*)?<(?:!doctype html|html|head|body)\b": "a web page",
    r'(?:\[\s*)?\{\s*"': "data in JSON",
}
# Office files from before 2007 share one container, whose directory names what it holds.
_BY_STREAM = {"WordDocument": "a Word document", "PowerPoint Document": "a slide presentation"}
# These may well hold citations.
_TO_CONVERT = {
    r"opendocument\.spreadsheet": "The file is an OpenDocument spreadsheet. Save it as .xlsx or CSV.",
    r"\.rar|x-7z|x-bzip2|x-xz|zstd": (
        "The file is a kind of archive that Winnow does not open. Unpack it, or pack its files as a .zip."
    ),
}


def refusal(source: Source) -> str:
    """Why the file is refused, or "" if it is of no well-known kind."""
    # Text that starts with "BMI" has a bitmap's signature, but no NUL.
    media_type = source.detected.media_type if b"\0" in source.first_bytes else ""
    if advice := _first(_TO_CONVERT, media_type):
        return advice
    kind = _first(_BY_MEDIA_TYPE, media_type) or _kind_by_content(source)
    return kind and f"The file is {kind}, not a search export. {ADVICE}"


def _first(answers: dict[str, str], media_type: str) -> str:
    return next((answer for pattern, answer in answers.items() if re.search(pattern, media_type)), "")


def _kind_by_content(source: Source) -> str:
    if source.first_bytes.startswith(OLE_SIGNATURE):
        kinds = (kind for name, kind in _BY_STREAM.items() if name.encode("utf-16-le") in source.first_bytes)
    else:
        start = source.head[:1000].lstrip()
        kinds = (kind for pattern, kind in _BY_FIRST_TEXT.items() if re.match(pattern, start, re.I | re.S))
    return next(kinds, "")
