from django.utils import timezone

from screening.models.jobs import Job
from tests.support import api, client_of, run_jobs


def ask(lead, route, body=None, method="post"):
    """Starts or changes a look-up, runs what is due, and returns how it stands then."""
    response = getattr(client_of(lead), method)(api(lead.project, route), body or {}, format="json")
    assert response.status_code == 202, response.text
    return settled(lead, response.json()["id"])


def settled(lead, lookup_id):
    run_jobs(may_fail=True)
    lead.project.refresh_from_db()
    return client_of(lead).get(api(lead.project, f"lookups/{lookup_id}/")).json()


def a_day_later(fake_pubmed):
    fake_pubmed.sleep(24 * 3600)  # the clock by which requests are paced
    Job.objects.filter(kind="lookups").update(not_before=timezone.now())


def page(member, route):
    return client_of(member).get(f"/projects/{member.project_id}/{route}").text


def refusal(lead, route, body=None):
    response = client_of(lead).post(api(lead.project, route), body or {}, format="json")
    assert response.status_code == 400
    return response.json()["detail"]
