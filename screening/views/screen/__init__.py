"""The screening page, and the routes that its script alone uses. They are no part of the public API."""

from django.urls import path
from django.views.generic import TemplateView

from screening.views.screen.changes import Save
from screening.views.screen.page import screen
from screening.views.screen.reserve import History, Queue

worker = TemplateView.as_view(template_name="screen/worker.js", content_type="text/javascript")

urlpatterns = [
    path("projects/<int:project_id>/screen/", screen, name="screen"),
    path("projects/<int:project_id>/screen/queue/", Queue.as_view(), name="screen_queue"),
    path("projects/<int:project_id>/screen/history/", History.as_view(), name="screen_history"),
    path("projects/<int:project_id>/screen/save/", Save.as_view(), name="screen_save"),
    # Not a static file, because a service worker can serve only pages below its own address.
    path("screen-worker.js", worker, name="screen_worker"),
]
