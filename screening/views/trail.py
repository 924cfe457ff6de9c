from collections.abc import Sequence
from typing import Any, cast

from django import forms
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import path
from django.utils.http import urlencode

from screening.ids import MAX_ID
from screening.models.projects import Membership, Role
from screening.queries.team.trail import Line, Part, Trail
from screening.views.base import project_page

PER_PAGE = 50


class TrailForm(forms.Form):
    part = forms.ChoiceField(label="Show", choices=[("", "Everything"), *Part.choices], required=False)
    member = forms.TypedChoiceField(label="Person", coerce=int, required=False)
    citation = forms.IntegerField(min_value=1, max_value=MAX_ID, required=False, widget=forms.HiddenInput)

    def __init__(self, lead: Membership, *args: Any) -> None:
        super().__init__(*args)
        people = [(each.pk, str(each)) for each in lead.project.members.select_related("user").order_by("pk")]
        self.fields["member"].choices = [("", "Everyone"), *people]  # type: ignore[attr-defined]


@project_page(Role.LEAD)
def trail(request: HttpRequest, member: Membership) -> HttpResponse:
    form = TrailForm(member, request.GET)
    form.is_valid()
    chosen = {name: value for name, value in form.cleaned_data.items() if value}
    page = Paginator(cast(Sequence[Line], Trail(member, **chosen)), PER_PAGE).get_page(
        request.GET.get("page")
    )
    context = {"form": form, "page": page, "filters": urlencode(chosen)}
    return TemplateResponse(request, "team/trail.html", context)


urlpatterns = [path("projects/<int:project_id>/trail/", trail, name="trail")]
