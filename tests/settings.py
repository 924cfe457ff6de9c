"""The real settings, kept away from the data and services of any install on this machine."""

import atexit
import gc
import os
import shutil
import tempfile

gc.set_threshold(50_000)  # by default, a tenth of the tests' time goes on collecting garbage

_scratch = tempfile.mkdtemp(prefix="winnow-tests-")
atexit.register(shutil.rmtree, _scratch, ignore_errors=True)
os.environ.update(
    WINNOW_DATA_DIR=_scratch,
    WINNOW_CACHE_DIR=_scratch,
    DATABASE_URL=os.environ.get("WINNOW_TEST_DATABASE_URL", ""),
    REDIS_URL="",
    WINNOW_S3_BUCKET="",
    EMAIL_URL="",
    WINNOW_URL="",
    WINNOW_PUBMED_URL="no-pubmed://",  # a test that needs PubMed starts a fake one
    WINNOW_OPENALEX_URL="no-openalex://",
    WINNOW_UNPAYWALL_URL="no-unpaywall://",
    WINNOW_PMC_URL="no-pmc://",
    WINNOW_EMBEDDING_MODEL=f"{_scratch}/no-model",
    OPENBLAS_NUM_THREADS="1",  # as in the workers; more would only spin while other tests need the cores
    DJANGO_ALLOW_ASYNC_UNSAFE="1",  # Playwright keeps an event loop running in the tests' thread
)

from screening.config.databases.sqlite import base as sqlite  # noqa: E402
from screening.config.settings import *  # noqa: E402, F403
from screening.config.settings import DATABASES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
WHITENOISE_AUTOREFRESH = True  # so that each test client does not list every static file
DATABASES["default"]["CONN_MAX_AGE"] = 0
if DATABASES["default"]["ENGINE"].endswith("sqlite"):
    # A file, so that threads lock as they do in use.
    DATABASES["default"]["TEST"] = {"NAME": f"{_scratch}/test.sqlite3"}
    sqlite.PRAGMAS["synchronous"] = "OFF"
