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


def add_lead(admin, project, user):
    known = list(project.members.order_by("pk"))
    rows = [*({"id": member.pk} for member in known), {"user": user.pk, "role": "lead"}]
    fields = {f"members-{n}-{name}": value for n, row in enumerate(rows) for name, value in row.items()}
    fields |= {"members-TOTAL_FORMS": len(rows), "members-INITIAL_FORMS": len(known)}
    return client_of(admin).post(f"/admin/screening/project/{project.pk}/change/", fields, follow=True)


def test_a_lead_whom_an_admin_adds_is_in_the_paper_trail(project, reviewer, outsider):
    admin = make_user("admin", is_superuser=True)
    add_lead(admin, project, outsider)
    event = project.events.latest("pk")
    assert (event.action, event.actor, event.subject) == ("member added", admin, outsider)
    assert project.members.get(user=outsider).is_lead
    assert add_lead(admin, project, reviewer.user).context["errors"]


def test_an_admin_deletes_neither_a_project_nor_its_jobs(project, citations):
    admin = client_of(make_user("admin", is_superuser=True))
    for page in (f"project/{project.pk}", f"job/{Job.objects.first().pk}"):
        assert admin.get(f"/admin/screening/{page}/delete/").status_code == 403
