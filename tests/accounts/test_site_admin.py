"""What an admin can do to accounts."""

import re
from types import SimpleNamespace

import pytest
from allauth.account.models import EmailAddress
from allauth.mfa.totp.internal import auth as totp
from django.apps import apps
from django.db import connection
from django.test import Client

from screening.models.accounts import User
from screening.models.assignments import AssignmentKind
from tests.migrated import migration
from tests.support import PASSWORD, client_of, make_user

USERS = "/admin/screening/user/"


@pytest.fixture
def admin(db):
    return make_user("admin", is_superuser=True)


def edit(admin, user, **changes):
    fields = {
        name: getattr(user, name) for name in ("email", "name", "reviews_done", "is_active", "is_superuser")
    }
    return client_of(admin).post(f"{USERS}{user.pk}/change/", fields | changes)


def signs_in(address):
    return Client().post("/accounts/login/", {"login": address, "password": PASSWORD}).status_code == 302


def test_an_address_that_an_admin_changed_neither_signs_in_nor_resets(admin, outsider, client, mailoutbox):
    old = outsider.email
    EmailAddress.objects.create(user=outsider, email=old, primary=True, verified=True)
    client.post("/accounts/password/reset/", {"email": old})
    edit(admin, outsider, email="New@example.org")
    assert (signs_in(old), signs_in("new@example.org")) == (False, True)
    assert client.get(re.search(r"http://\S+/key/\S+", mailoutbox[0].body)[0]).context["token_fail"]
    client.post("/accounts/password/reset/", {"email": old})
    assert "/key/" not in mailoutbox[1].body


def test_an_upgrade_drops_an_address_that_an_admin_had_replaced(admin, outsider):
    EmailAddress.objects.create(user=admin, email=admin.email, primary=True, verified=True)
    EmailAddress.objects.create(user=outsider, email="old@example.org", primary=True, verified=True)
    migration("replaced_addresses").forward(apps, SimpleNamespace(connection=connection))
    assert (signs_in("old@example.org"), signs_in(outsider.email)) == (False, True)
    assert EmailAddress.objects.get(user=admin).verified


def test_an_address_stays_proved_through_other_changes_and_is_never_given_to_two(admin, outsider):
    address = EmailAddress.objects.create(user=outsider, email=outsider.email, primary=True, verified=True)
    edit(admin, outsider, name="Renamed", email=outsider.email.upper())
    assert EmailAddress.objects.get(user=outsider).verified
    assert edit(admin, outsider, email=admin.email.upper()).context["errors"]
    assert edit(admin, admin, email=outsider.email).context["errors"]
    assert client_of(admin).post(f"/admin/account/emailaddress/{address.pk}/change/").status_code == 403


def test_the_only_admin_cannot_take_away_their_own_right(admin):
    make_user("locked", is_superuser=True, is_active=False)
    client, own = client_of(admin), f"{USERS}{admin.pk}/"
    for answer in (
        edit(admin, admin, is_superuser=False),
        edit(admin, admin, is_active=False),
        client.post(f"{own}password/", {"usable_password": "false", "unset-password": "1"}),
    ):
        assert "only admin" in answer.text
    assert client.post(f"{own}delete/", {"post": "yes"}).status_code == 403
    assert signs_in(admin.email)
    assert client.get("/admin/").status_code == 200


def test_of_two_admins_one_may_step_down_but_both_cannot_be_deleted(admin, outsider):
    second = make_user("second", is_superuser=True)
    for users in ([admin, second], [outsider]):
        chosen = {"action": "delete_selected", "post": "yes", "_selected_action": [user.pk for user in users]}
        client_of(admin).post(USERS, chosen)
    assert set(User.objects.all()) == {admin, second}
    edit(admin, admin, is_superuser=False)
    assert User.objects.get(is_superuser=True) == second


def test_nothing_waits_for_someone_whom_an_admin_locks_out(admin, reviewer, citations):
    reviewer.assignments.create(project=reviewer.project, citation=citations[0], kind=AssignmentKind.ASSIGNED)
    edit(admin, reviewer.user, is_active=False)
    assert not reviewer.assignments.exists()


def test_an_admin_can_remove_a_lost_device_but_not_read_its_secret(admin, outsider):
    secret = totp.generate_totp_secret()
    page = f"/admin/mfa/authenticator/{totp.TOTP.activate(outsider, secret).instance.pk}/"
    assert secret not in client_of(admin).get(f"{page}change/").text
    client_of(admin).post(f"{page}delete/", {"post": "yes"})
    assert not outsider.authenticator_set.exists()
