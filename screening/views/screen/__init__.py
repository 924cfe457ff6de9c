"""Each stage's screening page, and the routes that its script alone uses. They are not public API."""

from django.urls import URLPattern, path
from django.views.generic import TemplateView

from screening.stages import ABSTRACTS, FULL_TEXTS, Stage
from screening.views.screen.changes import Save
from screening.views.screen.page import screen
from screening.views.screen.pdf_terms import PdfTerms
from screening.views.screen.reserve import History, Queue

worker = TemplateView.as_view(template_name="screen/worker.js", content_type="text/javascript")


def routes(stage: Stage, address: str, name: str) -> list[URLPattern]:
    return [
        path(address, screen, {"stage": stage}, name=name),
        path(f"{address}queue/", Queue.as_view(stage=stage), name=f"{name}_queue"),
        path(f"{address}history/", History.as_view(stage=stage), name=f"{name}_history"),
        path(f"{address}save/", Save.as_view(stage=stage), name=f"{name}_save"),
    ]


urlpatterns = [
    *routes(ABSTRACTS, "projects/<int:project_id>/screen/", "screen"),
    *routes(FULL_TEXTS, "projects/<int:project_id>/full-texts/screen/", "screen_full_texts"),
    path(
        "projects/<int:project_id>/full-texts/screen/terms/",
        PdfTerms.as_view(),
        name="screen_full_texts_terms",
    ),
    # Not a static file, because a service worker can serve only pages below its own address.
    path("screen-worker.js", worker, name="screen_worker"),
]
