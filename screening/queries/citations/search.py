"""Reading the full-text index."""

from collections.abc import Sequence

from django.db import connection
from django.db.models import F, Q
from django.db.models.expressions import RawSQL

from learning.text.terms import Term
from screening.models.projects import Project
from screening.models.search import SearchIndex, SearchText
from screening.rules.search.dialects import for_fts5, for_tsquery
from screening.rules.search.parsing import Either, Node, phrase_of


def found_by(project: Project, tree: Node | None) -> Q:
    """A filter on citations. It misses those that the index has yet to reach."""
    if tree is None:
        return Q(pk__in=[])
    if connection.vendor == "sqlite":
        sql, query = "SELECT rowid FROM screening_search WHERE screening_search MATCH %s", for_fts5
    else:
        sql, query = "SELECT citation_id FROM screening_searchtext WHERE vector @@ %s::tsquery", for_tsquery
    return Q(pk__in=RawSQL(sql, [query(project.pk, tree)]))


def may_contain(project: Project, terms: Sequence[Term], pool_version: int) -> list[int] | None:
    """Ids among which is every citation that holds a term. None unless that pool version is indexed."""
    phrases = tuple(phrase for term in terms if (phrase := phrase_of(term.text)))
    indexed = SearchIndex.objects.filter(project=project, pool_version=pool_version)
    if not phrases or not indexed.filter(project__pool_version=pool_version).exists():
        return None
    return list(SearchText.objects.filter(found_by(project, Either(phrases))).values_list("pk", flat=True))


def is_current(project: Project) -> bool:
    current = SearchIndex.objects.filter(project=project, pool_version=F("project__pool_version"))
    return not project.citation_count or current.exists()


def indexed_count(project: Project) -> int:
    return min(SearchText.objects.filter(project=project).count(), project.citation_count)
