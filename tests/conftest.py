import gc
import os
from copy import deepcopy
from pathlib import Path
from random import Random
from types import SimpleNamespace
from unittest import mock

import hypothesis
import pytest
from django.core.cache import caches
from django.db import connection
from django.utils import timezone
from hypothesis.internal.conjecture import providers

from screening.actions.team.members import add_member
from screening.actions.team.projects import create_project
from screening.models.accounts import User
from screening.queries.deciding import history
from screening.queries.full_text import references
from screening.training import cache as corpora
from tests.migrated import copy_migrated_database
from tests.site.review import furnish
from tests.snapshot import Snapshot
from tests.support import add_citations, make_user

pytest_plugins = [
    "tests.browser.fixtures",  # once, for every folder: Playwright can be started only once
    "tests.roomy_stack",
]

hypothesis.settings.register_profile(
    "repeatable", derandomize=True, deadline=None, suppress_health_check=[hypothesis.HealthCheck.too_slow]
)
hypothesis.settings.load_profile("repeatable")


@pytest.hookimpl(wrapper=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if {"db", "transactional_db", "live_server"} & set(item.fixturenames) or "django_db" in item.keywords:
            item.add_marker("database")
        if "browser" in item.fixturenames:
            item.add_marker("browser")
    yield
    items.sort(key=lambda item: not is_long(item))  # so that no process is left with one when the others end


def is_long(item):
    """Browser tests are too, but must keep their place: after the tests that are rolled back."""
    starts_servers = hasattr(item.module, "Install") and not item.get_closest_marker("database")
    return (starts_servers or "furnished" in item.fixturenames) and not item.get_closest_marker("browser")


def pytest_collection_finish():
    gc.freeze()  # or each full collection would look through all the code that is loaded


@pytest.fixture(scope="session")
def django_db_keepdb(django_db_keepdb, django_db_modify_db_settings):
    """Has pytest-django keep a copy of the migrated SQLite database, where it would make a new one."""
    if connection.vendor != "sqlite":
        return django_db_keepdb
    copy_migrated_database(connection.settings_dict["TEST"]["NAME"])
    return True


@pytest.fixture(autouse=True)
def _forget_earlier_tests():
    corpora.clear()  # rolled-back ids come round again
    caches["process"].clear()


@pytest.fixture(autouse=True)
def _keep_as_for_a_large_project(monkeypatch):
    """So that a stale figure would fail whichever test made it."""
    for module in (history, references):
        monkeypatch.setattr(module, "MIN_KEPT", 0)
        module._kept.cache_clear()


@pytest.fixture(autouse=True)
def _same_draws_in_every_run():
    with (
        mock.patch("screening.models.projects.secrets", SimpleNamespace(randbelow=Random(0).randrange)),
        mock.patch("screening.models.citations.random", Random(0)),
        # Hypothesis mixes in constants from whichever modules earlier tests happen to have imported.
        mock.patch.object(providers, "_get_local_constants", providers.Constants),
    ):
        yield


@pytest.fixture
def midday(settings):
    """Moves to the time zone in which it is noon, so that neither midnight nor the night's work comes."""
    settings.TIME_ZONE = f"Etc/GMT{timezone.now().hour - 12:+}"


@pytest.fixture(scope="session")
def real_data():
    """The folder of real reviews, exports and gold sets, which are not ours to ship."""
    folder = os.environ.get("WINNOW_TEST_DATA")
    if not folder:
        pytest.skip("set WINNOW_TEST_DATA to a folder of real reviews and exports")
    return Path(folder).resolve()


@pytest.fixture
def lead(db):
    return create_project(make_user("lead", reviews_done=10), name="Falls")


@pytest.fixture
def project(lead):
    return lead.project


@pytest.fixture
def reviewer(lead):
    return add_member(lead, make_user("reviewer").email, "reviewer")


@pytest.fixture
def outsider(db):
    return make_user("outsider")


@pytest.fixture
def citations(project):
    return add_citations(project, 12)


@pytest.fixture(scope="session")
def _first_furnished():
    return {}


@pytest.fixture
def furnished(db, _first_furnished):
    """A review that has used every feature. It is made once, so ask for it before any other rows."""
    if _first_furnished:
        _first_furnished["rows"].restore()
    else:
        assert not User.objects.exists()
        _first_furnished.update(review=furnish(), rows=Snapshot())
    return deepcopy(_first_furnished["review"])
