from datetime import timedelta

from django.utils import timezone

from screening.models.jobs import Job
from tests.support import client_of, make_user, run_jobs


def test_a_failed_job_is_listed_with_its_cause_and_can_be_retried(citations):
    Job.objects.update(
        error="MemoryError: too large", attempts=4, not_before=timezone.now() + timedelta(hours=1)
    )
    admin, page = client_of(make_user("admin", is_superuser=True)), "/admin/screening/job/"
    assert "MemoryError: too large" in admin.get(page, {"state": "failed"}).text
    admin.post(page, {"action": "retry", "_selected_action": [job.pk for job in Job.objects.all()]})
    run_jobs()
    assert "MemoryError" not in admin.get(page).text


def test_readiness_tells_of_a_queue_that_no_worker_serves(client, citations):
    assert client.get("/readyz").json()["status"] == "ok"
    Job.objects.update(not_before=timezone.now() - timedelta(minutes=2))
    answer = client.get("/readyz")
    assert (answer.status_code, answer.json()["status"]) == (200, "degraded")
    assert not answer.json()["checks"]["imports_queue"]
