"""Which encoding a file has."""

from typing import NamedTuple

UTF_8 = "utf-8"
# What is detected, and what a lead can choose. DOS and ISO code pages would be guessed for Windows files.
ENCODINGS = {
    UTF_8: "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "utf-16-le": "Unicode (UTF-16, little-endian)",
    "utf-16-be": "Unicode (UTF-16, big-endian)",
    "utf-32": "Unicode (UTF-32)",
    "cp1252": "Western European (Windows)",
    "mac-roman": "Western European (Mac)",
    "cp1250": "Central European (Windows)",
    "cp1257": "Baltic (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "cp1253": "Greek (Windows)",
    "cp1254": "Turkish (Windows)",
    "cp1255": "Hebrew (Windows)",
    "cp1256": "Arabic (Windows)",
    "gb18030": "Chinese, simplified (GB 18030)",
    "big5hkscs": "Chinese, traditional (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows)",
}


class Detected(NamedTuple):
    encoding: str
    media_type: str


def detect(start: bytes) -> Detected:
    import chardet

    candidates = [*ENCODINGS, "ascii", "utf-8-sig"]
    found = chardet.detect(start, max_bytes=len(start) or 1, include_encodings=candidates, compat_names=False)
    # The two further candidates are forms of UTF-8.
    return Detected(found["encoding"] if found["encoding"] in ENCODINGS else UTF_8, found["mime_type"] or "")


def not_utf_8(encoding: str) -> str:
    return f"The file is not UTF-8, and was read as {ENCODINGS[encoding]}."
