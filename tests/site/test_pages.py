"""Every page in a browser: accessible in light and dark, quiet, narrow enough, and safe from markup."""

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.recovery_codes.internal.auth import RecoveryCodes
from allauth.mfa.totp.internal.auth import TOTP, generate_totp_secret
from axe_playwright_python.base import AXE_SCRIPT
from django.template.loader import render_to_string
from django.urls import reverse

from screening.models.jobs import Job
from tests.browser.fixtures import LAPTOP
from tests.browser.screen import PHONE, WCAG
from tests.site.review import furnish
from tests.site.routes import PAGES, pages
from tests.support import PASSWORD

# It would leave a quoted attribute or a text box, and then make an element.
MARKUP = """ "'><u data-injected>"""
SIGNED_OUT = """account_login account_signup account_reset_password account_reset_password_done
    account_reset_password_from_key_done account_inactive account_email_verification_sent"""
OWN_ACCOUNT = "account_email account_change_password account_reauthenticate account_logout mfa_index"
SECOND_FACTOR = "mfa_index mfa_view_recovery_codes mfa_generate_recovery_codes mfa_deactivate_totp"
# Preloading would have axe itself break the Content-Security-Policy.
AXE = {"resultTypes": ["violations"], "preload": False}
VIOLATIONS = """async (options) => (await axe.run(options)).violations.map(
    (rule) => `${rule.id}: ${rule.nodes.slice(0, 3).map((node) => node.target)}`)"""
OVERFLOWS = "document.documentElement.scrollWidth > document.documentElement.clientWidth"


def faults(page):
    page.evaluate(AXE_SCRIPT)
    found = page.evaluate(VIOLATIONS, AXE | WCAG)
    page.emulate_media(color_scheme="dark")
    page.set_viewport_size(PHONE["viewport"])
    found += page.evaluate(
        VIOLATIONS, AXE | {"runOnly": ["color-contrast", "link-in-text-block", "target-size"]}
    )
    if page.evaluate(OVERFLOWS):
        found.append("scrolls sideways")
    if page.locator("[data-injected]").count():
        found.append("markup became an element")
    page.emulate_media(color_scheme="light")
    page.set_viewport_size(LAPTOP)
    return found


def tour(page, urls, status=200):
    found = {}
    for url in urls:
        assert page.goto(url).status == status, url
        if "/reauthenticate/?next=" in page.url:
            give_password(page)
        assert page.url.endswith(url)
        if url.endswith("/screen/"):
            page.wait_for_selector(
                ".record:visible, .pdf:not([inert]) .textLayer, [data-empty=finished]:visible"
            )
        found[url] = faults(page)
    return {url: faults for url, faults in found.items() if faults}


def named(names):
    return [reverse(name) for name in names.split()]


def sign_in(page, user):
    page.goto(reverse("account_login"))
    page.fill("[name=login]", user.email)
    give_password(page)


def give_password(page):
    page.fill("[name=password]", PASSWORD)
    with page.expect_navigation():
        page.keyboard.press("Enter")


@pytest.fixture
def page(live_server, transactional_db, new_page):
    return new_page(live_server.url, reduced_motion="reduce")


def test_the_pages_of_a_review(page):
    review = furnish(MARKUP)
    urls = pages(review, PAGES)
    page.goto(reverse("invitation", args=[review.arguments["secret"]]))
    found = tour(page, [urls.pop("join")])
    sign_in(page, review.lead.user)
    found |= tour(page, [*urls.values(), urls["duplicates"] + "?show=merged", urls["citations"] + "?q=falls"])
    assert found == {}
    assert MARKUP.strip() in page.inner_text("main")


def test_the_pages_of_an_account_and_of_errors(page, reviewer):
    user = reviewer.user
    EmailAddress.objects.create(user=user, email=user.email, verified=True, primary=True)
    found = tour(page, named(SIGNED_OUT))
    sign_in(page, user)
    found |= tour(page, named(OWN_ACCOUNT + " mfa_activate_totp"))
    found |= tour(page, [reverse(name, args=[reviewer.project_id]) for name in ("project", "citations")])
    found |= tour(page, [reverse("team", args=[reviewer.project_id])], status=403)
    found |= tour(page, ["/no-such-page/"], status=404)
    for name in ("400", "403_csrf", "500"):
        html = render_to_string(f"{name}.html")
        page.route(
            f"**/{name}/", lambda route, _, html=html: route.fulfill(body=html, content_type="text/html")
        )
        found |= tour(page, [f"/{name}/"])
    TOTP.activate(user, generate_totp_secret())
    RecoveryCodes.activate(user)
    found |= tour(page, named(SECOND_FACTOR))
    page.context.clear_cookies()
    sign_in(page, user)
    found |= tour(page, named("mfa_authenticate"))
    assert found == {}


def test_the_pages_of_the_site_admin(page, lead, citations):
    user = lead.user
    user.is_superuser, user.name = True, MARKUP
    user.save()
    Job.objects.update(error=MARKUP)
    sign_in(page, user)
    lists = " ".join(f"admin:screening_{model}_changelist" for model in ("user", "project", "job"))
    urls = named(f"admin:index admin:screening_user_add {lists}")
    assert tour(page, [*urls, reverse("admin:screening_user_change", args=[user.pk])]) == {}
