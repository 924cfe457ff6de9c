"""The page on which a lead tries a language model, and says what it may do."""

from functools import partial

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path
from django.views.decorators.http import require_POST

from screening.actions.assistant import control, voting
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.assistant import Assistant
from screening.models.projects import Membership, Role
from screening.queries.assistant.overview import Overview
from screening.views.base import project_page, refusal_shown_on
from screening.views.editing import EditForm, values_of

LISTED = 50

SettingFields = type("SettingFields", (forms.Form,), forms.fields_for_model(Assistant, control.SETTINGS))


class SettingsForm(EditForm, SettingFields):  # type: ignore[valid-type,misc]
    pass


class ConsentForm(SettingFields):  # type: ignore[valid-type,misc]
    votes = points_to_passages = None
    shown = forms.CharField(widget=forms.HiddenInput)


@project_page(Role.LEAD)
def assistant(request: HttpRequest, lead: Membership) -> HttpResponse:
    overview = Overview(lead)
    if "shown" in request.POST or not overview.is_current:
        return _consent(request, lead, overview)
    stored = values_of(Assistant.objects.filter(project=lead.project), *control.SETTINGS)
    form = SettingsForm(request, stored)
    if form.saved(locked(lead.project), partial(control.configure, lead)):
        messages.success(request, "Saved.")
        return redirect("assistant", lead.project_id)
    context = {"form": form, "model": overview, "disputed": overview.disputed[:LISTED]}
    return TemplateResponse(request, "assistant/on.html", context)


def _consent(request: HttpRequest, lead: Membership, overview: Overview) -> HttpResponse:
    shown = f"{overview.host} {overview.setup.digest}"
    initial = forms.model_to_dict(overview.assistant) | {"shown": shown}
    initial["reads_all"] = overview.assistant.reads_all or not overview.stored
    form = ConsentForm(request.POST.copy() if "shown" in request.POST else None, initial=initial)
    if form.is_valid():
        form.data["shown"] = shown
        with refusal_shown_on(form):
            if form.cleaned_data.pop("shown") != shown:
                raise Refused("The server, the model or the criteria have just changed. Check them again.")
            # A page that was left open must not put back the settings that it showed.
            fields = {} if overview.is_current else form.cleaned_data
            (control.start_trial if "trial" in request.POST else control.turn_on)(lead, **fields)
            return redirect("assistant", lead.project_id)
    return TemplateResponse(request, "assistant/off.html", {"form": form, "model": overview})


@project_page(Role.LEAD)
@require_POST
def change(request: HttpRequest, lead: Membership) -> HttpResponse:
    match request.POST.get("act"):
        case "pause" | "resume" as act:
            control.pause(lead, paused=act == "pause")
        case "trial":
            # This button shows neither the server nor the criteria, so it is no consent to a change.
            if not Overview(lead).is_current:
                raise Refused("Something has changed since you opened that page. Check it again first.")
            control.start_trial(lead)
        case "withdraw":
            voting.withdraw_votes(lead)
            messages.success(
                request, "Its votes are withdrawn. Those citations now wait for a second person."
            )
        case "off":
            control.turn_off(lead)
    return redirect("assistant", lead.project_id)


urlpatterns = [
    path("projects/<int:project_id>/language-model/", assistant, name="assistant"),
    path("projects/<int:project_id>/language-model/change/", change, name="change_assistant"),
]
