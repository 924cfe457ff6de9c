"""The citations list, and what can be done to many citations from it."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import messages
from django.core.paginator import Paginator
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.shortcuts import redirect
from django.template.defaultfilters import pluralize
from django.template.response import TemplateResponse
from django.urls import path, reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from screening import access
from screening.actions.citations import bulk_changes
from screening.actions.citations.search import catch_up
from screening.errors import Refused
from screening.models.bulk import BulkChange, BulkKind
from screening.models.decisions import LABEL_CHOICES
from screening.models.projects import Membership
from screening.queries.citations import citation_filter
from screening.queries.citations.listing import Listing, sorts_for
from screening.queries.citations.notes import visible_tags
from screening.queries.citations.search import indexed_count
from screening.queries.citations.sources import source_names
from screening.queries.full_text.work import worked_on
from screening.rules.consensus import Label
from screening.rules.search.parsing import parse
from screening.stages import ABSTRACTS, FULL_TEXTS, Stage
from screening.views.base import go_back, project_page, valid
from screening.views.stages import PAGES, of_full_texts, stage_context

PAGE_SIZE = 50
UNDO_OFFERED_FOR = timedelta(hours=1)


class FilterForm(forms.Form):
    """Only draws the controls. `citation_filter` checks what they send."""

    def __init__(self, member: Membership, parameters: QueryDict) -> None:
        super().__init__(initial=parameters.dict())
        project, sees_others = member.project, access.sees_others(member)
        people = project.members.select_related("user").order_by("pk") if sees_others else []
        sources = sorted(set(source_names(member).values()))
        reasons = project.reasons.all()
        if not sees_others:  # one that is not in the protocol may be a colleague's words, from a file
            own = member.decisions.votes().exclude(reason=None).values("reason")
            reasons = reasons.filter(Q(retired=False) | Q(pk__in=own))
        lists: dict[str, tuple[str, Any]] = {
            "status": ("Status", citation_filter.STATUS_CHOICES if sees_others else []),
            "mine": ("My decision", citation_filter.MINE_CHOICES),
            "reviewer": ("Decided by", [(person.pk, str(person)) for person in people]),
            "vote": ("Decided as", LABEL_CHOICES if sees_others else []),
            "reason": ("Exclusion reason", list(reasons.values_list("pk", "text"))),
            "queue": (
                "In the queue of",
                [(each.pk, str(each)) for each in people if member.is_lead and not each.left_at],
            ),
            "decided": ("How decided", citation_filter.DECIDED_CHOICES if member.is_lead else []),
            "tag": ("Tag", [(tag.pk, tag.wording) for tag in visible_tags(member)]),
            "source": ("Source", [(source, source) for source in sources]),
            "abstract": ("Abstract", citation_filter.ABSTRACT_CHOICES),
        }
        for name, (label, choices) in lists.items():
            if choices:
                self.fields[name] = forms.ChoiceField(
                    label=label, choices=[("", "All"), *choices], required=False
                )
        for name, label in [("year_from", "From year"), ("year_to", "To year")]:
            self.fields[name] = forms.IntegerField(label=label, min_value=0, max_value=9999, required=False)


class BulkForm(forms.Form):
    action = forms.ChoiceField(choices=BulkKind.choices)
    expected = forms.IntegerField(required=False)
    tag = forms.CharField(required=False)
    private = forms.BooleanField(required=False)
    assignee = forms.IntegerField(required=False)
    due = forms.DateField(required=False)
    label = forms.ChoiceField(choices=LABEL_CHOICES, required=False)
    reason = forms.IntegerField(required=False)


@project_page()
def citations(request: HttpRequest, member: Membership) -> HttpResponse:
    project = member.project
    if (tidy := without_blanks(request.GET)) != request.GET:
        return redirect(f"{request.path}?{tidy.urlencode()}")
    change, with_work = last_change(ABSTRACTS, member), worked_on(member).values("pk")
    filters = FilterForm(member, request.GET)
    context: dict[str, Any] = stage_context(ABSTRACTS) | {
        "filters": filters,
        "filters_set": len(request.GET.keys() & filters.fields.keys()),
        "sorts": sorts_for(member),
        "indexed": indexed_count(project) if catch_up(project) else None,
        "last_change": change,
        "tags": visible_tags(member),
        "reasons": project.reasons.filter(retired=False),
        "colleagues": project.members.able().select_related("user").order_by("pk"),
    }
    if change and change.label == Label.RELEVANT:
        votes = member.decisions.votes().filter(citation__in=with_work).values_list("pk", flat=True)
        context["undo_reverses"] = len(set(votes).intersection(bulk_changes.votes_of(member, change)))
    try:
        listing = Listing(member, request.GET, partial=True)
    except Refused as refusal:
        return TemplateResponse(request, "citations/list.html", context | {"problem": refusal}, status=400)
    context["page"] = Paginator(listing, PAGE_SIZE).get_page(request.GET.get("page"))  # type: ignore[arg-type]
    context["worked_on"] = set(listing.among(with_work.values_list("pk", flat=True)))
    context["hints"] = parse(request.GET["q"]).hints if "q" in request.GET else []
    return TemplateResponse(request, "citations/list.html", context)


def last_change(stage: Stage, member: Membership) -> BulkChange | None:
    """The one whose undo the stage's list offers."""
    recent = BulkChange.objects.filter(
        member=member,
        of_full_texts=stage is FULL_TEXTS,
        changed__gt=0,
        created_at__gt=timezone.now() - UNDO_OFFERED_FOR,
    )
    return recent.defer("arrays").select_related("tag", "assignee__user").order_by("pk").last()


