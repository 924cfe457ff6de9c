from datetime import timedelta

from django.utils import timezone

from screening.actions.archives import stand_ins
from screening.actions.team import members
from screening.actions.team.erasure import delete_account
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
    known = list(project.members.active().order_by("pk"))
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


def test_an_admin_makes_a_projects_own_reviewer_its_lead(project, lead, reviewer):
    admin = make_user("admin", is_superuser=True)
    for _ in range(2):
        assert "successfully" in add_lead(admin, project, reviewer.user).text
    assert project.members.get(pk=reviewer.pk).is_lead
    assert project.events.filter(action="member changed", actor=admin, subject=reviewer.user).count() == 1
    members.leave(lead)
    add_lead(admin, project, lead.user)
    assert project.members.active().get(pk=lead.pk).is_lead


def test_only_people_who_can_sign_in_are_offered_as_leads(project, lead, outsider):
    admin, locked_out = make_user("admin", is_superuser=True), make_user("locked", is_active=False)
    stand_in = stand_ins.make_account(project, "Earlier")
    delete_account(outsider)
    page = client_of(admin).get(f"/admin/screening/project/{project.pk}/change/")
    offered = page.context["inline_admin_formsets"][0].formset.empty_form.fields["user"].queryset
    assert set(offered) == {admin, lead.user}
    assert add_lead(admin, project, stand_in).context["errors"]
    listed = client_of(admin).get("/admin/screening/user/").context["cl"].queryset
    assert set(listed) == {admin, lead.user, locked_out}


def test_an_admin_deletes_neither_a_project_nor_its_jobs(project, citations):
    admin = client_of(make_user("admin", is_superuser=True))
    for page in (f"project/{project.pk}", f"job/{Job.objects.first().pk}"):
        assert admin.get(f"/admin/screening/{page}/delete/").status_code == 403
