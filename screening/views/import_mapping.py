"""Where an import stops to ask which column is which, and what earlier work to take."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import path

from screening.actions.archives.stand_ins import UNNAMED
from screening.actions.importing.imports import map_columns
from screening.formats import ENCODINGS, FIELDS, WorkColumn
from screening.formats.encoding import UTF_8
from screening.formats.work.earlier_work import BY_MACHINE
from screening.formats.work.own_columns import FULL_TEXT, RULING
from screening.models.decisions import LABEL_CHOICES
from screening.models.imports import Import, ImportState
from screening.models.projects import Membership, Role
from screening.rules.consensus import Status
from screening.rules.full_text_words import LABEL_WORDS
from screening.views.base import project_page

FIELD_NAMES = {"source_id": "Its own id", "doi": "DOI", "pmid": "PMID"}
KINDS = [
    ("", "Leave out"),
    ("decision", "Decisions"),
    ("ruling", "Final decisions"),
    ("consensus", "Consensus"),
    ("notes", "Notes"),
    ("tags", "Tags"),
    ("reasons", "Exclusion reasons"),
    ("full_text_decision", "Full texts: decisions"),
    ("full_text_ruling", "Full texts: rulings"),
    ("full_text_consensus", "Full texts: consensus"),
    ("full_text_reasons", "Full texts: reasons"),
    ("full_text_state", "Full texts: states"),
    ("full_text_study", "Full texts: studies"),
]


class MappingForm(forms.Form):
    def __init__(self, data: Any, lead: Membership, import_: Import) -> None:
        super().__init__(data)
        self.proposals: list[dict[str, Any]] = import_.preview["work"] or []
        self.field_names = FIELDS if import_.preview["columns"] else ()
        columns = [("", "None"), *((name, name[:80]) for name in import_.preview["columns"])]
        for name in self.field_names:
            self._add(name, FIELD_NAMES.get(name, name.capitalize()), columns, import_.mapping.get(name, ""))
        members = [
            member.user for member in lead.project.members.active().select_related("user").order_by("pk")
        ]
        known = {text.casefold(): user.email for user in members for text in (user.name, user.email)}
        self.needs_titles = bool(import_.preview.get("rows") or import_.mapping.get("title"))
        for number, proposal in enumerate(self.proposals):
            person = proposal["person"]
            people = [("", "Not named"), *((user.email, str(user)) for user in members)]
            if person.casefold() not in {user.email for user in members}:
                people.append((person or UNNAMED, f"{person or UNNAMED} (not a member)"))
            if not person and proposal["kind"] not in ("", "reasons", "full_text_reasons"):
                person = lead.user.email
            labels = [("", "No decision"), *LABEL_CHOICES]
            if proposal["kind"].startswith(FULL_TEXT):
                labels = [(label, LABEL_WORDS.get(label, text).capitalize()) for label, text in labels]
            if BY_MACHINE in proposal["seen"]:
                labels.append((BY_MACHINE, Status.MACHINE_EXCLUDED.wording))
            self._add(f"kind{number}", "Take as", KINDS, proposal["kind"])
            self._add(f"person{number}", "Made by", people, known.get(person.casefold(), person))
            for position, (value, count) in enumerate(proposal["seen"].items()):
                label = f"“{value[:40]}” ({count:,})"
                self._add(f"value{number}-{position}", label, labels, proposal["values"].get(value, ""))

    def clean(self) -> None:
        # PubMed can supply the rest of a table of PMIDs.
        if self.field_names and self.needs_titles and not any(map(self.cleaned_data.get, ("title", "pmid"))):
            self.add_error("title", "Choose the column that holds the titles.")

    def columns(self) -> list[forms.BoundField]:
        return [self[name] for name in self.field_names]

    def work(self) -> Iterator[dict[str, Any]]:
        for number, proposal in enumerate(self.proposals):
            yield proposal | {
                "is_likely": bool(proposal["kind"]),
                "names_its_maker": proposal["name"] in (RULING, FULL_TEXT + RULING),
                "kind": self[f"kind{number}"],
                "person": self[f"person{number}"],
                "labels": [self[f"value{number}-{position}"] for position in range(len(proposal["seen"]))],
            }

    def chosen_mapping(self) -> dict[str, str]:
        return {name: self.cleaned_data[name] for name in self.field_names}

    def chosen_work(self) -> list[WorkColumn]:
        return [
            WorkColumn(
                column["name"],
                column["kind"].data or "",
                column["person"].data or "",
                column["values"]
                | {v: label.data or "" for v, label in zip(column["seen"], column["labels"], strict=True)},
            )
            for column in self.work()
        ]

    def _add(self, name: str, label: str, choices: list[tuple[str, str]], initial: str) -> None:
        self.fields[name] = forms.ChoiceField(label=label, choices=choices, initial=initial, required=False)


@project_page(Role.LEAD)
def mapping(request: HttpRequest, member: Membership, import_id: int) -> HttpResponse:
    import_ = get_object_or_404(member.project.imports, pk=import_id)
    if import_.state != ImportState.NEEDS_MAPPING or import_.is_under_way:
        return redirect("import", member.project_id, import_.pk)
    form = MappingForm(request.POST if request.method == "POST" else None, member, import_)
    if form.is_valid():
        work = [] if "without_work" in request.POST else form.chosen_work()
        map_columns(member, import_, form.chosen_mapping(), work)
        return redirect("imports", member.project_id)
    columns = list(form.work())
    context = {
        "import": import_,
        "form": form,
        "encodings": ENCODINGS,
        "other_encoding": "" if import_.encoding == UTF_8 else ENCODINGS.get(import_.encoding),
        "likely": [column for column in columns if column["is_likely"]],
        "others": [column for column in columns if not column["is_likely"]],
    }
    return TemplateResponse(request, "imports/mapping.html", context)


urlpatterns = [
    path("projects/<int:project_id>/imports/<int:import_id>/columns/", mapping, name="import_mapping")
]
