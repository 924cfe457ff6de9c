from django import forms
from django.http import HttpRequest

from screening.models.accounts import User


class SignUpQuestions(forms.Form):
    """What sign-up asks beside the address and password."""

    name = forms.CharField(
        label="Your name", max_length=150, widget=forms.TextInput({"autocomplete": "name"})
    )
    reviews_done = forms.IntegerField(
        label="How many systematic reviews have you done?",
        min_value=0,
        max_value=1000,
        initial=0,
        help_text="Hard citations are passed to the more experienced people in a team.",
    )

    field_order = ["name", "email", "password1", "reviews_done"]

    def signup(self, request: HttpRequest, user: User) -> None:
        user.name = self.cleaned_data["name"]
        user.reviews_done = self.cleaned_data["reviews_done"]
        user.save()
