from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path
from django.views.decorators.http import require_POST

from screening.actions.importing.demo import create_demo
from screening.models.accounts import User
from screening.queries.team.next_action import next_action
from screening.queries.team.pipeline import Pipeline
from screening.views.base import SignedInRequest


def home(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect("account_login" if User.objects.exists() else "account_signup")
    memberships = request.user.memberships.active().select_related("project", "user").order_by("-pk")
    projects = [(pipeline, next_action(pipeline)) for pipeline in map(Pipeline, memberships)]
    return TemplateResponse(request, "home.html", {"projects": projects})


@login_required
@require_POST
def demo(request: SignedInRequest) -> HttpResponse:
    return redirect("screen", create_demo(request.user).project_id)


urlpatterns = [path("", home, name="home"), path("projects/demo/", demo, name="demo")]
