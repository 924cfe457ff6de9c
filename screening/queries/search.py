"""Reading the full-text index."""

from django.db import connection
from django.db.models import F, Q
from django.db.models.expressions import RawSQL

from screening.models.projects import Project
from screening.models.search import SearchIndex, SearchText
from screening.rules.search.dialects import for_fts5, for_tsquery
from screening.rules.search.parsing import Node


def found_by(project: Project, tree: Node | None) -> Q:
    """A filter on citations. It misses those that the index has yet to reach."""
    if tree is None:
        return Q(pk__in=[])
    if connection.vendor == "sqlite":
        sql, query = "SELECT rowid FROM screening_search WHERE screening_search MATCH %s", for_fts5
    else:
        sql, query = "SELECT citation_id FROM screening_searchtext WHERE vector @@ %s::tsquery", for_tsquery
    return Q(pk__in=RawSQL(sql, [query(project.pk, tree)]))


def is_current(project: Project) -> bool:
    current = SearchIndex.objects.filter(project=project, pool_version=F("project__pool_version"))
    return not project.citation_count or current.exists()


def indexed_count(project: Project) -> int:
    return min(SearchText.objects.filter(project=project).count(), project.citation_count)
