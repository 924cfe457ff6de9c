"""What the forms in templates/full_texts/files.html post to."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponseBase
from django.urls import path
from django.views.decorators.http import require_POST

from screening import access
from screening.actions.full_text import files
from screening.errors import Refused
from screening.models.full_texts import FullTextFile
from screening.models.projects import Membership
from screening.queries.full_text.files import file_of
from screening.views.base import go_back, project_page


@project_page()
@require_POST
def add(request: HttpRequest, member: Membership, full_text_id: int) -> HttpResponseBase:
    citation = access.full_text(member, full_text_id).citation
    if not (uploads := request.FILES.getlist("file")):
        raise Refused("Choose a PDF to add.")
    upload, supplement = uploads[0], "supplement" in request.POST
    file = files.attach(
        member.project, member.user, citation, upload, upload.name or "", supplement=supplement
    )
    if not file.is_readable:
        raise Refused(f"“{file}” cannot be read. {file.problem_text}")
    messages.success(request, _outcome(file))
    return go_back(request, member.project_id)


@project_page()
@require_POST
def change(request: HttpRequest, member: Membership, full_text_id: int, file_id: int) -> HttpResponseBase:
    full_text = access.full_text(member, full_text_id)
    file = file_of(full_text, file_id)
    match request.POST.get("action"):
        case "article":
            files.choose(member, full_text.citation, file)
            done = _outcome(file)
        case "supplement":
            files.choose(member, full_text.citation, file, supplement=True)
            done = _outcome(file)
        case "remove":
            files.detach(member.project, member.user, file)
            done = f"Removed “{file}”. You can put it back from Removed files."
        case "put_back":
            files.put_back(member, file)
            done = f"Put “{file}” back."
        case "erase":
            files.erase(member, file)
            done = f"Erased “{file}”."
        case _:
            raise Refused("Choose what to do with the file.")
    messages.success(request, done)
    return go_back(request, member.project_id)


def _outcome(file: FullTextFile) -> str:
    if file.is_supplement:
        return f"“{file}” is now a supplement."
    if file.awaits_inspection:
        return f"Added “{file}”. It becomes the article if it is not damaged or locked."
    return f"“{file}” is now the article."


_FILES = "projects/<int:project_id>/full-texts/<int:full_text_id>/files"
urlpatterns = [
    path(f"{_FILES}/", add, name="add_full_text_file"),
    path(f"{_FILES}/<int:file_id>/", change, name="change_full_text_file"),
]
