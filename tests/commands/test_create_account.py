import re

import pytest
from django.core.management import CommandError, call_command
from rest_framework.test import APIClient

from screening.models.accounts import ApiToken


def test_it_prints_a_password_link_and_a_token_that_is_not_stored(transactional_db, client, capsys):
    call_command("create_account", "first@example.org", "--token")
    printed = capsys.readouterr().out
    token = printed.split()[-1]
    assert APIClient(headers={"Authorization": f"Token {token}"}).get("/api/v1/projects/").status_code == 200
    assert token not in str(ApiToken.objects.values().get())
    assert client.get(re.search(r"/accounts/\S+", printed)[0]).url.endswith("set-password/")


@pytest.mark.parametrize(
    ("email", "cause"), [("OUTSIDER@example.org", "already"), ("nobody", "not an e-mail")]
)
def test_it_names_the_cause_of_a_refusal(transactional_db, outsider, email, cause):
    with pytest.raises(CommandError, match=cause):
        call_command("create_account", email)
