"""The passages to which a language model points, where a lead has let it."""

from collections.abc import Iterable
from typing import Any

from screening.models.assistant import Assistant, PassageSearch
from screening.models.projects import Project

MAX_A_CRITERION = 3


def passages_in(project: Project, digests: Iterable[str]) -> dict[str, list[dict[str, Any]]]:
    """For each PDF, the criteria that have any."""
    setup = Assistant.objects.filter(project=project, on=True, points_to_passages=True).values("setup")
    searches = PassageSearch.objects.filter(setup__in=setup, digest__in=list(digests))
    return {search.digest: _by_criterion(search) for search in searches.prefetch_related("setup")}


def _by_criterion(search: PassageSearch) -> list[dict[str, Any]]:
    found = []
    for place, criterion in enumerate(search.setup.asked):
        own = [{"page": page, "quote": quote} for of, page, quote in search.passages if of == place]
        if own:
            found.append({"criterion": criterion.text, "passages": own[:MAX_A_CRITERION]})
    return found
