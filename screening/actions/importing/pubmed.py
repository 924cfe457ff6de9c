"""This install's PubMed client."""

from functools import partial

from django.conf import settings

from screening.actions import pacing
from screening.pubmed import PubMed

MAX_ATTEMPTS = 8  # in a row with no progress, which with the waits between them take half an hour


def client() -> PubMed:
    pace = partial(pacing.reserve, "pubmed")
    return PubMed(settings.PUBMED_URL, settings.PUBMED_API_KEY, email=settings.PUBMED_EMAIL, pace=pace)


def given_up(cause: str) -> str:
    return f"{cause} Winnow stopped after {MAX_ATTEMPTS} tries."
