"""Citations that were decided only as part of a list, so that nothing shows that anyone read them."""

from django.db.models import Exists, OuterRef

from screening.models.citations import Citation, CitationQuerySet
from screening.models.decisions import Decision, DecisionKind
from screening.models.projects import Project


def decided_in_bulk(project: Project) -> CitationQuerySet:
    """Of the pool, by title and abstract. A single vote or a ruling takes a citation out of them."""
    in_bulk = project.decisions.votes().filter(in_bulk=True)
    alone = Decision.objects.standing().filter(citation=OuterRef("pk"), in_bulk=False)
    return Citation.objects.in_pool().filter(
        ~Exists(alone.exclude(kind=DecisionKind.MACHINE)), pk__in=in_bulk.values("citation")
    )
