"""A web process: waitress, on sockets that it may share with other web processes."""

import gc
import socket
import sys
from typing import Any
from wsgiref.types import WSGIApplication

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver
from waitress.adjustments import Adjustments
from waitress.server import create_server

from screening.formats import limits
from screening.web.handover import MAX_HANDED_OVER, THREADS, Handover

# After each query, a decision waits this long for any thread that is computing. Python's own is 5 ms.
SWITCH_SECONDS = 0.001


def listen(host: str, port: int) -> list[socket.socket]:
    """waitress would set SO_REUSEADDR, which on Windows lets a second server take a port that is in use."""
    found: list[Any] = Adjustments(host=host, port=port).listen
    return [socket.create_server(address, family=family) for family, _, _, address in found]


def loaded_application() -> WSGIApplication:
    application = get_wsgi_application()
    get_resolver().check()  # imports every page now, so that the first visitor does not wait
    gc.freeze()  # or each full collection would stop every request, to look through all that code
    sys.setswitchinterval(SWITCH_SECONDS)
    return application


def web_server(sockets: list[socket.socket], page_address: str) -> Any:
    """Ready to `run`."""
    options: dict[str, Any] = {
        "threads": MAX_HANDED_OVER + 2 * THREADS,  # these only wait: Handover has the threads that work
        "ident": "",
        "connection_limit": 500,
        "recv_bytes": 2**18,  # at the usual 8 kB, a large upload keeps the server from other requests
        # A body is written to disk before any sign-in is checked.
        "max_request_body_size": 4 * limits.MAX_FILE_BYTES,
        # An export waits on disk for a slow connection, and does not hold a thread.
        "outbuf_high_watermark": 256 * limits.MEGABYTE,
    }
    if settings.BEHIND_TLS:
        options["url_scheme"] = "https"  # for a proxy that does not say which scheme was used
    if settings.PROXIES:
        options["trusted_proxy"], options["trusted_proxy_count"] = "*", settings.PROXIES
        options["trusted_proxy_headers"] = "x-forwarded-for x-forwarded-proto"
    return create_server(Handover(loaded_application(), page_address), sockets=sockets, **options)
