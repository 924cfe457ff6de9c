from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import path

from screening.models.projects import Membership, Role
from screening.queries.hindsight.chart import chart
from screening.queries.hindsight.losses import hindsight
from screening.views.base import project_page

PAGE_SIZE = 50
_ROWS = {
    "screened_later": "Screened after that",
    "relevant": "Of these, relevant",
    "studies": "Included studies lost",
    "reports": "Included reports lost",
    "key_papers": "Key papers",
    "uncertain": "Undecided, or included but hand-picked",
}


@project_page(Role.LEAD)
def in_hindsight(request: HttpRequest, member: Membership) -> HttpResponse:
    seen = hindsight(member)
    table = {
        heading: [getattr(loss, name) if loss.stop_after else None for loss in seen.losses]
        for name, heading in _ROWS.items()
    }
    page = Paginator(seen.papers, PAGE_SIZE).get_page(request.GET.get("page"))
    context = {
        "seen": seen,
        "table": table,
        "history": seen.sequence.history,
        "chart": chart(seen),
        "page": page,
    }
    return TemplateResponse(request, "hindsight/hindsight.html", context)


urlpatterns = [path("projects/<int:project_id>/stopping/hindsight/", in_hindsight, name="hindsight")]
