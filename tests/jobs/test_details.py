"""What kind of record a citation is, from its import on."""

import pytest
from django.apps import apps

from screening.actions.duplicates.by_hand import unmerge
from screening.database.older_records import fill_in_details
from screening.formats import DETAILS, Record
from tests.jobs.test_restore import lines_of, packed, restored
from tests.support import api, client_of, import_text

FIRST = "TY  - JOUR\nTI  - Moss for sore knees\nDO  - 10.5555/moss.1\nUR  - https://example.org/1\nER  -\n"
COPY = """PMID- 101
TI  - Moss for sore knees
LID - 10.5555/moss.1 [doi]
LA  - ger
SI  - ClinicalTrials.gov/NCT09900001
PT  - Randomized Controlled Trial
PT  - Retracted Publication
"""
OWN = {
    "publication_types": ["Journal Article"],
    "language": "",
    "issn": "",
    "url": "https://example.org/1",
    "registrations": [],
    "retracted": False,
}
JOINED = OWN | {
    "publication_types": ["Journal Article", "Randomized Controlled Trial", "Retracted Publication"],
    "language": "de",
    "registrations": ["NCT09900001"],
    "retracted": True,
}


@pytest.fixture
def merged(lead):
    for text in (FIRST, COPY):
        import_text(lead, text)
    return lead.project


def stored(project):
    return list(project.citations.order_by("pk").values("as_imported", *DETAILS))


def test_a_merge_joins_the_details_and_unmerging_takes_them_back(lead, merged):
    assert merged.citations.in_pool().values(*DETAILS).get() == JOINED
    unmerge(lead, merged.citations.out_of_pool().get())
    assert merged.citations.order_by("pk").values(*DETAILS)[0] == OWN


def test_a_blind_reviewer_gets_them_with_the_citation(reviewer, merged):
    served = client_of(reviewer).post(api(merged, "next/")).json()
    assert {name: served[name] for name in DETAILS} == JOINED


def test_citations_that_were_stored_without_them_get_the_same(merged):
    wanted = stored(merged)
    for citation in merged.citations.all():
        vars(citation).update({name: getattr(Record(), name) for name in DETAILS})
        citation.as_imported = {k: value for k, value in citation.as_imported.items() if k not in DETAILS}
        citation.save()
    fill_in_details(apps, merged.pk)
    assert stored(merged) == wanted


def test_so_do_those_of_an_older_archive(lead, merged):
    lines, kept = [], None
    for line in lines_of(merged):
        if isinstance(line, dict):
            names = line.get("fields", []) if line.get("table") == "citation" else []
            kept = [place for place, name in enumerate(names) if name not in DETAILS]
            lines.append(line | {"fields": [names[place] for place in kept]} if kept else line)
        else:
            lines.append([line[place] for place in kept] if kept else line)
    heir = restored(lead.user, packed(lines)).project
    assert heir.citations.in_pool().values(*DETAILS).get() == JOINED


def test_two_registrations_of_different_trials_are_not_merged_unasked(lead):
    trial = "<Trial><TrialID>{}</TrialID><Public_title>Moss in adults with sore knees</Public_title></Trial>"
    trials = "".join(trial.format(number) for number in ("NCT09900011", "NCT09900022"))
    import_text(lead, f"<Trials_downloaded_from_ICTRP>{trials}</Trials_downloaded_from_ICTRP>")
    assert lead.project.citations.in_pool().count() == 2
