from django.core.files.uploadedfile import SimpleUploadedFile

from screening.actions.deciding.decisions import decide_many
from screening.actions.ranking.terms import label_term
from screening.models.ranking import Suggestions
from screening.stages import ABSTRACTS
from tests.support import add_citations, api, client_of


def test_terms_are_imported_edited_and_removed(reviewer):
    client, url = client_of(reviewer), f"/projects/{reviewer.project_id}/terms/"
    assert "Choose a file" in client.post(f"{url}import/", follow=True).text
    file = SimpleUploadedFile("terms.tsv", b"<i>fall</i>\t1\n")
    page = client.post(f"{url}import/", {"file": file}, follow=True).text
    assert "Added or changed 1 term." in page and "<i>fall" not in page
    term = reviewer.project.terms.get()
    client.post(f"{url}{term.pk}/", {"text": "fall*", "level": 2})
    assert list(reviewer.project.terms.values_list("text", "level")) == [("fall*", 2)]
    client.post(f"{url}{term.pk}/remove/")
    assert "No terms yet" in client.get(url).text


def test_a_misleading_term_is_flagged_to_those_who_may_know(lead, reviewer):
    label_term(lead, "mice", 2)
    for title, label in (("Mice", "irrelevant"), ("Women", "relevant")):
        decide_many(
            ABSTRACTS, lead, [c.pk for c in add_citations(lead.project, 10, title=title, abstract="")], label
        )
    url = f"/projects/{lead.project_id}/terms/"
    assert "More common in the other group" in client_of(lead).get(url).text
    assert "More common in the other group" not in client_of(reviewer).get(url).text


def test_suggestions_are_offered_until_labelled_and_never_to_the_blind(lead, reviewer):
    suggestion = {"text": "tai chi", "level": 1, "relevant_share": 0.62, "irrelevant_share": 0.04}
    Suggestions.objects.create(project=lead.project, terms=[suggestion])
    url, route = f"/projects/{lead.project_id}/terms/", api(lead.project, "terms/suggestions/")
    assert "62% of relevant, 4% of irrelevant" in client_of(lead).get(url).text
    assert client_of(lead).get(route).data["results"] == [suggestion]
    assert "tai chi" not in client_of(reviewer).get(url).text + client_of(reviewer).get(route).text
    assert "62%" not in client_of(lead).post(url, {"text": "tai chi", "level": 1}, follow=True).text
