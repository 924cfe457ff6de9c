"""Embed a project's citations for the semantic view, and have it ranked once all are done."""

from functools import lru_cache

from django.conf import settings
from django.db import transaction

from learning.text.documents import Document
from learning.text.embeddings import BATCH, Embedder, EmbeddingsUnavailable
from screening.actions import jobs
from screening.actions.batches import paced
from screening.actions.ranking.options import EMBED
from screening.models.citations import Citation
from screening.models.jobs import Job
from screening.models.projects import Project
from screening.models.semantic import Embedding, SemanticView
from screening.queries.ranking.options import choices
from screening.queries.ranking.semantic import Phase, protocol_text, semantic_state
from screening.rules.chunks import chunks
from screening.workers.leases import Lease
from screening.workers.turns import Turn


def run(lease: Lease) -> None:
    project = lease.job.project
    try:
        if semantic_state(project).phase == Phase.WORKING and _embed(lease, project):
            return
    except EmbeddingsUnavailable as error:
        _stop(project, str(error))
    _embedder.cache_clear()


def give_up(job: Job) -> None:
    _stop(job.project, job.error)


def _stop(project: Project, problem: str) -> None:
    _start(project)
    SemanticView.objects.filter(project=project).update(problem=problem)


@lru_cache(maxsize=1)
def _embedder(model: str) -> Embedder:
    """Stays loaded between turns, and no longer."""
    return Embedder(model, settings.CACHE_DIR)


def _embed(lease: Lease, project: Project) -> bool:
    """True if it gave way to other work before it was done."""
    _start(project)
    view = SemanticView.objects.filter(project=project)
    outdated, _ = Embedding.compare(project)
    done = max(0, project.citation_count - len(outdated))
    view.update(embedded=done)
    turn = Turn(EMBED, project)
    for ids in chunks(outdated, BATCH):
        rows = _embeddings(project, ids)
        done += len(ids)
        with transaction.atomic():
            lease.confirm()
            Embedding.objects.filter(pk__in=ids).delete()
            Embedding.objects.bulk_create(rows)
            view.update(embedded=done)
        if not choices(project)["semantic"]:
            return False
        if turn.gives_way():
            return True
    protocol = protocol_text(project)
    vector = _embedder(settings.EMBEDDING_MODEL).embed(Document(protocol)) if protocol else b""
    with transaction.atomic():
        lease.confirm()
        view.update(pool_version=project.pool_version, protocol=protocol, protocol_vector=vector)
        jobs.request(jobs.RANK, project.pk)
    return False


def _start(project: Project) -> None:
    """Another model's embeddings cannot be mixed with this one's."""
    if not SemanticView.objects.filter(project=project, model=settings.EMBEDDING_MODEL).exists():
        SemanticView.objects.filter(project=project).delete()
        for ids in paced(list(Embedding.objects.filter(project=project).values_list("pk", flat=True))):
            Embedding.objects.filter(pk__in=ids).delete()
        SemanticView.objects.create(project=project, model=settings.EMBEDDING_MODEL)


def _embeddings(project: Project, ids: list[int]) -> list[Embedding]:
    """A text that any project has had embedded is not embedded again."""
    embedder = _embedder(settings.EMBEDDING_MODEL)
    texts = Citation.objects.filter(pk__in=ids).values_list("pk", "edited_in", "title", "abstract")
    wanted = [(pk, edited_in, Document(title, abstract)) for pk, edited_in, title, abstract in texts]
    keys = [embedder.key(document) for _, _, document in wanted]
    vectors = dict(Embedding.objects.filter(key__in=keys).values_list("key", "vector"))
    rows = []
    for key, (pk, edited_in, document) in zip(keys, wanted, strict=True):
        if key not in vectors:
            vectors[key] = embedder.embed(document)
        rows.append(
            Embedding(citation_id=pk, project=project, edited_in=edited_in, key=key, vector=vectors[key])
        )
    return rows
