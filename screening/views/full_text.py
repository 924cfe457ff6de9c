"""The page of one full text."""

from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import path

from screening import access
from screening.models.projects import Membership
from screening.views.base import project_page


@project_page()
def full_text(request: HttpRequest, member: Membership, full_text_id: int) -> HttpResponse:
    shown = access.full_text(member, full_text_id)
    context = {"full_text": shown, "citation": shown.citation, "terms": []}
    return TemplateResponse(request, "full_texts/full_text.html", context)


urlpatterns = [path("projects/<int:project_id>/full-texts/<int:full_text_id>/", full_text, name="full_text")]
