from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path

from screening.actions.members import add_member
from screening.errors import Refused
from screening.models.projects import Membership, Role
from screening.views.base import project_page


class AddMemberForm(forms.Form):
    email = forms.EmailField(label="Their e-mail address")
    role = forms.ChoiceField(choices=Role.choices)


@project_page(Role.LEAD)
def team(request: HttpRequest, member: Membership) -> HttpResponse:
    form = AddMemberForm(request.POST or None)
    if form.is_valid():
        try:
            messages.success(request, f"{add_member(member, **form.cleaned_data)} can now screen.")
            return redirect("team", member.project_id)
        except Refused as refusal:
            form.add_error("email", str(refusal))
    members = member.project.members.active().select_related("user").order_by("pk")
    return TemplateResponse(request, "team/team.html", {"form": form, "members": members})


urlpatterns = [path("projects/<int:project_id>/team/", team, name="team")]
