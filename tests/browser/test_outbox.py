"""No decision is lost, doubled, or made in another's name."""

import pytest
from django.core.servers.basehttp import WSGIRequestHandler
from playwright.sync_api import expect

from screening.actions.citations.notes import save_note
from screening.actions.deciding.decisions import decide
from screening.models.decisions import Decision
from screening.models.notes import Note
from screening.stages import ABSTRACTS
from tests.browser.screen import ScreenPage
from tests.install import wait_for
from tests.support import add_citations, client_of

PLAIN_HTTP = """
    delete Crypto.prototype.randomUUID;
    delete Navigator.prototype.locks;
    delete Navigator.prototype.serviceWorker;
    delete window.caches;
"""


@pytest.fixture
def citations(project):
    return add_citations(project, 40)


@pytest.fixture
def screening(page_of, lead, citations):
    """As on a server without https."""
    page = page_of(lead)
    page.context.add_init_script(PLAIN_HTTP)
    return ScreenPage(page, lead.project_id)


def rows():
    return list(Decision.objects.order_by("pk").values_list("citation__title", "label"))


def hang_up(handler):
    handler.close_connection = True
    return False


def sign_in(page, who):
    session = client_of(who).cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": page.evaluate("origin")}])


def test_ten_decisions_survive_a_cut_network_and_a_reload(page_of, lead, citations, monkeypatch):
    screening = ScreenPage(page_of(lead), lead.project_id)
    page = screening.page
    wait_for(
        "the page's copy",
        lambda: page.evaluate("caches.match(location.href, {ignoreVary: true}).then(Boolean)"),
    )
    page.evaluate("navigator.serviceWorker.ready.then(Boolean)")
    page.context.set_offline(True)
    # The browser's offline mode lets requests through around a reload, so the server hangs up as well.
    monkeypatch.setattr(WSGIRequestHandler, "parse_request", hang_up)
    labels = ["relevant", "irrelevant", "irrelevant", "maybe", "irrelevant"] * 2
    made = [(screening.decide(label[0]), label) for label in labels]
    upcoming = screening.title
    page.get_by_label("Note", exact=True).fill("Written offline")

    page.reload()
    expect(screening.heading).to_have_text(upcoming)
    expect(screening.mark).to_have_text("11 waiting")
    assert rows() == []
    monkeypatch.undo()
    page.context.set_offline(False)
    screening.saved()
    assert rows() == made
    assert set(Decision.objects.values_list("origin", flat=True)) == {"served"}
    assert list(Note.objects.values_list("citation__title", "text")) == [(upcoming, "Written offline")]

    page.locator(".account summary").click()
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("button", name="Sign in")).to_be_visible()
    assert screening.stored() == "{}"
    wait_for("the page's copy to go", lambda: not page.evaluate("caches.keys()"))


def test_a_decision_whose_answer_is_lost_counts_once(screening):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    screening.page.route("**/save/", lose_the_answer, times=2)
    title = screening.decide("r")
    expect(screening.mark).to_have_text("1 waiting")
    screening.saved()
    assert rows() == [(title, "relevant")]


def test_decisions_wait_for_their_own_sign_in(screening, lead, reviewer):
    page = screening.page
    sign_in(page, reviewer)
    first = screening.decide("r")
    expect(page.locator("#trouble")).to_contain_text("Someone else is signed in")
    second = screening.decide("i")
    assert screening.title not in screening.stored()
    page.reload()
    expect(screening.heading).to_be_visible()
    screening.saved()
    assert rows() == []

    sign_in(page, lead)
    page.reload()
    expect(page.locator("#counts")).to_contain_text("2 by you")
    screening.saved()
    assert (rows(), lead.decisions.count()) == ([(first, "relevant"), (second, "irrelevant")], 2)


def test_another_page_sends_what_the_screening_page_left(screening, lead):
    screening.page.route("**/save/", lambda route: route.abort())
    title = screening.decide("r")
    screening.page.goto(f"/projects/{lead.project_id}/terms/")
    expect(screening.page.get_by_text("1 change is not saved from your screening")).to_be_visible()
    screening.page.unroute("**/save/")
    screening.page.reload()
    assert wait_for("the decision", rows) == [(title, "relevant")]


def test_a_refused_decision_is_shown_and_blocks_nothing(screening, lead, citations):
    page = screening.page
    page.context.set_offline(True)
    first, second = screening.decide("i"), screening.decide("i")
    decide(ABSTRACTS, lead, next(citation for citation in citations if citation.title == first), "relevant")
    page.context.set_offline(False)
    expect(screening.mark).to_have_text("1 not saved")
    page.reload()
    expect(page.locator("#refused")).to_contain_text("You had already marked it relevant")
    expect(page.locator("#counts")).to_contain_text("2 by you")
    wait_for("the second decision", lambda: rows()[1:])
    assert rows() == [(first, "relevant"), (second, "irrelevant")]
    page.get_by_role("button", name="Change it").click()
    screening.saved()
    assert rows()[2:] == [(first, "irrelevant")]


def test_a_decision_that_crashes_the_server_is_set_aside(screening):
    screening.page.route("**/save/", lambda route: route.fulfill(status=500), times=4)
    first, second = screening.decide("r"), screening.decide("i")
    expect(screening.mark).to_have_text("1 not saved")
    screening.page.get_by_role("button", name="Try again").click()
    screening.saved()
    assert rows() == [(second, "irrelevant"), (first, "relevant")]


def test_an_answer_that_crosses_a_decision_neither_swaps_nor_miscounts(screening):
    page, held = screening.page, []
    page.route("**/queue/", lambda route: held.append((route, route.fetch())), times=1)
    page.evaluate("dispatchEvent(new Event('online'))")
    while not held:
        screening.read()
    screening.decide("r")
    upcoming = screening.title
    held[0][0].fulfill(response=held[0][1])
    screening.saved()
    assert screening.title == upcoming
    assert page.locator("#counts").text_content() == "1 of 40 screened, 1 by you"


def test_two_tabs_follow_each_other(screening, lead, citations):
    other = ScreenPage(screening.page.context.new_page(), lead.project_id)
    assert other.title == screening.title
    screening.page.context.set_offline(True)
    first = screening.decide("r")
    expect(other.heading).not_to_have_text(first)
    second = other.decide("i")
    expect(screening.mark).to_have_text("2 waiting")
    screening.page.context.set_offline(False)
    screening.saved()
    other.saved()
    assert rows() == [(first, "relevant"), (second, "irrelevant")]

    screening.page.context.set_offline(True)
    other.press("ArrowLeft", "r")
    expect(screening.mark).to_have_text("1 waiting")
    screening.press("u")
    expect(other.mark).to_have_text("2 waiting")
    other.press("u")
    screening.page.context.set_offline(False)
    screening.saved()
    assert [(vote.citation.title, vote.label) for vote in lead.decisions.votes()] == [(first, "relevant")]

    [shown] = [citation for citation in citations if citation.title == other.title]
    other.page.get_by_label("Note", exact=True).fill("Mine")
    other.saved()
    save_note(lead, shown, "general", "From the phone")
    other.page.keyboard.type(" too")
    expect(other.page.locator("#refused q")).to_have_text(["From the phone", "Mine too"])
    other.page.get_by_role("button", name="Keep mine").click()
    other.saved()
    assert Note.objects.get().text == "Mine too"
