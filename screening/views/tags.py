from functools import partial

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import path
from django.views.decorators.http import require_POST

from screening.actions.citations.tags import delete_tag, make_tag, merge_tags, rename_tag
from screening.actions.locking import locked
from screening.models.notes import MAX_TAG_LENGTH
from screening.models.projects import Membership
from screening.queries.citations.notes import tag_counts, visible_tags
from screening.views.base import project_page, refusal_shown_on, valid
from screening.views.editing import EditForm, values_of

PAGE_SIZE = 50


class TagForm(forms.Form):
    name = forms.CharField(label="Tag", max_length=MAX_TAG_LENGTH)
    private = forms.BooleanField(label="Private", required=False)


class RenameForm(EditForm, forms.Form):
    name = TagForm.base_fields["name"]


class MergeForm(forms.Form):
    into = forms.IntegerField(label="The tag that stays")


@project_page()
def tags(request: HttpRequest, member: Membership) -> HttpResponse:
    form = TagForm(request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form):
            make_tag(member, **form.cleaned_data)
            return redirect("tags", member.project_id)
    counts, visible = tag_counts(member), list(visible_tags(member))
    page = Paginator([(tag, counts.get(tag.pk, 0)) for tag in visible], PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    return TemplateResponse(request, "tags/tags.html", {"form": form, "page": page, "tags": visible})


@project_page()
@require_POST
def change(request: HttpRequest, member: Membership, tag_id: int) -> HttpResponseBase:
    tag = get_object_or_404(visible_tags(member), pk=tag_id)
    if "delete" in request.POST:
        delete_tag(member, tag)
        messages.success(request, f"Deleted “{tag}”.")
    elif "into" in request.POST:
        into = get_object_or_404(visible_tags(member), pk=valid(MergeForm(request.POST))["into"])
        merge_tags(member, tag, into)
        messages.success(request, f"Merged “{tag}” into “{into}”.")
    else:
        form = RenameForm(request, values_of(visible_tags(member).filter(pk=tag_id), "name"))
        form.save_or_refuse(locked(member.project), partial(rename_tag, member, tag))
    return redirect("tags", member.project_id)


urlpatterns = [
    path("projects/<int:project_id>/tags/", tags, name="tags"),
    path("projects/<int:project_id>/tags/<int:tag_id>/", change, name="change_tag"),
]
