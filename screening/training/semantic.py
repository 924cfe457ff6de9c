"""A project's stored embeddings, as a matrix with a row for each row of its features."""

import numpy as np
from django.conf import settings

from learning.text.embeddings import stack
from screening.models.projects import Project
from screening.models.semantic import Embedding
from screening.queries.ranking.semantic import MAX_MISSING, protocol_text, usable_view
from screening.rules.chunks import chunks
from screening.training.corpus import GONE, Corpus


def embeddings(project: Project, corpus: Corpus) -> np.ndarray | None:
    """None while the semantic view is off or not ready."""
    view = usable_view(project)
    version = (settings.EMBEDDING_MODEL, view.pool_version) if view else None
    if corpus.embeddings[0] != version:
        corpus.embeddings = (None, None)  # frees the old matrix first
        corpus.embeddings = (version, _read(corpus) if view else None)
    return corpus.embeddings[1]


def protocol_embedding(project: Project) -> np.ndarray | None:
    view = usable_view(project)
    is_current = view and view.protocol and view.protocol == protocol_text(project)
    return stack([bytes(view.protocol_vector)])[0] if view and is_current else None


def _read(corpus: Corpus) -> np.ndarray | None:
    row_of = {pk: row for row, pk in enumerate(corpus.ids.tolist()) if pk != GONE}
    matrix, found = None, np.zeros(len(corpus.ids), bool)
    for chunk in chunks(row_of):
        if vectors := dict(Embedding.objects.filter(pk__in=chunk).values_list("pk", "vector")):
            block, rows = (
                stack([bytes(vector) for vector in vectors.values()]),
                [row_of[pk] for pk in vectors],
            )
            if matrix is None:
                matrix = np.zeros((len(corpus.ids), block.shape[1]), np.float32)
            matrix[rows], found[rows] = block, True
    if matrix is None or found.sum() < (1 - MAX_MISSING) * len(row_of):
        return None
    # The model centres the embeddings, so the mean speaks neither for a citation nor against it.
    matrix[~found] = matrix.sum(axis=0) / found.sum()
    return matrix
