import re

from django.test import Client

from screening.models.accounts import User
from tests.support import PASSWORD, client_of, make_user

NEW_PASSWORD = "another long passphrase"


def sign_up(name):
    answers = {"name": name, "email": f"{name}@Example.org", "password1": PASSWORD, "reviews_done": 3}
    Client().post("/accounts/signup/", answers)
    return User.objects.get(email=f"{name}@example.org")


def signs_in(user, password):
    return (
        Client().post("/accounts/login/", {"login": user.email.upper(), "password": password}).status_code
        == 302
    )


def test_only_the_first_account_is_the_admin(db, client):
    assert client.get("/").url == "/accounts/signup/"
    first, second = sign_up("first"), sign_up("second")
    assert (first.is_superuser, second.is_superuser, second.reviews_done) == (True, False, 3)
    assert client.get("/").url == "/accounts/login/"
    assert client_of(second).get("/admin/").status_code == 302


def test_a_password_can_be_changed_and_reset(outsider, client, mailoutbox):
    change = {"oldpassword": PASSWORD, "password1": NEW_PASSWORD, "password2": NEW_PASSWORD}
    client_of(outsider).post("/accounts/password/change/", change)
    assert signs_in(outsider, NEW_PASSWORD)
    assert not signs_in(outsider, PASSWORD)
    client.post("/accounts/password/reset/", {"email": outsider.email})
    link = re.search(r"http://\S+/key/\S+", mailoutbox[-1].body)[0]
    client.post(client.get(link).url, {"password1": PASSWORD, "password2": PASSWORD})
    assert signs_in(outsider, PASSWORD)


def test_an_admin_manages_accounts_and_projects(project):
    admin = client_of(make_user("admin", is_superuser=True))
    for page in ("user/", "user/add/", "project/", f"project/{project.pk}/change/"):
        assert admin.get(f"/admin/screening/{page}").status_code == 200
    new = {
        "email": "new@example.org",
        "usable_password": "true",
        "password1": PASSWORD,
        "password2": PASSWORD,
    }
    admin.post("/admin/screening/user/add/", new)
    assert signs_in(User.objects.get(email="new@example.org"), PASSWORD)
