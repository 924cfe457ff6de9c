"""Middleware that lets each sending of a form act once. A repeat gets the first one's response.

A form needs nothing for this but its CSRF token, which Django masks afresh for every page that it renders.
"""

import json
import time
from base64 import urlsafe_b64encode
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta

from cryptography.fernet import Fernet, InvalidToken
from django.conf import settings
from django.db import DatabaseError, transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase, HttpResponseRedirect
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.crypto import salted_hmac

from screening.models.submissions import Submission

REMEMBERED_FOR = timedelta(days=14)
REPLAY_SECONDS = 600  # the response may show a secret
MAX_WAIT_SECONDS = 60
POLL_SECONDS = 0.05

Respond = Callable[[HttpRequest], HttpResponseBase]


def act_once(respond: Respond) -> Respond:
    """Comes before the session's middleware, so that the cookies of the first response are repeated too."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if not _is_form(request):
            return respond(request)
        digest = _hashed(request, "digest").hex()
        # Only the same request can make this key, so the database alone gives no secret away.
        cipher = Fernet(urlsafe_b64encode(_hashed(request, "key")))
        if earlier := _claim(digest):
            return _replay(earlier, cipher)
        response = respond(request)
        claim = Submission.objects.filter(digest=digest)
        with suppress(DatabaseError), transaction.atomic():  # the act is done, and its answer must go out
            if isinstance(response, HttpResponse) and response.status_code < 400:
                claim.update(response=cipher.encrypt(_packed(response)))
            else:
                claim.delete()
        return response

    return middleware


def _is_form(request: HttpRequest) -> bool:
    # The API reads its own bodies.
    return not request.path.startswith("/api/") and "csrfmiddlewaretoken" in request.POST


def _hashed(request: HttpRequest, purpose: str) -> bytes:
    files = [(name, file.name, file.size) for name in request.FILES for file in request.FILES.getlist(name)]
    session = request.COOKIES.get(settings.SESSION_COOKIE_NAME)
    sent = json.dumps([session, request.get_full_path(), list(request.POST.lists()), files])
    return salted_hmac(f"submission {purpose}", sent, algorithm="sha256").digest()


def _claim(digest: str) -> Submission | None:
    """None if this request is the one to act. Otherwise the first, once it has its response or is overdue."""
    while True:
        if not (first := Submission.objects.filter(digest=digest).first()):
            with transaction.atomic():
                Submission.objects.filter(created_at__lt=timezone.now() - REMEMBERED_FOR).delete()
                first, is_new = Submission.objects.get_or_create(digest=digest)
            if is_new:
                return None
        if first.response or timezone.now() - first.created_at > timedelta(seconds=MAX_WAIT_SECONDS):
            return first
        time.sleep(POLL_SECONDS)


def _packed(response: HttpResponse) -> bytes:
    cookies = [cookie.OutputString() for cookie in response.cookies.values()]
    head = json.dumps([response.status_code, dict(response.headers), cookies])
    return head.encode() + b"\n" + response.content


def _replay(first: Submission, cipher: Fernet) -> HttpResponse:
    try:
        head, content = cipher.decrypt(bytes(first.response or b""), REPLAY_SECONDS).split(b"\n", 1)
    except InvalidToken:
        return HttpResponse(render_to_string("sent_already.html"), status=409)
    status, headers, cookies = json.loads(head)
    if location := headers.get("Location"):
        response: HttpResponse = HttpResponseRedirect(location, status=status, headers=headers)
    else:
        response = HttpResponse(content, status=status, headers=headers)
    for cookie in cookies:
        response.cookies.load(cookie)
    return response
