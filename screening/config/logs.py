"""Logging: lines for people, or one JSON object a line for a log collector."""

import logging
import time
from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse

logger = logging.getLogger("screening.requests")

FIELDS = "%(asctime)s %(levelname)s %(name)s %(message)s"
_PAST_A_LIMIT = ("RequestDataTooBig", "TooManyFieldsSent", "TooManyFilesSent")


def configuration(style: str, level: str) -> dict[str, Any]:
    return {
        "version": 1,
        "disable_existing_loggers": False,
        "formatters": {
            "plain": {"format": FIELDS},
            "json": {"()": "pythonjsonlogger.json.JsonFormatter", "format": FIELDS},
        },
        "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": style}},
        "root": {"handlers": ["stderr"], "level": "WARNING"},
        "loggers": {
            "screening": {"level": level.upper()},
            "django": {"handlers": [], "level": "ERROR"},
            # The sender is told which limit they passed.
            **{f"django.security.{name}": {"level": "CRITICAL"} for name in _PAST_A_LIMIT},
            "waitress.queue": {"level": "ERROR"},
        },
    }


def log_requests(respond: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def middleware(request: HttpRequest) -> HttpResponse:
        began = time.monotonic()
        response = respond(request)
        if match := request.resolver_match:
            # The route and not the path, which can hold an invitation's or a password reset's secret.
            about = {
                "method": request.method,
                "route": match.route,
                "project": match.kwargs.get("project_id"),
                "status": response.status_code,
                "seconds": round(time.monotonic() - began, 3),
            }
            logger.info("%(method)s /%(route)s %(status)s in %(seconds)s s", about, extra=about)
        return response

    return middleware
