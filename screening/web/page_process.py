"""Answers the requests that web processes hand over."""

import logging
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from io import BytesIO
from multiprocessing import AuthenticationError
from multiprocessing.connection import Connection, Listener
from pathlib import Path
from typing import Any
from wsgiref.types import WSGIApplication

from screening.web.handover import MAX_HANDED_OVER, THREADS, key

logger = logging.getLogger(__name__)


def serve(application: WSGIApplication, address: str) -> None:
    with suppress(OSError, ValueError):
        Path(address).unlink()  # the socket of a page process that was killed
    with (
        Listener(address, backlog=MAX_HANDED_OVER, authkey=key()) as listener,
        ThreadPoolExecutor(THREADS, "page") as threads,
    ):
        while True:
            with suppress(ConnectionError, EOFError, AuthenticationError):
                threads.submit(answer, application, listener.accept())


def answer(application: WSGIApplication, web_process: Connection) -> None:
    """Sends the status and headers, the body in parts, and an empty part once all is sent."""

    def start_response(status: str, headers: list[tuple[str, str]], error: object = None) -> Any:
        web_process.send((status, headers))

    with web_process:
        try:
            environ = web_process.recv() | {"wsgi.input": BytesIO(), "wsgi.errors": sys.stderr}
            body: Any = application(environ, start_response)
            with closing(body):
                for part in filter(None, body):
                    web_process.send_bytes(part)
            web_process.send_bytes(b"")
        except (BrokenPipeError, ConnectionResetError):
            logger.debug("A page or an export was no longer wanted")
        except Exception:
            logger.exception("A page or an export failed part of the way through")
