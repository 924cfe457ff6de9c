"""Hands pages and exports to the page process, so that their Python never runs beside a decision's."""

import json
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from multiprocessing import AuthenticationError
from multiprocessing.connection import Client, Connection, Listener
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from django.urls import Resolver404, resolve
from django.utils.crypto import salted_hmac

THREADS = 8  # of each process that runs Django. Each keeps a connection to the database.
MAX_HANDED_OVER = 48  # at once, by one web process
RETRY_SECONDS = "5"
# What a reviewer waits for while screening, and what says whether this very process is well.
KEPT = ("screen", "full_text_pdf", "full_text_file_pdf", "health", "readiness")


def new_address() -> str:
    """A socket or a named pipe, which no other computer can reach."""
    with Listener() as probe:
        return str(probe.address)


def key() -> bytes:
    return salted_hmac("page process", "", algorithm="sha256").digest()


def is_handed_over(environ: WSGIEnvironment) -> bool:
    """Changes stay: one that held a lock at a low priority would hold up decisions."""
    if environ["REQUEST_METHOD"] not in ("GET", "HEAD"):
        return False
    try:
        return not (resolve(environ["PATH_INFO"]).url_name or "").startswith(KEPT)
    except Resolver404:
        return False  # a static file


class Handover:
    """The WSGI application of a web process. While the page process is not up, it answers everything."""

    def __init__(self, application: WSGIApplication, address: str) -> None:
        self._application, self._address = application, address
        self._threads = ThreadPoolExecutor(THREADS, "request")
        self._places = threading.BoundedSemaphore(MAX_HANDED_OVER)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if is_handed_over(environ):
            return self._hand_over(environ, start_response)
        return self._answer(environ, start_response)

    def _answer(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        return self._threads.submit(self._application, environ, start_response).result()

    def _hand_over(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterator[bytes]:
        if not self._places.acquire(blocking=False):
            yield _unavailable(
                start_response, f"Winnow is making {MAX_HANDED_OVER} pages and exports already."
            )
            return
        try:
            try:
                page_process = Client(self._address, authkey=key())
            except (OSError, EOFError, AuthenticationError):
                yield from _closed_after(self._answer(environ, start_response))
                return
            with page_process:
                yield from _relayed(page_process, environ, start_response)
        finally:
            self._places.release()


def _relayed(
    page_process: Connection, environ: WSGIEnvironment, start_response: StartResponse
) -> Iterator[bytes]:
    try:
        page_process.send({name: value for name, value in environ.items() if isinstance(value, str)})
        status, headers = page_process.recv()
    except (OSError, EOFError):
        # Not answered here instead: whatever ended that process might end this one too.
        yield _unavailable(start_response, "The process that makes pages and exports has stopped.")
        return
    start_response(status, headers)
    # If that process ends now, the error breaks the connection, so a part is never taken for the whole.
    yield from iter(page_process.recv_bytes, b"")


def _closed_after(body: Iterable[bytes]) -> Iterator[bytes]:
    close: Callable[[], None] = getattr(body, "close", lambda: None)
    try:
        yield from body
    finally:
        close()


def _unavailable(start_response: StartResponse, cause: str) -> bytes:
    # A browser asks again by itself, because of Refresh.
    headers = {"Content-Type": "application/json", "Retry-After": RETRY_SECONDS, "Refresh": RETRY_SECONDS}
    start_response("503 Service Unavailable", list(headers.items()))
    return json.dumps({"detail": f"{cause} Try again in a few seconds."}).encode()
