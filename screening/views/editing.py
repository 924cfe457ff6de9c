"""Forms that change something stored, which a colleague or another tab may have changed meanwhile."""

from collections.abc import Callable, Mapping
from contextlib import AbstractContextManager
from typing import Any

from django import forms
from django.db.models import QuerySet
from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.template.loader import render_to_string

from screening.errors import Refused
from screening.views.base import refusal_shown_on, valid

Lock = AbstractContextManager[Any]
Stored = Callable[[], Mapping[str, Any]]


class EditForm(forms.BaseForm):
    """Saves only what its user changed, and shows both versions of what someone else has changed too.

    Beside each field it sends `initial-NAME`, the value that the page showed. A form that is written out by
    hand needs that hidden input. `stored` reads the present values, and is called again under the lock.
    """

    def __init__(self, request: HttpRequest, stored: Stored) -> None:
        super().__init__(request.POST.copy() if request.method == "POST" else None, initial=dict(stored()))
        self.stored = stored
        self.clashes: dict[str, str] = {}
        for field in self.fields.values():
            field.show_hidden_initial = True

    def saved(self, lock: Lock, save: Callable[..., Any]) -> bool:
        """Call `save` with every field's value. If that is not done, the form shows why."""
        if self.is_bound:
            with refusal_shown_on(self), lock:
                self._merge()
                if self.is_valid():
                    save(**self.cleaned_data)
                    return True
        return False

    def save_or_refuse(self, lock: Lock, save: Callable[..., Any]) -> None:
        """For a form that has no page of its own to show its errors on."""
        with lock:
            self._merge()
            for theirs in self.clashes.values():
                raise Refused(f"Yours was not saved, because someone has just changed it to “{theirs}”.")
            save(**valid(self))

    def _merge(self) -> None:
        self.initial = dict(self.stored())
        data: Any = self.data
        for name, field in self.fields.items():
            stored = field.prepare_value(self.get_initial_for_field(field, name))
            theirs, shown_name = "" if stored is None else str(stored), self.add_initial_prefix(name)
            shown, mine = data.get(shown_name, theirs), field.widget.value_from_datadict(data, {}, name)
            data[shown_name] = theirs
            if field.widget.value_omitted_from_data(data, {}, name) or _same(field, mine, shown):
                data[name] = theirs
                continue
            if isinstance(mine, str):
                data[name] = mine.replace("\r\n", "\n")
            if not _same(field, theirs, shown) and not _same(field, theirs, mine):
                self.clashes[name] = _wording(field, theirs)
        for name, wording in self.clashes.items():
            context = {"name": name, "value": data[self.add_initial_prefix(name)], "wording": wording}
            self[name].clash = render_to_string("forms/clash.html", context)  # type: ignore[attr-defined]
        if self.clashes:
            self.add_error(None, "Nothing is saved yet: someone else has changed the same thing.")


def values_of(row: QuerySet[Any], *names: str) -> Stored:
    """For a form that edits one row, which may be gone by the time that it is sent."""
    return lambda: forms.model_to_dict(get_object_or_404(row.all()), names)


def _same(field: forms.Field, one: Any, other: Any) -> bool:
    try:
        # Browsers send every line break as CR LF.
        one, other = (
            field.to_python(value.replace("\r\n", "\n") if isinstance(value, str) else value)
            for value in (one, other)
        )
    except forms.ValidationError:
        return False
    return bool(one == other)


def _wording(field: forms.Field, value: str) -> str:
    if isinstance(field, forms.BooleanField):
        return "Ticked" if field.to_python(value) else "Not ticked"
    return {str(key): label for key, label in getattr(field, "choices", [])}.get(value, value)
