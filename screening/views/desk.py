"""The screening page, and the rendered citations that its script asks for."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.template.response import TemplateResponse
from django.urls import path
from django.views.decorators.http import require_POST

from screening.actions.allocation import serve
from screening.models.projects import Membership
from screening.models.terms import Level
from screening.queries.progress import progress
from screening.queries.terms import learning_terms
from screening.views.base import project_page

HELD = 2  # the citation on screen, and the next


@project_page()
def screen(request: HttpRequest, member: Membership) -> HttpResponse:
    return TemplateResponse(request, "desk/desk.html", {"levels": Level.choices})


@project_page()
@require_POST
def queue(request: HttpRequest, member: Membership) -> HttpResponse:
    terms = learning_terms(member.project)
    citations = [
        {
            "id": citation.pk,
            "html": render_to_string("citations/record.html", {"citation": citation, "terms": terms}),
        }
        for citation in serve(member, HELD)
    ]
    done = progress(member)
    importing = not citations and any(upload.is_under_way for upload in member.project.imports.all())
    return JsonResponse(
        {
            "citations": citations,
            "importing": importing,
            "progress": {"citations": done.citations, "screened": done.screened, "mine": done.mine},
        }
    )


urlpatterns = [
    path("projects/<int:project_id>/screen/", screen, name="screen"),
    path("projects/<int:project_id>/screen/queue/", queue, name="screen_queue"),
]
