"""The manual is the same in every install, so anyone may read it."""

from django.http import FileResponse, Http404, HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.urls import path

from screening import manual


def contents(request: HttpRequest) -> HttpResponse:
    return TemplateResponse(request, "help/contents.html", {"contents": manual.contents()})


def page(request: HttpRequest, topic: str) -> HttpResponse:
    if topic not in manual.titles():
        raise Http404("The manual has no such page.")
    context = {"contents": manual.contents(), "page": manual.page(topic)}
    return TemplateResponse(request, "help/page.html", context)


def picture(request: HttpRequest, picture: str) -> FileResponse:
    for file in (manual.FOLDER / "images").glob("*.png"):
        if file.stem == picture:
            return FileResponse(file.open("rb"))
    raise Http404("The manual has no such picture.")


urlpatterns = [
    path("help/", contents, name="help"),
    path("help/<slug:topic>/", page, name="help_page"),
    path("help/images/<slug:picture>.png", picture, name="help_picture"),
]
