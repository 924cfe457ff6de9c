"""The files inside a .zip, .gz or .tar.gz."""

import errno
import gzip
import lzma
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from tempfile import SpooledTemporaryFile
from typing import IO, BinaryIO, cast

from . import limits
from .errors import FormatError, LimitError
from .record import Problem
from .source import ZIP_SIGNATURE, Source, too_large

DAMAGE = (
    zipfile.BadZipFile,
    tarfile.TarError,
    gzip.BadGzipFile,
    zlib.error,
    lzma.LZMAError,
    EOFError,
    NotImplementedError,
    ValueError,
    OverflowError,
    OSError,
)
_GZIP_SIGNATURE = b"\x1f\x8b"
ENCRYPTED = 0x1
_DOCUMENT_PARTS = {"[Content_Types].xml", "META-INF/manifest.xml"}


class Unpacker:
    """Unpacks one upload. The limits on bytes and files count for all its nested archives together."""

    def __init__(self) -> None:
        self._bytes = self._members = 0
        # The share of the upload that the current file stands for.
        self.span = (0.0, 1.0)

    def files(self, source: Source, depth: int = 0) -> Iterator[Source | Problem]:
        """Each file in turn, or the source itself if it is no archive. Each closes when the next comes."""
        try:
            if source.first_bytes.startswith(_GZIP_SIGNATURE):
                source.stream.seek(0)
                yield from self._unpack(source, gzip.GzipFile(fileobj=source.stream, mode="rb"), "", depth)
            elif source.first_bytes[257:262] == b"ustar":
                yield from self._tar(source, depth)
            elif source.first_bytes.startswith(ZIP_SIGNATURE) and not _is_document(source):
                yield from self._zip(source, depth)
            else:
                yield source
        except DAMAGE as error:
            if not source.member:
                raise FormatError(cause_of(error)) from error
            yield Problem(0, cause_of(error), source.member)

    def _zip(self, source: Source, depth: int) -> Iterator[Source | Problem]:
        archive = open_zip(source)
        members = [m for m in archive.infolist() if not m.filename.endswith("/") and is_wanted(m.filename)]
        total = sum(member.file_size for member in members) or 1
        (start, end), done = self.span, 0
        for member in members:
            before, done = done, done + member.file_size
            self.span = (start + (end - start) * before / total, start + (end - start) * done / total)
            name = _path(source, member.filename)
            if member.flag_bits & ENCRYPTED:
                yield Problem(0, "The file is protected by a password.", name)
                continue
            try:
                yield from self._unpack(source, archive.open(member), name, depth)
            except DAMAGE as error:
                yield Problem(0, cause_of(error), name)

    def _tar(self, source: Source, depth: int) -> Iterator[Source | Problem]:
        source.stream.seek(0)
        with tarfile.open(fileobj=source.stream, mode="r:") as archive:
            for member in archive:
                if member.isfile() and is_wanted(member.name) and (packed := archive.extractfile(member)):
                    yield from self._unpack(source, packed, _path(source, member.name), depth)
            # tarfile takes a cut between two files for the end, which is properly a block of zeros.
            source.stream.seek(archive.offset)
            if source.stream.read(tarfile.BLOCKSIZE) != bytes(tarfile.BLOCKSIZE):
                raise EOFError

    def _unpack(
        self, parent: Source, packed: IO[bytes] | gzip.GzipFile, name: str, depth: int
    ) -> Iterator[Source | Problem]:
        self._members += 1
        if self._members > limits.MAX_ARCHIVE_MEMBERS:
            raise _too_many_members()
        if depth >= limits.MAX_ARCHIVE_DEPTH:
            raise LimitError(
                "The file has archives inside archives, deeper than", limits.MAX_ARCHIVE_DEPTH, "levels"
            )
        # Readers go back to the start, which is slow in a packed stream.
        with packed, SpooledTemporaryFile(16 * limits.MEGABYTE) as copy:
            while chunk := packed.read(limits.MEGABYTE):
                self._bytes += copy.write(chunk)
                if self._bytes > limits.MAX_UNPACKED_BYTES:
                    raise _too_large_unpacked()
            inner = replace(parent, stream=cast(BinaryIO, copy), member=name or parent.member)
            yield from self.files(inner, depth + 1)


def open_zip(source: Source) -> zipfile.ZipFile:
    """Refuses at once a zip whose own directory says that it passes the limits."""
    archive = zipfile.ZipFile(source.stream)
    if len(archive.infolist()) > limits.MAX_ARCHIVE_MEMBERS:
        raise _too_many_members()
    if sum(member.file_size for member in archive.infolist()) > limits.MAX_UNPACKED_BYTES:
        raise _too_large_unpacked()
    return archive


def cause_of(error: Exception) -> str:
    if isinstance(error, NotImplementedError):
        return "The file is packed by a method that Winnow does not know. Unpack it first."
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        return "The disk has no room to unpack the file."
    return "The file is damaged or cut short, and cannot be unpacked. Download or export it again."


def _is_document(source: Source) -> bool:
    """Workbooks and word processors' files are zips too."""
    return not _DOCUMENT_PARTS.isdisjoint(open_zip(source).namelist())


def is_wanted(name: str) -> bool:
    path = PurePosixPath(name)
    return "__MACOSX" not in path.parts and not path.name.startswith(".") and path.name != "Thumbs.db"


def _path(parent: Source, name: str) -> str:
    printable = "".join(letter if letter.isprintable() else "?" for letter in name)
    return f"{parent.member}/{printable}" if parent.member else printable


def _too_many_members() -> LimitError:
    return LimitError("The archive holds more than", limits.MAX_ARCHIVE_MEMBERS, "files")


def _too_large_unpacked() -> LimitError:
    return too_large("Unpacked, the file is", limits.MAX_UNPACKED_BYTES)
