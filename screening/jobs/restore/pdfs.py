"""An archive's PDFs. They are stored in the new project alone, under digests that are worked out here."""

import base64
import tempfile
from typing import IO

from screening import storage
from screening.actions.full_text.files import tidy_name
from screening.models.full_texts import FullTextFile
from screening.pdfs.contents import Problem
from screening.pdfs.limits import MAX_PDF_BYTES
from screening.workers.leases import Lease

from .reading import Row, damaged


class PdfLoader:
    """Comes after the tables. It holds one file at a time, on disk."""

    def __init__(self, project_id: int, lease: Lease) -> None:
        self.project_id, self.lease = project_id, lease
        self._awaited: set[str] | None = None
        self._sizes: dict[str, int] = {}
        self._digest = ""
        self._file: IO[bytes] | None = None

    def load(self, rows: list[Row]) -> None:
        if self._awaited is None:
            self._awaited = storage.attached(self.project_id)
        for row in rows:
            if not self._file or row["digest"] != self._digest:
                self._store()
                if row["digest"] not in self._awaited or row["digest"] in self._sizes:
                    raise damaged("it holds a PDF twice, or one that belongs to no citation.")
                self._digest, self._file = row["digest"], tempfile.TemporaryFile()  # noqa: SIM115
            self._file.write(base64.b64decode(row["data"], validate=True))
            if self._file.tell() > MAX_PDF_BYTES:
                raise damaged(Problem.TOO_LARGE.message)

    def finish(self) -> None:
        self._store()
        if storage.attached(self.project_id) - self._sizes.keys():
            raise damaged("it lists a PDF that it does not hold.")
        listed = FullTextFile.with_removed.filter(project=self.project_id).values_list("digest", "size")
        if any(self._sizes[digest] != size for digest, size in listed):
            raise damaged("a PDF is not of the size that it lists.")

    def _store(self) -> None:
        if not self._file:
            return
        with self._file as file:
            self.lease.confirm()
            if (stored := storage.put(self.project_id, file)).digest != self._digest:
                raise damaged("a PDF is not the one that it lists.")
        self._sizes[stored.digest], self._file = stored.size, None


def check_file(row: Row) -> None:
    row["name"] = tidy_name(row["name"])
    if row.get("problem"):
        Problem(row["problem"])
