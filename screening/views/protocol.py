from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path

from screening.actions.projects import change_settings
from screening.models.projects import Membership, Project, Role
from screening.views.base import project_page


class ProtocolForm(forms.ModelForm):
    class Meta:
        model = Project
        fields = ["name", "description", "inclusion_criteria", "exclusion_criteria", "reviewers_per_citation"]
        widgets = dict.fromkeys(fields[1:4], forms.Textarea({"rows": 4}))


@project_page(Role.LEAD)
def protocol(request: HttpRequest, member: Membership) -> HttpResponse:
    form = ProtocolForm(request.POST or None, initial=forms.model_to_dict(member.project))
    if form.is_valid():
        change_settings(member, **form.cleaned_data)
        messages.success(request, "Saved.")
        return redirect("protocol", member.project_id)
    return TemplateResponse(request, "projects/protocol.html", {"form": form})


urlpatterns = [path("projects/<int:project_id>/protocol/", protocol, name="protocol")]
