from screening.actions.deciding.decisions import decide
from screening.actions.duplicates.by_hand import mark_duplicate
from screening.actions.finishing import machine
from screening.actions.importing.imports import undo_import
from screening.actions.importing.searches import name_source
from screening.queries.finishing.report import flow
from screening.stages import ABSTRACTS
from tests.finishing import arrive, screen
from tests.support import import_text, run_jobs


def test_every_record_is_in_exactly_one_box(lead, project, citations):
    name_source(lead, citations[0].batch, "Embase")
    undo_import(lead, import_text(lead, "title,abstract\nA mistake,Wrong file\n", "wrong.csv"))
    screen(lead, citations[:2], "relevant")
    screen(lead, citations[2:5], "irrelevant")
    decide(ABSTRACTS, lead, citations[5], "maybe")
    mark_duplicate(lead, citations[6], citations[0])
    machine.exclude(lead, "rest")
    run_jobs()
    name_source(lead, arrive(project, 4)[0].batch, "PubMed")
    counts = flow(lead)
    assert counts.sources == [{"name": "Embase", "count": 12}, {"name": "PubMed", "count": 4}]
    assert (counts.duplicates, counts.not_screened, counts.screened) == (1, 4, 11)
    boxes = counts.excluded_by_people, counts.excluded_by_machine, counts.unsettled, counts.sought
    assert boxes == (3, 5, 1, 2)
