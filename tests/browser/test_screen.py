"""Screening by keyboard and by touch."""

import pytest
from playwright.sync_api import expect

from screening.actions.deciding.assignments import assign
from screening.actions.deciding.decisions import decide
from screening.actions.ranking.terms import label_term
from screening.models.citations import Citation
from screening.models.notes import Note, Tagging
from screening.stages import ABSTRACTS
from tests.browser.screen import PHONE, ScreenPage, assert_accessible
from tests.support import add_citations

MARKUP = "<img src=x onerror=alert(1)> <b>bold</b>"
# In one script, so that a busy machine cannot come between the two.
DOUBLE_TAP = """
    for (const key of "ri") document.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }))
"""


@pytest.fixture
def reason(project):
    return project.reasons.create(text="Wrong population", position=0)


AHEAD_IN_SNAPSHOT = """id => Object.keys(localStorage)
    .some(key => key.includes("deck:") && JSON.parse(localStorage[key]).ahead.slice(1).includes(id))"""


def votes(member):
    return {v.citation.title: (v.label, v.reason, v.note) for v in member.decisions.votes()}


def test_deciding_undoing_and_looking_back(page_of, lead, reason):
    add_citations(lead.project, 30)
    screening = ScreenPage(page_of(lead), lead.project_id)
    page = screening.page

    first = screening.read()
    page.evaluate(DOUBLE_TAP)
    expect(page.locator("#toast")).to_contain_text("Too quick")
    second = screening.read()
    page.keyboard.down("1")
    third = screening.read()
    page.keyboard.down("1")  # held
    page.keyboard.up("1")
    assert screening.title == third

    screening.press("Shift+M")
    page.keyboard.type("Is it a trial?")
    screening.press("Enter")
    skipped = screening.decide("s")
    screening.press("u")
    assert screening.title == skipped
    # The R key on a Russian layout.
    page.locator("body").dispatch_event("keydown", {"key": "к", "code": "KeyR"})
    screening.saved()
    assert votes(lead) == {
        first: ("relevant", None, ""),
        second: ("irrelevant", reason, ""),
        third: ("maybe", None, "Is it a trial?"),
        skipped: ("relevant", None, ""),
    }

    upcoming = screening.title
    page.reload()
    expect(screening.heading).to_have_text(upcoming)
    screening.press("ArrowLeft", "ArrowLeft", "ArrowLeft")
    expect(page.locator("#own-vote")).to_have_text("3 back. You marked this irrelevant (Wrong population).")
    screening.press("r")
    assert screening.title == third
    screening.saved()
    page.reload()
    expect(screening.heading).to_have_text(upcoming)
    screening.press("u")  # back to the vote before the change, with its reason
    assert screening.title == second
    screening.press("i", "u")  # takes the reason off, and puts it back
    expect(page.locator("#toast")).to_contain_text("is irrelevant (Wrong population) again")
    page.get_by_role("button", name="Withdraw").click()
    screening.saved()
    page.reload()
    expect(page.locator("#counts")).to_contain_text("3 by you")
    screening.press("u", "Escape")
    assert screening.title == upcoming
    page.locator("#undo").dblclick()
    assert screening.title == skipped
    screening.saved()
    assert (votes(lead)[second], len(votes(lead))) == (("irrelevant", reason, ""), 3)
    expect(page.locator("#counts")).to_contain_text("3 by you")

    screening.press("d")
    page.get_by_role("radio").first.check()
    page.get_by_role("button", name="Mark as a duplicate").click()
    screening.saved()
    assert Citation.objects.get(duplicate_of__isnull=False).title == skipped
    page.reload()
    screening.read()
    screening.press("u")
    screening.saved()
    assert (screening.title, Citation.objects.filter(duplicate_of__isnull=False).count()) == (skipped, 0)

    screening.press("v")
    page.get_by_label("Single-key shortcuts").uncheck()
    screening.press("Escape")
    assert screening.decide("i") == screening.title


def test_undo_takes_back_a_skip_that_has_come_round_again(page_of, lead, project):
    add_citations(project, 3)
    screening = ScreenPage(page_of(lead), project.pk)
    decided = screening.decide("r")
    skipped = screening.decide("s")
    screening.saved()
    screening.page.evaluate("dispatchEvent(new Event('online'))")  # asks for a fresh reserve
    screening.page.wait_for_function(AHEAD_IN_SNAPSHOT, arg=Citation.objects.get(title=skipped).pk)

    screening.press("u")
    screening.saved()
    assert (screening.title, votes(lead)) == (skipped, {decided: ("relevant", None, "")})


def test_a_skip_that_is_undone_before_it_is_saved_stays_undone(page_of, lead, project):
    add_citations(project, 3)
    screening = ScreenPage(page_of(lead), project.pk)
    screening.page.route("**/save/", lambda route: route.abort())
    skipped = screening.decide("s")
    expect(screening.mark).to_have_text("1 waiting")

    screening.press("u")
    screening.page.reload()

    screening.saved()
    expect(screening.heading).to_have_text(skipped)


