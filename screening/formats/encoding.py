"""Which encoding a text file has."""

import codecs
from typing import BinaryIO

from .limits import MEGABYTE

ENCODINGS = {
    "utf-8": "Unicode (UTF-8)",
    "utf-16": "Unicode (UTF-16)",
    "utf-16-le": "Unicode (UTF-16, little-endian)",
    "utf-16-be": "Unicode (UTF-16, big-endian)",
    "utf-32": "Unicode (UTF-32)",
    "cp1252": "Western European (Windows)",
    "mac-roman": "Western European (Mac)",
    "cp1250": "Central European (Windows)",
    "cp1251": "Cyrillic (Windows)",
    "gb18030": "Chinese, simplified (GB 18030)",
    "big5": "Chinese, traditional (Big5)",
    "cp932": "Japanese (Shift JIS)",
    "cp949": "Korean (Windows)",
}
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8",
}
_CODE_PAGES = ["cp1252", "mac_roman", "cp1250", "cp1251", "gb18030", "big5", "cp932", "cp949"]


def detect_encoding(stream: BinaryIO) -> tuple[str, bool]:
    """The encoding, and whether it is a guess."""
    stream.seek(0)
    start = stream.read(4096)
    for mark, encoding in _MARKS.items():
        if start.startswith(mark):
            return encoding, False
    even, odd = start[::2].count(0), start[1::2].count(0)
    if abs(even - odd) > len(start) / 4:
        return ("utf-16-be" if even > odd else "utf-16-le"), False
    sample = _sample_unless_utf8(stream)
    if not sample:
        return "utf-8", False
    import chardet

    found = chardet.detect(sample, include_encodings=_CODE_PAGES, compat_names=False)["encoding"]
    return codecs.lookup(found or "cp1252").name, True


def _sample_unless_utf8(stream: BinaryIO) -> bytes:
    """Lines beyond ASCII, which may come late. UTF-8 with a few damaged bytes is still UTF-8."""
    stream.seek(0)
    sample = b""
    while len(sample) < MEGABYTE // 4 and (chunk := stream.read(MEGABYTE) + stream.readline(MEGABYTE)):
        if not chunk.isascii():
            sample += b"".join(line for line in chunk.splitlines(keepends=True) if not line.isascii())
    text = sample.decode("utf-8", "ignore")
    damaged = len(sample) - len(text.encode())
    sound = len(text) - len(text.encode("ascii", "ignore"))
    return sample if damaged > sound else b""
