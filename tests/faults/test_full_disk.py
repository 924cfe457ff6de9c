from contextlib import suppress

import pytest
import requests

from tests.faults.servers import small_disk
from tests.install import Install
from tests.review import Review

pytestmark = pytest.mark.faults


def test_a_full_disk_refuses_decisions_plainly_and_keeps_those_it_took(tmp_path):
    with small_disk(tmp_path) as disk, Install.migrated(disk) as install:
        install.serve()
        review = Review(install.account("lead")).imported(400)
        review.screen(3)
        with suppress(OSError), (disk / "ballast").open("wb", buffering=0) as ballast:
            while True:
                ballast.write(bytes(4096))
        with pytest.raises(requests.HTTPError) as refusal:
            review.screen(390)  # until the room already inside the database's files runs out
        assert refusal.value.response.status_code == 503
        assert "disk is full" in refusal.value.response.text
        (disk / "ballast").unlink()
        review.screen(2)
        review.assert_whole()