def test_terms_tags_notes_and_abstracts_stay_text(page_of, lead, project):
    add_citations(project, 2, title=f"Tai chi {MARKUP}", abstract="", journal=MARKUP, authors=[MARKUP])
    project.reasons.create(text=MARKUP)
    screening = ScreenPage(page_of(lead), project.pk)
    page = screening.page

    screening.press("a")
    page.keyboard.insert_text(f"AIM: To steady {MARKUP}. RESULTS: Fewer falls.")
    screening.press("Enter")
    expect(page.locator(".record .heading")).to_have_text(["AIM:", "RESULTS:"])
    screening.press("t")
    page.keyboard.type(MARKUP)
    screening.press("Enter", "n")
    page.keyboard.type("rim 1")  # each a shortcut elsewhere
    screening.press("Escape", "h")
    page.keyboard.insert_text("<b>bold")
    screening.press("Enter", "4")
    expect(page.locator(".record mark[data-level='-2']")).to_have_count(2)

    # Half of "Tai" and half of "chi".
    screening.heading.evaluate(
        "title => getSelection().setBaseAndExtent(title.firstChild, 1, title.firstChild, 6)"
    )
    expect(page.locator("#term")).to_have_value("Tai chi")
    screening.press("1")  # not the first exclusion reason
    expect(page.locator(".record mark[data-level='2']")).to_have_text("Tai chi")
    screening.press("h", "+", "Enter", "1")
    expect(page.locator("#refused")).to_contain_text("at least one letter")
    expect(page.locator("#toast")).not_to_contain_text("+")
    page.get_by_role("button", name="Discard").click()
    page.get_by_label("Tags", exact=True).fill("hal")
    page.get_by_role("button", name="Skip S").click()
    page.get_by_role("button", name="Undo U").click()
    expect(page.get_by_label("Tags", exact=True)).to_have_value("hal")
    screening.saved()

    annotated = Citation.objects.exclude(abstract="").get()
    assert list(Note.objects.values_list("citation", "text")) == [(annotated.pk, "rim 1")]
    assert list(Tagging.objects.values_list("citation", "tag__name")) == [(annotated.pk, MARKUP)]
    assert not lead.decisions.exists()
    page.reload()
    expect(page.locator("#tags")).to_contain_text(MARKUP)
    expect(page.locator("#note-general")).to_have_value("rim 1")
    assert screening.title == f"Tai chi {MARKUP}"
    screening.press("d")
    expect(page.locator("#originals")).to_contain_text(MARKUP)
    assert page.locator("main img").count() == 0
    screening.press("Escape", "/", "x", "Enter")
    page.wait_for_url("**/citations/?q=x")


def test_the_desk_and_the_terms_are_accessible(page_of, lead, citations, reason):
    for level, text in zip((2, 1, -1, -2), ("the", "in", "of", "and"), strict=True):
        label_term(lead, text, level)
    decide(ABSTRACTS, lead, citations[0], "relevant")
    screening = ScreenPage(page_of(lead), lead.project_id)
    screening.press("ArrowLeft", "t", "x", "Enter", "h")
    assert_accessible(screening.page)
    screening.press("Escape", "?")
    assert_accessible(screening.page)
    screening.page.goto(f"/projects/{lead.project_id}/terms/")
    screening.page.get_by_role("button", name="Strongly irrelevant: the").click()
    expect(screening.page.locator("tr:target mark")).to_have_attribute("data-level", "-2")
    assert_accessible(screening.page)


def test_on_a_phone_the_buttons_stay_put(page_of, reviewer, lead, reason):
    add_citations(lead.project, 8, abstract="Long. " * 400 + "x" * 200)
    screening = ScreenPage(page_of(reviewer, **PHONE), lead.project_id)
    page, relevant = screening.page, screening.page.locator("[data-label=relevant]")
    place = relevant.bounding_box()
    assert place["y"] > 580 and place["y"] + place["height"] <= 667

    first = screening.title
    page.evaluate("scrollTo(0, 900)")
    relevant.tap()
    expect(page.locator("#counts")).to_contain_text("1 by you")  # a tap returns before its click is handled
    expect(screening.heading).to_be_in_viewport()
    second = screening.read()
    page.get_by_role("button", name="Reason").tap()
    page.get_by_role("button", name="Wrong population").tap()
    expect(page.locator("#counts")).to_contain_text("2 by you")
    screening.saved()
    assert votes(reviewer) == {first: ("relevant", None, ""), second: ("irrelevant", reason, "")}

    page.get_by_role("button", name="Criteria").tap()
    expect(page.get_by_label("Note", exact=True)).to_be_in_viewport()
    assert relevant.bounding_box() == place
    assert_accessible(page)


def test_a_citation_that_is_assigned_while_the_page_is_open_comes_next(page_of, lead, reviewer, citations):
    screening = ScreenPage(page_of(reviewer), lead.project_id)
    last = reviewer.assignments.latest("served_at").citation
    with screening.page.expect_response(lambda response: '"keep"' in (response.request.post_data or "")):
        assign(ABSTRACTS, lead, reviewer, [last.pk])
    screening.decide("i")
    expect(screening.heading).to_have_text(last.title)
    expect(screening.page.get_by_text("Assigned to you.")).to_be_visible()
