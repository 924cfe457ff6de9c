"""Redis and PostgreSQL failing under a hosted install."""

from contextlib import closing

import psycopg2
import pytest
import requests

from screening.workers.leases import TERM
from tests.faults.servers import own_postgres, own_redis
from tests.install import Api, Install, wait_for
from tests.review import Review

pytestmark = pytest.mark.faults


def test_redis_lost_flushed_and_repeating_itself_and_postgres_crashing_lose_nothing(tmp_path):
    with (
        own_redis() as redis,
        own_postgres() as postgres,
        Install(tmp_path, DATABASE_URL=postgres.url, REDIS_URL=redis.url) as install,
    ):
        install.serve("--no-worker")
        review = Review(install.account("lead"))

        # Every message is delivered twice, to workers that compete for the same jobs.
        review.upload(60)
        for message in redis.client.lrange("imports", 0, -1) or pytest.fail("no task was sent"):
            redis.client.lpush("imports", message)
        install.start("worker")
        install.start("worker", "--queue", "imports")
        review.assert_whole()

        redis.kill()
        review.screen(4)
        assert readiness(install) == (200, "degraded")
        redis.start()
        redis.client.flushall()
        install.start("beat")
        review.assert_whole()

        review.screen(2)
        postgres.crash()
        with pytest.raises(requests.HTTPError, match="503"):
            review.screen(1)
        assert readiness(install) == (503, "down")
        postgres.start()
        age_leases(postgres)
        wait_for("the database", install.answers)
        review.screen(2)
        review.assert_whole()


def age_leases(postgres):
    """A job that the crash cut off waits for its lease to lapse. This lets that time pass."""
    with closing(psycopg2.connect(postgres.url)) as database, database:
        database.cursor().execute("UPDATE screening_job SET leased_until = leased_until - %s", [TERM])


def readiness(install):
    response = Api(install.url).get(f"{install.url}/readyz")
    return response.status_code, response.json()["status"]
