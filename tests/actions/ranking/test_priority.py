import pytest
from django.db import connection, transaction

from screening.actions.deciding.decisions import decide, decide_many
from screening.actions.deciding.serving import serve
from screening.actions.ranking import priority
from screening.queries.ranking.state import Order, full_order
from screening.stages import ABSTRACTS
from tests.support import add_citations, at_once, run_jobs


def test_a_refill_passes_over_what_was_decided_since_the_ranking_in_one_step(
    lead, monkeypatch, django_assert_max_num_queries
):
    monkeypatch.setattr(priority, "HEAD", 2)
    add_citations(lead.project, 100)
    run_jobs()
    order = full_order(lead.project).ids.tolist()
    decide_many(ABSTRACTS, lead, order[:97], "irrelevant")
    with django_assert_max_num_queries(40):
        assert [citation.pk for citation in serve(ABSTRACTS, lead, 3)] == order[97:]


@pytest.mark.django_db(transaction=True)
def test_people_screen_in_the_old_order_while_a_swap_is_under_way(lead):
    if connection.vendor == "sqlite":
        pytest.skip("SQLite has one writer at a time.")
    add_citations(lead.project, 10)
    run_jobs()
    old = full_order(lead.project)

    def screen(member):
        connection.cursor().execute("SET lock_timeout = '5s'")
        return decide(ABSTRACTS, member, serve(ABSTRACTS, member)[0], "relevant").citation_id

    with transaction.atomic():
        priority.swap(lead.project, Order(old.ids[::-1], old.scores), "random", 0)
        assert at_once(screen, [lead]) == [old.ids[0]]
    assert serve(ABSTRACTS, lead)[0].pk == old.ids[-1]
