from screening.actions.citations import tags
from screening.queries.citations.notes import tag_counts
from tests.support import client_of


def test_making_renaming_merging_and_deleting_tags(lead, reviewer, citations):
    page = f"/projects/{lead.project_id}/tags/"

    def post(member, tag=None, **data):
        return client_of(member).post(f"{page}{tag.pk}/" if tag else page, data, follow=True)

    shared, private = tags.make_tag(lead, "trial"), tags.make_tag(reviewer, "hunch", private=True)
    tags.apply_tag(reviewer, private, [citation.pk for citation in citations[:3]])
    assert "&lt;b&gt;" in post(reviewer, name="<b>").text
    assert "guess (private)" in post(reviewer, private, name="guess").text
    assert "guess" not in client_of(lead).get(page).text
    assert post(reviewer, shared, delete="").status_code == 403
    post(reviewer, private, into=shared.pk)
    assert tag_counts(lead) == {shared.pk: 3}
    assert [tag.name for tag in post(lead, shared, delete="").context["tags"]] == ["<b>"]
    assert tag_counts(lead) == {}
