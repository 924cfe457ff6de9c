from decimal import Decimal

from django import forms
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path
from django.views.decorators.http import require_POST

from learning.stopping.remaining import CHANCE_TO_STOP, MEASURED, MIN_SERVED, MIN_SHARE_SERVED
from screening.actions.finishing.stopping import set_recall_target
from screening.actions.locking import locked
from screening.actions.ranking.predictions import refresh_now
from screening.models.projects import Membership, Role
from screening.models.stopping import MIN_RECALL_TARGET
from screening.queries.finishing.expectations import MORE_DECISIONS, expectations, prices, refresh_state
from screening.queries.finishing.stopping import advice, recall_target
from screening.queries.finishing.stopping_charts import charts
from screening.views.base import go_back, project_page
from screening.views.editing import EditForm


class TargetForm(EditForm, forms.Form):
    recall_target = forms.DecimalField(
        label="Recall target (%)",
        min_value=round(100 * MIN_RECALL_TARGET),
        max_value=100,
        decimal_places=1,
    )


@project_page(Role.LEAD)
def stopping(request: HttpRequest, member: Membership) -> HttpResponse:
    def save(recall_target: Decimal) -> None:
        set_recall_target(member, float(recall_target / 100))

    form = TargetForm(request, lambda: {"recall_target": f"{100 * recall_target(member.project):g}"})
    if form.saved(locked(member.project), save):
        return redirect("stopping", member.project_id)
    advised = advice(member)
    expected = expectations(member.project, advised)
    context = {
        "form": form,
        "advice": advised,
        "history": advised.sequence.history,
        "expected": expected,
        "prices": prices(advised, expected),
        "charts": charts(advised, expected),
        "refresh": refresh_state(member.project),
        "record": MEASURED,
        "chance_to_stop": CHANCE_TO_STOP,
        "min_share": MIN_SHARE_SERVED,
        "min_served": MIN_SERVED,
        "more_decisions": MORE_DECISIONS,
    }
    return TemplateResponse(request, "stopping/stopping.html", context)


@project_page(Role.LEAD)
@require_POST
def refresh(request: HttpRequest, member: Membership) -> HttpResponseBase:
    refresh_now(member)
    return go_back(request, member.project_id)


urlpatterns = [
    path("projects/<int:project_id>/stopping/", stopping, name="stopping"),
    path("projects/<int:project_id>/stopping/refresh/", refresh, name="refresh_predictions"),
]
