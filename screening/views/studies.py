"""The list of studies, and what its forms and those of templates/full_texts/study.html post to."""

from functools import partial
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.template.response import TemplateResponse
from django.urls import path
from django.views.decorators.http import require_POST

from screening import access
from screening.actions.full_text import studies as actions
from screening.actions.locking import locked
from screening.errors import Refused
from screening.models.full_texts import MAX_STUDY_NAME_LENGTH
from screening.models.projects import Membership, Role
from screening.queries.full_text.studies import StudyReports, by_citation, studies, study_of, with_reports
from screening.queries.full_text.suggested_links import suggested_links
from screening.views.base import go_back, project_page, valid
from screening.views.editing import EditForm

PAGE_SIZE = 50


class NameForm(EditForm, forms.Form):
    name = forms.CharField(max_length=MAX_STUDY_NAME_LENGTH, required=False)


class PairForm(forms.Form):
    first = forms.IntegerField(label="The first report")
    second = forms.IntegerField(label="The other report")


@project_page(Role.LEAD)
def study_list(request: HttpRequest, member: Membership) -> HttpResponse:
    found = studies(member)
    links = suggested_links(member.project, found)
    lists: dict[str, tuple[str, list[Any]]] = {
        "included": ("Included", [study for study in found if study.is_included]),
        "all": ("All", found),
        "suggested": ("Suggested links", [link for link in links if not link.dismissed]),
        "dismissed": ("Dismissed", [link for link in links if link.dismissed]),
    }
    if (show := request.GET.get("show", "")) not in lists:
        show = "included" if lists["included"][1] else "all"
    page = Paginator(lists[show][1], PAGE_SIZE).get_page(request.GET.get("page"))
    with_reports([each for each in page if isinstance(each, StudyReports)])
    context = {
        "show": show,
        "lists": [(name, wording, len(items)) for name, (wording, items) in lists.items()],
        "page": page,
        "studies": found,
        "study_of": by_citation(found),
    }
    return TemplateResponse(request, "studies/studies.html", context)


@project_page(Role.LEAD)
@require_POST
def judge(request: HttpRequest, member: Membership) -> HttpResponseBase:
    pair, verdict = valid(PairForm(request.POST)), request.POST.get("verdict")
    if verdict in ("different", "reopen"):
        actions.judge_suggestion(member, **pair, dismissed=verdict == "different")
    elif pair["first"] == pair["second"]:
        raise Refused("Choose two different studies to link.")
    else:
        actions.link(member, list(pair.values()))
        messages.success(request, f"Linked as one study, “{_name(member, pair['first'])['name']}”.")
    return go_back(request, member.project_id)


@project_page(Role.LEAD)
@require_POST
def change(request: HttpRequest, member: Membership, full_text_id: int) -> HttpResponseBase:
    pk = access.full_text(member, full_text_id).pk
    if "unlink" in request.POST:
        actions.unlink(member, pk)
        messages.success(request, f"That report is a separate study again, “{_name(member, pk)['name']}”.")
    else:
        form = NameForm(request, partial(_name, member, pk))
        form.save_or_refuse(locked(member.project), partial(actions.rename, member, pk))
        messages.success(request, f"The study is called “{_name(member, pk)['name']}”.")
    return go_back(request, member.project_id)


def _name(lead: Membership, citation_id: int) -> dict[str, str]:
    if not (study := study_of(lead, citation_id)):
        raise Http404("No such full text.")
    return {"name": study.name}


urlpatterns = [
    path("projects/<int:project_id>/studies/", study_list, name="studies"),
    path("projects/<int:project_id>/studies/links/", judge, name="judge_link"),
    path("projects/<int:project_id>/full-texts/<int:full_text_id>/study/", change, name="change_study"),
]
