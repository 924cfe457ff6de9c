from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import path

from screening.actions.imports import start_import
from screening.errors import Refused
from screening.models.projects import Membership, Role
from screening.views.base import project_page


@project_page(Role.LEAD)
def imports(request: HttpRequest, member: Membership) -> HttpResponse:
    if request.method == "POST":
        if not (files := request.FILES.getlist("file")):
            raise Refused("Choose a file to import.")
        for file in files:
            start_import(member, file, file.name or "")
        return redirect("imports", member.project_id)
    return TemplateResponse(request, "imports/imports.html", {"imports": member.project.imports.all()})


urlpatterns = [path("projects/<int:project_id>/imports/", imports, name="imports")]
