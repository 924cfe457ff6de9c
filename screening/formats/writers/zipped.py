import io
import time
from collections.abc import Iterable, Iterator
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo

from ..limits import MEGABYTE


class _Pipe(io.RawIOBase):
    """Cannot seek, so zipfile writes each size after its file."""

    def __init__(self) -> None:
        self.parts: list[bytes] = []

    def write(self, data: Any) -> int:
        self.parts.append(bytes(data))
        return len(data)

    def drain(self) -> bytes:
        parts, self.parts = self.parts, []
        return b"".join(parts)


def write_zip(files: Iterable[tuple[str, IO[bytes] | bytes]], compress: bool = False) -> Iterator[bytes]:
    """Takes names and contents, and closes each. PDFs gain nothing from compression."""
    pipe = _Pipe()
    with ZipFile(pipe, "w") as archive:
        for name, content in files:
            source = io.BytesIO(content) if isinstance(content, bytes) else content
            entry = ZipInfo(name, time.localtime()[:6])
            entry.compress_type = ZIP_DEFLATED if compress else ZIP_STORED
            entry.external_attr = 0o644 << 16
            with source, archive.open(entry, "w") as target:
                while data := source.read(MEGABYTE):
                    target.write(data)
                    yield pipe.drain()
    yield pipe.drain()
