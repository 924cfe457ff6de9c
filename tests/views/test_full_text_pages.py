"""The pages on which full texts are listed, decided and ruled on."""

import pytest
from django.urls import reverse
from lxml import html

from screening.actions.citations import bulk_changes
from screening.actions.deciding.decisions import decide
from screening.actions.deciding.reasons import add_reason
from screening.actions.importing.demo import create_demo
from screening.actions.team.members import remove_member
from screening.actions.team.projects import change_settings
from screening.models.bulk import BulkChange
from screening.stages import ABSTRACTS, FULL_TEXTS
from tests.full_texts import full_text_status, send_on
from tests.support import add_citations, client_of, run_jobs


@pytest.fixture
def sought(lead, reviewer, citations):
    change_settings(lead, reviewers_per_full_text=2)
    return send_on(lead, citations[:3])


@pytest.fixture
def reasons(lead):
    return [add_reason(lead, text) for text in ("Wrong population", "Wrong design")]


def page(member, name, *ids, query=""):
    return html.fromstring(client_of(member).get(reverse(name, args=[member.project_id, *ids]) + query).text)


def post(member, name, *ids, **body):
    return client_of(member).post(reverse(name, args=[member.project_id, *ids]), body, follow=True).text


def warnings_on(*arguments, **options):
    return page(*arguments, **options).xpath("//*[contains(@data-confirm, 'Work has been done')]")


def test_the_lead_is_told_that_no_one_can_exclude_without_reasons(lead, sought):
    names = ["project", "full_texts", "full_text_dashboard"]
    assert all("No one can exclude" in page(lead, name).text_content() for name in names)
    assert "Choose a reason" in post(lead, "decide_full_text", sought[0].pk, label="irrelevant")
    add_reason(lead, "Wrong design")
    assert not any("No one can exclude" in page(lead, name).text_content() for name in names)


def test_conflicts_proposes_the_earlier_reason_and_a_ruling_settles_it(lead, reviewer, sought, reasons):
    one = sought[0]
    post(reviewer, "decide_full_text", one.pk, label="irrelevant", reason=reasons[1].pk)
    post(reviewer, "decide_full_text", one.pk, label="irrelevant", reason=reasons[1].pk, passage="A cohort")
    decide(FULL_TEXTS, lead, one, "irrelevant", reason=reasons[0])
    shown = page(lead, "full_text_conflicts")
    assert shown.xpath("//main//option[@selected]/text() | //main//blockquote/text()") == [
        "A cohort",
        "Wrong population",
    ]
    ruled = post(
        lead, "rule_on_full_text_conflict", one.pk, label="irrelevant", reason=reasons[0].pk, seen=""
    )
    assert "Ruled to exclude" in ruled and full_text_status(one) == "irrelevant"
    assert "just ruled to exclude" in post(lead, "rule_on_full_text", one.pk, label="relevant", seen="")
    options = page(lead, "full_texts", query="?status=excluded").xpath("//option/text()")
    assert {"Unscreened (2)", "Excluded (1)", "Wrong population (1)", "Missing (1)"} <= set(options)


def test_assigning_many_is_undone_from_the_list_of_full_texts(lead, reviewer, sought):
    said = post(lead, "change_full_texts", action="assign", assignee=reviewer.pk, everything="on", expected=3)
    assert (
        "You assigned 3 full texts" in said and "You assigned" not in page(lead, "citations").text_content()
    )
    assert "3 full texts in your own queue" in page(reviewer, "project").text_content()
    assert "Undone for 3 full texts" in post(lead, "undo_bulk_change", BulkChange.objects.get().pk)
    assert not FULL_TEXTS.queued().exists()


def test_reversing_an_abstract_warns_only_where_there_is_work(lead, reviewer, sought, citations):
    worked, untouched = citations[5:7]
    bulk_changes.apply(lead, {"id": [worked.pk, untouched.pk]}, "decide", label="relevant")
    assert not warnings_on(lead, "citations") and not warnings_on(lead, "import", worked.batch_id)
    decide(FULL_TEXTS, lead, worked, "relevant")
    assert warnings_on(lead, "citations") and warnings_on(lead, "import", worked.batch_id)
    assert page(lead, "citations").xpath("//input[@data-worked-on][@name='id']/@value") == [str(worked.pk)]
    assert warnings_on(lead, "conflicts", query=f"?at={worked.pk}")
    buttons = {button.text for button in warnings_on(lead, "citation", worked.pk)}
    assert buttons == {"Maybe", "Irrelevant", "Undo"} and not warnings_on(lead, "citation", untouched.pk)

    # Before their own vote, a warning would tell a blind reviewer what the lead decided.
    assert not warnings_on(reviewer, "citation", worked.pk)
    decide(ABSTRACTS, reviewer, worked, "relevant")
    assert warnings_on(reviewer, "citation", worked.pk)


def test_a_member_with_only_full_text_votes_can_have_them_withdrawn(lead, reviewer, sought):
    decide(FULL_TEXTS, reviewer, sought[0], "relevant")
    assert page(lead, "member", reviewer.pk).xpath("//input[@value='withdraw']")
    remove_member(lead, reviewer)
    assert "Former members whose votes count" in page(lead, "team").text_content()
    assert "Votes withdrawn: 1" in post(lead, "member_withdraw", reviewer.pk)


def test_the_demo_makes_up_pdfs_for_its_own_citations_alone(outsider):
    lead = create_demo(outsider)
    lead.project.jobs.all().delete()
    made_up = add_citations(lead.project, 5)
    send_on(lead, made_up + add_citations(lead.project, 1, source_id="a real one"))
    run_jobs()
    files = lead.project.full_text_files.order_by("citation")
    assert [(file.citation, file.pages, file.problem) for file in files] == [(c, 2, "") for c in made_up[:4]]
    assert lead.project.reasons.exists()
