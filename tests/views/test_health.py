from datetime import timedelta

from django.utils import timezone

from screening.models.jobs import Job


def test_readiness_tells_of_a_queue_that_no_worker_serves(client, citations):
    assert client.get("/readyz").json()["status"] == "ok"
    Job.objects.update(not_before=timezone.now() - timedelta(minutes=2))
    answer = client.get("/readyz")
    assert (answer.status_code, answer.json()["status"]) == (200, "degraded")
    assert not answer.json()["checks"]["imports_queue"]
