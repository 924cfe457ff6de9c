"""Every form on every page: it acts once, keeps what was typed, and leaves a colleague's change alone."""

from copy import deepcopy

from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import resolve

from tests.forms import forms_on
from tests.site.routes import PAGES, pages
from tests.support import PASSWORD, client_of

# These fields start with a proposal for something new. Any other that starts filled in edits what is stored.
PROPOSALS = {
    "exclude_by_machine threshold",
    "new_project recall_target",
    "new_project reviewers_per_citation",
    "new_project reviewers_per_full_text",
    "start_from_earlier name",
    "start_pilot size",
    "start_update previous_reports",
    "start_update previous_studies",
    "team link-days",
}
TYPED = (
    ".//textarea | .//input[not(@type) or @type='text' or @type='number' or @type='date' or @type='email']"
)


def route(form):
    return resolve(form.action.split("?")[0]).url_name


def filled_in(form):
    blank = [field for field in form.element.xpath(TYPED) if field.name and not form.values.get(field.name)]
    examples = {"number": "2", "date": "2040-01-01", "email": "new@example.org"}
    return {field.name: examples.get(field.get("type"), "12345") for field in blank}


def acts_twice(form, button):
    """Sent as by a double click: the browser has seen nothing of the first answer."""
    values = filled_in(form) | ({button.get("name"): button.get("value", "")} if button.get("name") else {})
    form.action, cookies = button.get("formaction") or form.action, deepcopy(form.client.cookies)
    with transaction.atomic():
        first = form.send(follow=False, **values)
        form.client.cookies = deepcopy(cookies)
        with CaptureQueriesContext(connection) as queries:
            second = form.send(follow=False, **values)
        transaction.set_rollback(True)
    form.client.cookies = cookies
    writes = [query for query in queries if not query["sql"].startswith("SELECT")]
    return writes or (first.get("Location"), first.content) != (second.get("Location"), second.content)


def overwrites(form, field):
    """Whether a page that showed another value replaces the stored one, touched or not."""
    older, mine = ("61", "62") if field.get("type") == "number" else ("Older: 1", "Mine: 2")
    shown = f"initial-{field.name}"
    with transaction.atomic():
        for value in (older, mine):
            form.send(follow=False, **{shown: older, field.name: value})
        afterwards = [
            each.values for each in forms_on(form.client, form.page_url) if each.action == form.action
        ]
        transaction.set_rollback(True)
    return form.values[shown] not in [values.get(shown) for values in afterwards]


def faults(form):
    for field in form.element.xpath(TYPED):
        is_exempt = "seen" in form.values or f"{route(form)} {field.name}" in PROPOSALS
        if field.get("readonly") is None and not field.name:
            yield "a field has no name, so no draft is kept"
        elif f"initial-{field.name}" in form.values:
            if field.get("type") != "date" and overwrites(form, field):
                yield f"{field.name} overwrites a colleague's change"
        elif form.values.get(field.name) and not is_exempt:
            yield f"{field.name} needs an EditForm"
    action = form.action
    for button in form.element.xpath(".//button[not(@type='button')]"):
        if acts_twice(form, button):
            yield f"“{button.text_content().strip()}” acts twice"
        form.action = action


def test_no_form_acts_twice_or_overwrites_unseen(furnished):
    client, kinds = client_of(furnished.lead), {}
    client.post("/accounts/reauthenticate/", {"password": PASSWORD})
    for url in pages(furnished, PAGES).values():
        page = client.get(url)
        assert "js/site.js" in page.text, f"{url} keeps no drafts"
        forms = forms_on(client, url, page)
        drafted = [
            (form.action, *names) for form in forms if (names := [f.name for f in form.element.xpath(TYPED)])
        ]
        assert len(drafted) == len(set(drafted)), f"two forms on {url} would share a draft"
        kinds |= {(route(form), *form.values): form for form in forms if form.element.xpath(".//button")}
    assert len(kinds) > 40
    found = [f"{route(form)}: {fault}" for form in kinds.values() for fault in faults(form)]
    assert not found, "\n".join(found)
