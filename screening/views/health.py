from django.db import DatabaseError
from django.http import HttpRequest, HttpResponse
from django.urls import path

from screening.models.projects import Project


def health(request: HttpRequest) -> HttpResponse:
    try:
        Project.objects.exists()
    except DatabaseError:
        return HttpResponse("The database does not answer.", status=503, content_type="text/plain")
    return HttpResponse("ok", content_type="text/plain")


urlpatterns = [path("healthz", health, name="health")]
