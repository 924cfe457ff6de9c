"""Asking for new probabilities. screening.jobs.predict works them out."""

from datetime import timedelta

from django.utils import timezone

from screening import access
from screening.actions import jobs
from screening.models.predictions import NIGHTLY, ON_DEMAND, PREDICT
from screening.models.projects import Membership

MIN_WAIT = timedelta(seconds=30)
NIGHT_HOUR = 3


def request_refresh(project_id: int) -> None:
    """Call after training. The predictions follow at a bounded rate, and once more in the night."""
    jobs.request(PREDICT, project_id, delay=MIN_WAIT)
    now = timezone.localtime()
    night = now.replace(hour=NIGHT_HOUR, minute=0, second=0, microsecond=0)
    jobs.request(PREDICT, project_id, NIGHTLY, delay=(night - now) % timedelta(days=1))


def refresh_now(lead: Membership) -> None:
    access.require_lead(lead)
    jobs.request(PREDICT, lead.project_id, ON_DEMAND)
