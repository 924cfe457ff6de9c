from typing import Any

from django import forms

from screening.errors import Refused


def valid(form: forms.BaseForm) -> dict[str, Any]:
    """The values of a form that has no page of its own to show its errors on."""
    for field in form:
        if field.errors:
            raise Refused(f"{field.label}: {field.errors[0]}")
    return form.cleaned_data
