from screening import __version__
from screening.actions.deciding.decisions import decide, decide_many
from screening.actions.deciding.serving import serve
from screening.actions.duplicates.by_hand import mark_duplicate
from screening.actions.finishing import machine
from screening.actions.finishing.double_check import start_check
from screening.actions.finishing.stopping import set_recall_target
from screening.actions.importing.imports import undo_import
from screening.actions.importing.searches import name_source
from screening.actions.ranking.options import choose
from screening.actions.ranking.terms import label_term
from screening.actions.team.projects import change_settings
from screening.models.decisions import Origin
from screening.queries.finishing.methods import methods_paragraph
from screening.queries.finishing.report import flow
from screening.stages import ABSTRACTS
from tests.finishing import arrive, best_first, screen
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


def test_a_random_order_claims_no_model_and_no_stopping_rule(lead, citations):
    choose(lead, ordering="random")
    screen(lead, citations)
    choose(lead, ordering="uncertainty")
    assert methods_paragraph(lead) == (
        f"Titles and abstracts were screened in Winnow, version {__version__}. In all, 1 reviewer screened "
        "12 records. Records were presented in random order. Every record was read."
    )


def test_the_paragraph_tells_what_was_in_force_and_nothing_else(lead, reviewer, citations):
    change_settings(lead, reviewers_per_citation=2)
    choose(lead, form="linear")
    choose(lead, form="ranked")
    label_term(lead, "falls", 2)
    for member, relevant in ((lead, 4), (reviewer, 3)):
        screen(member, citations[:relevant], "relevant")
        screen(member, citations[relevant:8], "irrelevant")
    choose(lead, ordering="uncertainty")
    screen(lead, citations[8:10], "relevant")
    decide_many(ABSTRACTS, lead, [citations[10].pk], "irrelevant")
    citations[10].decisions.update(origin=Origin.IMPORTED)
    change_settings(lead, blind=False)
    paragraph = methods_paragraph(lead)
    for part in (
        "2 reviewers screened 10 records, 8 of them by at least two reviewers, with others' decisions hidden",
        "87.5% of 8 pairs of first votes (Cohen's kappa 0.75)",
        "Decisions on 1 record were imported",
        "in order of predicted relevance (8 records) and by uncertainty sampling (2 records)",
        "labelled 1 term, which constrained the weights (CW-SVM with ranked constraints;",
        "Screening left 1 record unread. No stopping rule was applied.",
        "No final decision has yet been made on 4 records.",
    ):
        assert part in paragraph


def test_the_stopping_rule_is_reported_as_it_stood_at_the_exclusion(lead, project):
    order = best_first(arrive(project, 400))
    screen(lead, order[:150])
    early = machine.exclude(lead, "rest")
    run_jobs()
    assert "did not reject a recall below 95%" in methods_paragraph(lead)
    machine.undo(lead, early)
    run_jobs()
    screen(lead, order[150:380])
    machine.exclude(lead, "rest")
    run_jobs()
    set_recall_target(lead, 0.99)
    start_check(lead, lead, 10)
    for _ in range(10):
        decide(ABSTRACTS, lead, serve(ABSTRACTS, lead)[0], "irrelevant")
    paragraph = methods_paragraph(lead)
    assert "did not reject" not in paragraph
    assert (
        "After 380 had been screened, automation excluded 20 unread records (10 of them remain" in paragraph
    )
    assert "(2020) rejected a recall below 95% (p" in paragraph
    assert (
        "read 10 of the 20 records first excluded by automation, drawn at random, and marked 0" in paragraph
    )
