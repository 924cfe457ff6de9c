from functools import partial

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect
from django.template.defaultfilters import pluralize
from django.template.response import TemplateResponse
from django.urls import path, reverse
from django.views.decorators.http import require_POST

from screening import access
from screening.actions.locking import locked
from screening.actions.ranking.terms import edit_term, import_terms, label_term, remove_term
from screening.errors import Refused
from screening.models.projects import Membership
from screening.models.terms import MAX_TERM_LENGTH, Level
from screening.queries.ranking.suggestions import suggested_terms
from screening.queries.ranking.terms import MAX_READ, counted_terms
from screening.views.base import go_back, project_page, refusal_shown_on
from screening.views.editing import EditForm, values_of

TERMS_A_PAGE = 100


class TermForm(forms.Form):
    text = forms.CharField(label="Word or phrase", max_length=MAX_TERM_LENGTH)
    level = forms.TypedChoiceField(choices=Level.choices, coerce=int, initial=Level.RELEVANT)


class EditTermForm(EditForm, TermForm):
    pass


@project_page()
def terms(request: HttpRequest, member: Membership) -> HttpResponse:
    form = TermForm(request.POST or None)
    if form.is_valid():
        with refusal_shown_on(form):
            term = label_term(member, **form.cleaned_data)
            messages.success(request, f"“{term}” is labelled {term.get_level_display().lower()}.")
            return redirect("terms", member.project_id)
    context = {
        "form": form,
        "page": Paginator(counted_terms(member), TERMS_A_PAGE).get_page(request.GET.get("page")),
        "suggestions": suggested_terms(member),
        "levels": Level.choices,
        "sees_others": access.sees_others(member),
        "max_read": MAX_READ,
    }
    return TemplateResponse(request, "terms/terms.html", context)


@project_page()
def edit(request: HttpRequest, member: Membership, term_id: int) -> HttpResponse:
    term = get_object_or_404(member.project.terms, pk=term_id)
    form = EditTermForm(request, values_of(member.project.terms.filter(pk=term_id), "text", "level"))
    if form.saved(locked(member.project), partial(edit_term, member, term)):
        page = list(member.project.terms.values_list("pk", flat=True)).index(term.pk) // TERMS_A_PAGE + 1
        return redirect(
            reverse("terms", args=[member.project_id], query={"page": page}, fragment=f"term-{term.pk}")
        )
    return TemplateResponse(request, "terms/edit.html", {"form": form})


@project_page()
@require_POST
def remove(request: HttpRequest, member: Membership, term_id: int) -> HttpResponseBase:
    term = get_object_or_404(member.project.terms, pk=term_id)
    remove_term(member, term)
    messages.success(request, f"“{term}” is removed.")
    return go_back(request, member.project_id)


@project_page()
@require_POST
def upload(request: HttpRequest, member: Membership) -> HttpResponse:
    if "file" not in request.FILES:
        raise Refused("Choose a file to import.")
    changed = import_terms(member, request.FILES["file"], partial(messages.warning, request))  # type: ignore[arg-type]
    added = f"Added or changed {changed:,} term{pluralize(changed)}."
    messages.success(request, added if changed else "The list has all of these terms already.")
    return redirect("terms", member.project_id)


urlpatterns = [
    path("projects/<int:project_id>/terms/", terms, name="terms"),
    path("projects/<int:project_id>/terms/import/", upload, name="import_terms"),
    path("projects/<int:project_id>/terms/<int:term_id>/", edit, name="edit_term"),
    path("projects/<int:project_id>/terms/<int:term_id>/remove/", remove, name="remove_term"),
]
