"""For container health checks, load balancers and monitors. Open to anyone, so they name no project."""

from datetime import timedelta

from django.conf import settings
from django.db import DatabaseError, InterfaceError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import path
from django.utils import timezone

from screening.models.jobs import Job, Queue

PATIENCE = timedelta(minutes=1)


def health(request: HttpRequest) -> HttpResponse:
    answers = _database_answers()
    text = "ok" if answers else "The database does not answer."
    return HttpResponse(text, status=200 if answers else 503, content_type="text/plain")


def readiness(request: HttpRequest) -> HttpResponse:
    """Only the database makes it 503: without Redis or workers, people can still screen."""
    checks = {"database": _database_answers()}
    if settings.REDIS_URL:
        checks["redis"] = _redis_answers()
    if checks["database"]:
        checks |= {f"{queue}_queue": _is_served(queue) for queue in Queue.in_use()}
    status = "ok" if all(checks.values()) else "degraded" if checks["database"] else "down"
    return JsonResponse({"status": status, "checks": checks}, status=503 if status == "down" else 200)


def _database_answers() -> bool:
    try:
        Job.objects.exists()
    except (DatabaseError, InterfaceError):
        return False
    return True


def _redis_answers() -> bool:
    from redis import Redis, RedisError

    try:
        with Redis.from_url(settings.REDIS_URL, socket_connect_timeout=1, socket_timeout=1) as redis:
            return bool(redis.ping())
    except RedisError:
        return False


def _is_served(queue: str) -> bool:
    jobs, now = Job.objects.filter(queue=queue), timezone.now()
    neglected = jobs.due().filter(not_before__lt=now - PATIENCE)
    return not neglected.exists() or jobs.pending().filter(leased_until__gt=now).exists()


urlpatterns = [path("healthz", health, name="health"), path("readyz", readiness, name="readiness")]
