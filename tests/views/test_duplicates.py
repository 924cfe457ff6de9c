import pytest

from screening.models.citations import Citation
from tests.support import client_of


@pytest.fixture
def pairs(lead, citations):
    made = lead.project.doubtful_pairs
    return [made.create(first=citations[n], second=citations[n + 1], reason="Alike") for n in (0, 2, 4)]


def post(lead, route, **data):
    return client_of(lead).post(f"/projects/{lead.project_id}/duplicates/{route}", data, follow=True)


def test_each_answer_leads_to_the_next_pair_and_its_undo_back_again(lead, pairs):
    skipped, middle, last = pairs
    merged = post(lead, f"pairs/{middle.pk}/", verdict="first").context
    assert (merged["pair"], merged["last_merged"]) == (last, middle.second)
    assert post(lead, f"{middle.second_id}/unmerge/", undo="").context["pair"] == middle
    assert not Citation.objects.exclude(duplicate_of=None).exists()

    kept = post(lead, f"pairs/{last.pk}/", verdict="distinct").context
    assert (kept["pair"], kept["last_apart"]) == (skipped, last)
    assert post(lead, f"pairs/{last.pk}/", undo="").context["pair"] == last


@pytest.mark.parametrize("query", ["merged=1&apart=1", "merged=x&page=99", f"apart={'9' * 30}", "merged=²"])
def test_an_act_that_does_not_stand_is_not_offered_to_undo(lead, pairs, query):
    page = client_of(lead).get(f"/projects/{lead.project_id}/duplicates/?{query}")
    assert "Same: keep the first" in page.text and "Undo" not in page.text
