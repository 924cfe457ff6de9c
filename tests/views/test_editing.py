"""Two people with one form open."""

import pytest
from django.urls import reverse

from screening.actions.citations.tags import make_tag, rename_tag
from screening.actions.deciding.decisions import decide
from screening.actions.deciding.reasons import add_reason, change_reason
from screening.actions.deciding.rulings import rule
from screening.actions.ranking.terms import edit_term, label_term, remove_term
from screening.actions.team.projects import change_settings
from screening.stages import ABSTRACTS
from tests.forms import form_with, forms_on
from tests.support import client_of, status_of


def citation_page(citation):
    return reverse("citation", args=[citation.project_id, citation.pk])


@pytest.fixture
def client(lead):
    return client_of(lead)


def test_a_form_saves_only_what_its_user_changed(client, lead, project):
    change_settings(lead, description="Two\nlines")
    form = form_with(client, reverse("protocol", args=[project.pk]), "name")
    change_settings(lead, inclusion_criteria="Adults", description="Three\nshort\nlines", blind=False)
    form.send(name="Balance")
    project.refresh_from_db()
    assert (project.name, project.inclusion_criteria, project.blind) == ("Balance", "Adults", False)
    assert project.description == "Three\nshort\nlines"


def test_both_versions_are_shown_and_saving_again_keeps_ones_own(client, lead, project):
    url = reverse("protocol", args=[project.pk])
    form = form_with(client, url, "name")
    change_settings(lead, inclusion_criteria="<b>Adults", exclusion_criteria="Mice")
    page = form.send(inclusion_criteria="Over 65\nAt home", blind=None)
    again = form_with(client, url, "name", page)
    assert again.element.xpath(".//blockquote/text()") == ["<b>Adults"]
    project.refresh_from_db()
    assert (project.inclusion_criteria, project.blind) == ("<b>Adults", True)

    again.send()
    project.refresh_from_db()
    assert (project.inclusion_criteria, project.exclusion_criteria) == ("Over 65\nAt home", "Mice")
    assert not project.blind


def test_a_button_in_a_list_leaves_a_colleagues_wording_alone(client, lead, project):
    term, _, reason = label_term(lead, "fal", 1), add_reason(lead, "Age"), add_reason(lead, "Desing")
    level = form_with(client, reverse("terms", args=[project.pk]), "initial-level")
    row = forms_on(client, reverse("protocol", args=[project.pk]))[-2]
    edit_term(lead, term, "fall*")
    change_reason(lead, reason, text="Design")
    level.send(level=2)
    row.send(up="")
    assert list(project.terms.values_list("text", "level")) == [("fall*", 2)]
    assert list(project.reasons.values_list("text", flat=True)) == ["Design", "Age"]


def test_a_rename_in_a_list_is_refused_with_the_newer_name(client, lead, project):
    tag = make_tag(lead, "RCT")
    form = form_with(client, reverse("tags", args=[project.pk]), "initial-name")
    rename_tag(lead, tag, "Trial")
    assert "changed it to “Trial”" in form.send(name="Randomised").text
    assert project.tags.get().name == "Trial"


def test_a_refused_term_comes_back_as_typed(client, lead, project):
    _, term = label_term(lead, "falls", 1), label_term(lead, "mice", -1)
    url = reverse("edit_term", args=[project.pk, term.pk])
    page = form_with(client, url, "text").send(text="Falls", level=2)
    values = form_with(client, url, "text", page).values
    assert (values["text"], values["level"], "in the list already" in page.text) == ("Falls", "2", True)


def test_acting_on_what_has_gone_says_so(client, lead, project):
    term = label_term(lead, "falls", 1)
    listed, own_page = reverse("terms", args=[project.pk]), reverse("edit_term", args=[project.pk, term.pk])
    [remove] = [form for form in forms_on(client, listed) if form.action.endswith("remove/")]
    edit = form_with(client, own_page, "text")
    remove_term(lead, term)
    page = remove.send()
    assert (page.wsgi_request.path, "has been removed" in page.text) == (listed, True)
    assert "may have removed it" in edit.send(text="fall*").text


def test_signing_in_again_leads_back_to_the_page_of_the_form(client, project):
    url = reverse("protocol", args=[project.pk])
    form = form_with(client, url, "text")
    client.logout()
    assert form.send(follow=False, text="Age")["Location"] == f"{reverse('account_login')}?next={url}"


def test_a_ruling_that_the_page_has_not_shown_is_not_replaced(client, lead, citations):
    citation = citations[0]
    url = f"{reverse('conflicts', args=[lead.project_id])}?at={citation.pk}"
    stale = [form_with(client, page, "note") for page in (url, citation_page(citation))]
    rule(ABSTRACTS, lead, citation, "relevant", note="Counts falls")
    for form in stale:
        page = form.send(label="irrelevant")
        assert "just ruled it relevant" in page.text and "Counts falls" in page.text
    page = form_with(client, url, "note").send(label="irrelevant")
    assert status_of(citation) == "irrelevant"
    form_with(client, url, "seen", page).send(undo="")
    assert status_of(citation) == "relevant"


def test_a_citations_page_undoes_one_act_at_a_time(client, lead, citations):
    citation, reason = citations[0], add_reason(lead, "Mice")
    decide(ABSTRACTS, lead, citation, "maybe", note="Which age?")

    def press(**button):
        form_with(client, citation_page(citation), "seen").send(**button)
        return lead.decisions.votes().values_list("label", "reason", "note").first()

    assert press(label="maybe") == ("maybe", None, "Which age?")
    assert press(label="irrelevant") == ("irrelevant", None, "")
    assert press(label="irrelevant", reason=reason.pk) == ("irrelevant", reason.pk, "")
    assert press(withdraw="") is None
    assert [press(undo="") for _ in range(4)] == [
        ("irrelevant", reason.pk, ""),
        ("irrelevant", None, ""),
        ("maybe", None, "Which age?"),
        None,
    ]


def test_an_abstract_is_mended_from_the_citations_page(client, lead, citations):
    url = reverse("edit_abstract", args=[lead.project_id, citations[0].pk])
    assert url in client.get(citation_page(citations[0])).text
    assert "Mended." in form_with(client, url, "abstract").send(abstract="Mended.").text
    page = form_with(client, url, "abstract").send(abstract="")
    assert page.context["citation"].abstract == citations[0].abstract
