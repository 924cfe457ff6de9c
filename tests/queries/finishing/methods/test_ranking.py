"""What the text says of the models that ran."""

from dataclasses import replace

from learning.fitted import Fitted, Part
from learning.options import Ordering
from screening import __version__
from screening.actions.deciding.decisions import decide
from screening.actions.deciding.serving import serve
from screening.actions.ranking import model_periods
from screening.actions.ranking.options import choose
from screening.actions.ranking.terms import label_term
from screening.queries.finishing.methods import methods, methods_paragraph, model, ranking
from screening.queries.ranking.model_periods import fitted_in
from screening.stages import ABSTRACTS
from tests.finishing import arrive, screen, skip_the_wait
from tests.methods import said


def screen_by_model(lead, citations):
    screen(lead, citations)
    lead.project.decisions.filter(citation__in=citations).update(score=0.5)


def test_every_ordering_and_every_part_of_a_score_has_its_words():
    assert set(Part) == model.PARTS.keys()
    assert set(Ordering) < ranking.ORDERS.keys()


def test_the_model_that_really_ranked_is_told_with_every_part(lead, project):
    screen(lead, arrive(project, 200)[:100])
    skip_the_wait("rank")
    decide(ABSTRACTS, lead, serve(ABSTRACTS, lead)[0], "irrelevant")
    fitted, text = fitted_in(project.model_periods.last()), methods_paragraph(lead)
    assert "100 records before a trained model had ranked them and 1 record in order of predicted" in text
    assert {part for part, words in model.PARTS.items() if words in text} == set(fitted.parts) != set()


def test_each_period_is_told_as_it_was_stored(lead, project, citations):
    model_periods.record(project, Fitted("model", ("svm", "enrichment"), models=1))
    screen_by_model(lead, citations[:5])
    model_periods.record(project, Fitted("model", ("svm",), 11, True, terms=2, form="ranked", solver="fast"))
    screen_by_model(lead, citations[5:8])
    choose(lead, ordering="uncertainty")
    screen_by_model(lead, citations[8:])
    model_periods.record(project, Fitted("model", ("svm",), models=5, embeddings=True))
    label_term(lead, "falls", 2)
    written = methods(lead)
    assert (
        "Winnow presented 8 records in order of predicted relevance and 4 records by uncertainty sampling. "
        "The prediction was updated as decisions were made. It drew on a classifier of titles, abstracts "
        "and keywords; and how much more common a record's words were in the relevant records than in all "
        "records (for 5 records). The classifier was a single linear support vector machine (for 5 records) "
        "and the mean of 11 linear support vector machines trained on random samples of the irrelevant "
        "records (for 3 records). Its weights were constrained (for 3 records) by 2 terms that the team had "
        "labelled (a constrained weight space SVM with ranked constraints; Small et al. 2011). Every record"
    ) in written.text
    assert [reference.short for reference in written.references] == ["Small et al. 2011"]
    assert "set the order in which 12 records were presented" in written.automation.text


def test_what_was_not_recorded_is_not_claimed(lead, project, citations):
    """As in a project from release 1.0.0."""
    project.model_periods.all().delete()
    screen_by_model(lead, citations[:7])
    model_periods.record(project, Fitted("model", ("svm",), models=1))
    screen_by_model(lead, citations[7:])
    assert said(lead, "model_unknown") == [{"records": 7}]
    assert f"version {__version__} or earlier" in methods_paragraph(lead)
    assert "For the other 5, the prediction was updated" in methods_paragraph(lead)


def test_further_evidence_is_told_for_the_records_that_it_ranked(lead, project, citations):
    bagged = Fitted("model", ("svm", "criteria"), 11, True, undecided=True, publication_types=True)
    model_periods.record(project, bagged)
    screen_by_model(lead, citations[:5])
    model_periods.record(project, replace(bagged, full_texts=True))
    screen_by_model(lead, citations[5:])
    assert (
        "and likeness to the inclusion criteria. The classifier was the mean of 11 linear support vector "
        "machines trained on random samples of the irrelevant records, with samples of the undecided records "
        "as weak irrelevant examples. It also used publication types and the full-text decisions made so far "
        "(for 7 records)."
    ) in methods_paragraph(lead)
