from screening.actions import priority
from screening.actions.allocation import serve
from screening.actions.decisions import decide_many
from screening.queries.ranking import full_order
from tests.support import add_citations, run_jobs


def test_a_refill_passes_over_what_was_decided_since_the_ranking_in_one_step(
    lead, monkeypatch, django_assert_max_num_queries
):
    monkeypatch.setattr(priority, "HEAD", 2)
    add_citations(lead.project, 100)
    run_jobs()
    order = full_order(lead.project).ids.tolist()
    decide_many(lead, order[:97], "irrelevant")
    with django_assert_max_num_queries(40):
        assert [citation.pk for citation in serve(lead, 3)] == order[97:]