def without_blanks(parameters: QueryDict) -> QueryDict:
    """A form sends every control, and a URL that people share should hold only those that are set."""
    tidy = QueryDict(mutable=True)
    for name, values in parameters.lists():
        if kept := [value for value in values if value.strip()]:
            tidy.setlist(name, kept)
    return tidy


@project_page()
@require_POST
def bulk(request: HttpRequest, member: Membership, stage: Stage = ABSTRACTS) -> HttpResponseBase:
    """The list's own parameters come in the URL, and the ticked rows in the body."""
    everything = "everything" in request.POST
    filters = request.GET.copy() if everything else QueryDict(mutable=True)
    if not everything:
        if "id" not in request.POST:
            raise Refused(f"Tick some {stage.noun}s first.")
        filters.setlist("id", request.POST.getlist("id"))
        if "queue" in request.GET:  # whom an assignment is to relieve
            filters["queue"] = request.GET["queue"]
    if stage is ABSTRACTS and request.POST.get("action") == "export":
        for name in ("page", "sort"):
            filters.pop(name, None)
        return redirect(f"{reverse('export', args=[member.project_id])}?{filters.urlencode()}")
    wanted = valid(BulkForm(request.POST))
    if stage is FULL_TEXTS and wanted["action"] == BulkKind.DECIDE:
        raise Refused("Full texts are decided one at a time.")
    if not everything:
        del wanted["expected"]
    if wanted["label"] != "irrelevant":
        del wanted["reason"]
    change = bulk_changes.apply(member, filters, stage=stage, **wanted)
    if not change.changed:
        why = f"they are settled, or {change.assignee} has voted on them or has them already"
        messages.warning(
            request, f"Nothing was changed: {why if change.assignee else 'they are like that already'}."
        )
    return redirect(f"{reverse(PAGES[stage].listing, args=[member.project_id])}?{request.GET.urlencode()}")


@project_page()
@require_POST
def undo(request: HttpRequest, member: Membership, change_id: int) -> HttpResponseBase:
    if not (change := BulkChange.objects.filter(member=member, pk=change_id).first()):
        raise Refused("That change has been undone already.")
    count = bulk_changes.undo(member, change)
    left = (
        f" {change.changed - count:,} had changed again since, and stayed." if count < change.changed else ""
    )
    noun = (FULL_TEXTS if change.of_full_texts else ABSTRACTS).noun
    messages.success(request, f"Undone for {count:,} {noun}{pluralize(count)}.{left}")
    return go_back(request, member.project_id)


urlpatterns = [
    path("projects/<int:project_id>/citations/", citations, name="citations"),
    path("projects/<int:project_id>/citations/bulk/", bulk, name="bulk_change"),
    path("projects/<int:project_id>/full-texts/bulk/", of_full_texts(bulk), name="change_full_texts"),
    path("projects/<int:project_id>/citations/bulk/<int:change_id>/undo/", undo, name="undo_bulk_change"),
]
