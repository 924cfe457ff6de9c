from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponseBase
from django.template.response import TemplateResponse
from django.urls import path

from screening.actions.deciding.assignments import reassign_maybes
from screening.errors import Refused
from screening.models.projects import Membership, Role
from screening.queries.deciding.maybes import described, maybes_for_leads, waiting_maybes
from screening.stages import ABSTRACTS
from screening.views.base import go_back, project_page

PER_PAGE = 50


@project_page(Role.LEAD)
def maybes(request: HttpRequest, member: Membership) -> HttpResponseBase:
    team = member.project.members.able().select_related("user").order_by("-expertise", "pk")
    if request.method == "POST":
        receiver = next((person for person in team if str(person.pk) == request.POST.get("member")), None)
        chosen = {int(pk) for pk in request.POST.getlist("vote") if pk.isdecimal() and len(pk) < 19}
        if not (receiver and chosen):
            raise Refused("Select some maybes, and choose who gets them.")
        moved = reassign_maybes(ABSTRACTS, member, receiver, sorted(chosen))
        if moved:
            messages.success(request, f"Maybes given to {receiver}: {len(moved)}.")
        if stayed := len(chosen) - len(moved):
            why = f"{receiver} has voted on them or has them already, or they have been answered."
            messages.warning(request, f"Not moved: {stayed}. {why}")
        return go_back(request, member.project_id)
    page = Paginator(waiting_maybes(ABSTRACTS, member), PER_PAGE).get_page(request.GET.get("page"))
    context = {
        "page": page,
        "maybes": described(ABSTRACTS, page),
        "team": team,
        "unrouted": maybes_for_leads(ABSTRACTS, member).count(),
    }
    return TemplateResponse(request, "team/maybes.html", context)


urlpatterns = [path("projects/<int:project_id>/maybes/", maybes, name="maybes")]
