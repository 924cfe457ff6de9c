"""Keeping to an outside service's rate limit, which counts the requests of all workers together."""

from time import time

from django.db import transaction

from screening.models.pacing import Pace

MAX_WAIT_SECONDS = 60  # a longer one can only come from a clock that was put back


def reserve(service: str, interval: float) -> float:
    """Book one request, `interval` seconds before the next. Returns the seconds to wait before sending it.

    Call it outside a transaction, which would hold up every other worker's booking.
    """
    with transaction.atomic():
        pace, _ = Pace.objects.select_for_update().get_or_create(service=service)
        now = time()
        start = pace.next_request_at if now < pace.next_request_at < now + MAX_WAIT_SECONDS else now
        pace.next_request_at = start + interval
        pace.save()
    return max(0, start - time())


def hold(service: str, seconds: float) -> None:
    """Note that the service has asked to be left alone."""
    Pace.objects.update_or_create(service=f"{service} held", defaults={"next_request_at": time() + seconds})


def held_for(service: str) -> float:
    held = Pace.objects.filter(service=f"{service} held").first()
    return max(0, held.next_request_at - time()) if held else 0
