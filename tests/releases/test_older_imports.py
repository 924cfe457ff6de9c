"""The search log that is made for a project of release 1.0.0."""

from django.apps import apps

from screening.database.older_imports import log_searches
from screening.models.citations import Citation
from screening.models.imports import Import
from screening.models.updates import EarlierReview


def stored(project, name, **fields):
    return Import.objects.create(project=project, file_name=name, **{"state": "done"} | fields)


def test_the_same_file_or_query_becomes_one_search(project):
    file, query = {"digest": "a" * 64}, {"query": "falls"}
    first, again = stored(project, "a.ris", **file), stored(project, "a (1).ris", **file)
    fetched, saved = stored(project, "PubMed", **query), stored(project, "PubMed", only_new=True, **query)
    register = stored(project, "b.csv", digest="b" * 64)
    sources = {first: "Embase", fetched: "PubMed", saved: "PubMed", register: "ClinicalTrials.gov"}
    log_searches(apps, project.pk, {each.pk: source for each, source in sources.items()})
    assert list(project.searches.values_list("source", "kind", "strategy", "round__number")) == [
        ("Embase", "database", "", 1),
        ("PubMed", "database", "falls", 1),
        ("ClinicalTrials.gov", "register", "", 1),
    ]
    assert dict(project.imports.exclude(replaced_by=None).values_list("pk", "replaced_by")) == {
        first.pk: again.pk
    }


def test_an_earlier_project_becomes_the_previous_version(project):
    decided, undecided = stored(project, "Earlier review: Falls"), stored(project, "Left undecided in Falls")
    EarlierReview.objects.create(batch=decided)
    for batch, status in ((decided, "relevant"), (decided, "irrelevant"), (undecided, "maybe")):
        original = {"Status in the earlier review": status}
        Citation.objects.create(project=project, batch=batch, title=status, original=original)
    log_searches(apps, project.pk, {stored(project, "new.ris", digest="a" * 64).pk: "Embase"})
    search = project.searches.get()
    assert (search.source, search.round.number) == ("Embase", 2)
    outcomes = search.round.previous_outcomes.values_list("citation__title", "outcome")
    assert dict(outcomes) == {"relevant": "sought", "maybe": "undecided"}
