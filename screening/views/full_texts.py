"""The list of full texts."""

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import path

from screening.models.full_texts import sought
from screening.models.projects import Membership
from screening.views.base import project_page

PAGE_SIZE = 50


@project_page()
def full_texts(request: HttpRequest, member: Membership) -> HttpResponse:
    found = member.project.full_texts.filter(sought()).select_related("citation").order_by("pk")
    page = Paginator(found, PAGE_SIZE).get_page(request.GET.get("page"))
    return TemplateResponse(request, "full_texts/list.html", {"page": page})


urlpatterns = [path("projects/<int:project_id>/full-texts/", full_texts, name="full_texts")]
