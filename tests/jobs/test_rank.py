from learning.fitted import Fitted
from screening.actions import pool
from screening.actions.deciding.decisions import decide, undo
from screening.actions.deciding.serving import serve
from screening.actions.importing.demo import create_demo
from screening.actions.lookups import key_papers
from screening.actions.ranking.terms import label_term
from screening.actions.team.projects import change_settings
from screening.jobs import rank
from screening.models.citations import Citation
from screening.queries.ranking.model_periods import fitted_in
from screening.queries.ranking.state import full_order, ranking_state
from screening.stages import ABSTRACTS, FULL_TEXTS
from tests.support import add_citations, client_of, run_jobs, truth


def first_title(project):
    run_jobs()
    return Citation.objects.get(pk=full_order(project).ids[0]).title


def test_the_demo_learns_from_decisions_alone(outsider):
    lead = create_demo(outsider)
    change_settings(lead, description="", inclusion_criteria="")
    run_jobs()
    citations = list(lead.project.citations.order_by("pk"))
    assert sum(truth(citation.title) == "relevant" for citation in citations) == len(citations) / 10
    for label in ("relevant", "irrelevant"):
        decide(
            ABSTRACTS, lead, next(citation for citation in citations if truth(citation.title) == label), label
        )
    found = 0
    for _ in range(10):
        run_jobs()
        for citation in serve(ABSTRACTS, lead, 4):
            found += decide(ABSTRACTS, lead, citation, truth(citation.title)).label == "relevant"
    assert found >= 16  # chance would find 4


def test_before_decisions_of_both_kinds_the_order_is_random_then_by_description_and_terms(lead):
    add_citations(lead.project, 100)
    run_jobs()
    assert ranking_state(lead).basis == "random"
    change_settings(lead, description="acupuncture")
    assert "acupuncture" in first_title(lead.project)
    change_settings(lead, description="")
    label_term(lead, "Hip-protectors", 2)
    assert "hip protectors" in first_title(lead.project)
    assert ranking_state(lead).basis == "terms"


def test_decisions_used_counts_current_decisions(lead, citations):
    for citation, label in zip(citations, ["relevant", "irrelevant", "maybe", "relevant"], strict=False):
        decide(ABSTRACTS, lead, citation, label)
    undo(ABSTRACTS, lead, citations[3])
    assert ranking_state(lead).updating
    run_jobs()
    state = ranking_state(lead)
    assert (state.basis, state.decisions_used, state.updating) == ("model", 3, False)


def test_features_follow_citations_that_arrive_leave_and_change(lead, citations):
    run_jobs()
    later = add_citations(lead.project, 2)
    Citation.objects.filter(pk=citations[0].pk).update(duplicate_of=citations[1])
    Citation.objects.filter(pk=citations[5].pk).update(
        title="Zebra crossings", abstract="", edited_in=pool.changed(lead.project)
    )
    change_settings(lead, description="zebra")
    Citation.objects.filter(pk=later[0].pk).update(abstract="A zebra, among many other animals.")
    assert first_title(lead.project) == "Zebra crossings"
    assert sorted(full_order(lead.project).ids) == [citation.pk for citation in citations[1:] + later]


def test_a_failed_fit_leaves_the_last_ranking_and_is_shown_to_the_lead(
    lead, reviewer, citations, monkeypatch
):
    run_jobs()
    before = full_order(lead.project).ids.tolist()
    monkeypatch.setattr(rank, "rank", lambda *arguments, **options: 1 / 0)
    decide(ABSTRACTS, lead, Citation.objects.get(pk=before[0]), "relevant")
    run_jobs(may_fail=True)
    assert serve(ABSTRACTS, reviewer)[0].pk == before[1]
    page = f"/projects/{lead.project_id}/"
    assert "ZeroDivisionError" in client_of(lead).get(page).text
    assert "ZeroDivisionError" not in client_of(reviewer).get(page).text


def test_the_model_is_recorded_only_when_it_changes(lead, citations):
    def models():
        run_jobs()
        return [fitted_in(period) for period in lead.project.model_periods.all()]

    assert models() == [Fitted()]
    for citation, label in zip(citations, ["relevant", "irrelevant"], strict=False):
        decide(ABSTRACTS, lead, citation, label)
    _, fitted = models()
    assert (fitted.basis, fitted.parts[0], fitted.terms, fitted.embeddings) == ("model", "svm", 0, False)
    decide(ABSTRACTS, lead, citations[2], "irrelevant")
    assert len(models()) == 2
    label_term(lead, "falls", 2)
    assert [each.terms for each in models()] == [0, 0, 1]


def last_model(project):
    run_jobs()
    return fitted_in(project.model_periods.last())


def test_criteria_and_key_papers_count_at_once_and_stay_once_there_is_a_model(lead):
    citations = add_citations(lead.project, 100)
    run_jobs()
    change_settings(lead, inclusion_criteria="Acupuncture")
    assert "acupuncture" in first_title(lead.project)
    change_settings(lead, inclusion_criteria="")
    key_papers.add(lead, "PMID: 31234567")
    assert last_model(lead.project) == Fitted()
    key_papers.add(lead, "Wearing hip protectors outdoors: hip protectors reconsidered")
    assert "hip protectors" in first_title(lead.project)
    change_settings(lead, inclusion_criteria="Acupuncture")
    for citation, label in zip(citations, ["relevant", "irrelevant"], strict=False):
        decide(ABSTRACTS, lead, citation, label)
    assert {"svm", "criteria", "key_papers"} < set(last_model(lead.project).parts)
    key_papers.remove(lead, lead.project.key_papers.last())
    assert "key_papers" not in last_model(lead.project).parts


def test_types_and_full_text_outcomes_reach_the_model_until_they_are_undone(lead):
    relevant, _ = add_citations(lead.project, 2, publication_types=["Journal Article"])
    decide(ABSTRACTS, lead, relevant, "relevant")
    decide(ABSTRACTS, lead, add_citations(lead.project, 1)[0], "irrelevant")
    assert not last_model(lead.project).publication_types
    add_citations(lead.project, 2, publication_types=["Letter"])
    assert last_model(lead.project).publication_types
    assert not last_model(lead.project).full_texts
    decide(FULL_TEXTS, lead, relevant, "relevant")
    assert last_model(lead.project).full_texts
    undo(FULL_TEXTS, lead, relevant)
    assert not last_model(lead.project).full_texts
