import os
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def real_data():
    """The folder of real reviews, exports and gold sets, which are not ours to ship."""
    folder = os.environ.get("WINNOW_TEST_DATA")
    if not folder:
        pytest.skip("set WINNOW_TEST_DATA to a folder of real reviews and exports")
    return Path(folder).resolve()
