"""What an import has had from PubMed so far, so that a fetch which is cut off goes on from there."""

import hashlib
import io
import json
from collections.abc import Callable
from typing import Any

from screening import blobs
from screening.models.blobs import Blob


class Downloads:
    def __init__(self, project_id: int, import_id: int) -> None:
        self._project_id, self._prefix = project_id, f"downloads/{import_id}/"

    def once(self, question: object, ask: Callable[[], Any]) -> Any:
        """The kept answer, or else that of `ask`, which is then kept. Both must fit in JSON."""
        name = self._prefix + hashlib.sha256(json.dumps(question).encode()).hexdigest()
        if kept := blobs.fetch(self._project_id, name):
            with kept:
                return json.load(kept)
        answer = ask()
        blobs.put(self._project_id, name, io.BytesIO(json.dumps(answer).encode()))
        return answer

    def discard(self) -> None:
        kept = Blob.objects.filter(project=self._project_id, name__startswith=self._prefix)
        for name in set(kept.values_list("name", flat=True)):
            blobs.delete(self._project_id, name)
