"""The members of a project."""

import socket
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.conf import settings
from django.contrib import messages
from django.db.models import Exists, OuterRef, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import path
from django.views.decorators.http import require_POST

from screening.actions.deciding import assignments
from screening.actions.locking import locked
from screening.actions.team import invitations, members
from screening.models.assignments import BY_A_LEAD
from screening.models.projects import Membership, Role
from screening.queries.abstracts import shares
from screening.queries.deciding.maybes import visible_queues
from screening.queries.team.invitations import open_invitations
from screening.rules.addresses import is_this_computer_only
from screening.stages import ABSTRACTS, FULL_TEXTS, STAGES
from screening.views.base import project_page, refusal_shown_on
from screening.views.editing import EditForm, values_of


class AddMemberForm(forms.Form):
    email = forms.EmailField(label="Their e-mail address", max_length=254)
    role = forms.ChoiceField(choices=Role.choices)


class LinkForm(forms.Form):
    role = forms.ChoiceField(label="They join as", choices=Role.choices)
    days = forms.IntegerField(
        label="Days until it expires",
        min_value=1,
        max_value=invitations.MAX_DAYS,
        initial=invitations.DEFAULT_DAYS,
    )


class MemberForm(EditForm, forms.ModelForm):
    class Meta:
        model = Membership
        fields = ["role", "expertise", "share", "quota", "due"]
        labels = {"share": "Share, in percent", "quota": "Or a fixed number of citations", "due": "Due date"}
        help_texts = {
            "expertise": "At first, the number of reviews that they have done. "
            "Their maybes go to someone with a higher number.",
            "share": "Their part of all the votes. With 0, they get only what is sent to them.",
            "quota": "Leave both empty to let them screen as much as they like.",
        }
        widgets = {"due": forms.DateInput({"type": "date"}, "%Y-%m-%d")}


@project_page(Role.LEAD)
def team(request: HttpRequest, member: Membership) -> HttpResponse:
    project, by_link = member.project, "link-days" in request.POST
    form = AddMemberForm(None if by_link else request.POST or None)
    link_form = LinkForm(request.POST if by_link else None, prefix="link")
    context: dict[str, Any] = {"form": form, "link_form": link_form}
    site = settings.PUBLIC_URL or request.build_absolute_uri("/").rstrip("/")
    if is_this_computer_only(site):
        port = urlsplit(site).port or 8000
        context |= {"is_unshared": True, "site": site, "computer": socket.gethostname(), "port": port}
    sent = link_form if by_link else form
    if sent.is_valid():
        with refusal_shown_on(sent):
            # No redirect follows, because the link is stored nowhere and can be shown only now.
            issued = invitations.invite(member, site, **sent.cleaned_data, add_if_known=not by_link)
            if issued.member:
                told = " We have e-mailed them." if issued.mailed else ""
                messages.success(request, f"{issued.member} has an account, and is now in the project.{told}")
                return redirect("team", project.pk)
            context |= {"issued": issued, "form": AddMemberForm()}
    everyone = project.members.select_related("user").order_by("pk")
    active = list(everyone.active())
    has_votes = [Exists(stage.decisions.objects.votes().filter(member=OuterRef("pk"))) for stage in STAGES]
    context |= {
        "members": active,
        "former": everyone.filter(Q(*has_votes, _connector=Q.OR), left_at__isnull=False),
        "uncovered": shares.uncovered(project, active),
        "invitations": open_invitations(member),
    }
    return TemplateResponse(request, "team/team.html", context)


@project_page(Role.LEAD)
def one_member(request: HttpRequest, member: Membership, member_id: int) -> HttpResponse:
    chosen = member.project.members.active().filter(pk=member_id)
    person = get_object_or_404(chosen.select_related("user"))
    form = MemberForm(request, values_of(chosen, *MemberForm.base_fields))
    if form.saved(locked(member.project), partial(members.change_member, member, person)):
        messages.success(request, "Saved.")
        return redirect("project" if person == member and not person.is_lead else "team", member.project_id)
    queues = {stage: visible_queues(stage, member).filter(member=person) for stage in STAGES}
    context = {
        "person": person,
        "form": form,
        "votes": person.decisions.votes().count(),
        "full_text_votes": FULL_TEXTS.decisions.objects.votes().filter(member=person).count(),
        "assigned": sum(queue.filter(kind__in=BY_A_LEAD).count() for queue in queues.values()),
        "full_texts_queued": queues[FULL_TEXTS].count(),
        "queued": queues[ABSTRACTS].count(),
    }
    return TemplateResponse(request, "team/member.html", context)


@project_page(Role.LEAD)
@require_POST
def act_on_member(request: HttpRequest, member: Membership, member_id: int, act: str) -> HttpResponse:
    person = get_object_or_404(member.project.members, pk=member_id)
    if act == "unassign":
        count = sum(assignments.unassign(stage, member, person) for stage in STAGES)
        messages.success(request, f"Citations that anyone can screen again: {count:,}.")
    elif act == "withdraw":
        messages.success(request, f"Votes withdrawn: {members.withdraw_votes(member, person):,}.")
    else:
        members.remove_member(member, person, withdraw=request.POST.get("votes") == "withdraw")
        messages.success(request, f"{person} is no longer in the project.")
        if person == member:
            return redirect("home")
    return redirect("team", member.project_id)


@project_page()
def leave(request: HttpRequest, member: Membership) -> HttpResponse:
    if request.method == "POST":
        members.leave(member)
        messages.success(request, f"You have left {member.project}.")
        return redirect("home")
    return TemplateResponse(request, "team/leave.html")


urlpatterns = [
    path("projects/<int:project_id>/team/", team, name="team"),
    path("projects/<int:project_id>/team/<int:member_id>/", one_member, name="member"),
    *(
        path(
            f"projects/<int:project_id>/team/<int:member_id>/{act}/",
            act_on_member,
            {"act": act},
            name=f"member_{act}",
        )
        for act in ("unassign", "withdraw", "remove")
    ),
    path("projects/<int:project_id>/leave/", leave, name="leave"),
]
