import errno
import gc
import signal
import socket
import sys
import threading
import webbrowser
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError
from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver
from waitress.adjustments import Adjustments
from waitress.server import create_server

from learning import optional
from screening.actions.team.accounts import first_admin_code
from screening.formats import limits
from screening.management.base import WinnowCommand
from screening.models.accounts import User
from screening.models.jobs import Queue
from screening.workers.process import BEAT
from screening.workers.supervisor import supervise


class Command(WinnowCommand):
    help = "Bring the database up to date, then serve Winnow and run its workers."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)"
        )
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
        parser.add_argument("--no-worker", action="store_true", help="leave jobs to `winnow worker`")

    def handle(self, *, host: str, port: int, no_browser: bool, no_worker: bool, **options: Any) -> None:
        if not 0 < port < 2**16:
            raise CommandError("--port must be between 1 and 65535.")
        try:
            server = create_server(get_wsgi_application(), sockets=_listen(host, port), **_server_options())
        except (OSError, ValueError) as error:
            in_use = getattr(error, "errno", None) == errno.EADDRINUSE
            cause = (
                "it is in use. Is Winnow running already? If not, choose another with --port"
                if in_use
                else error
            )
            raise CommandError(f"Cannot listen on {host} port {port}: {cause}") from None
        self.migrate()
        get_resolver().check()  # imports every page now, so that the first visitor does not wait
        gc.freeze()  # or each full collection would stop every request, to look through all that code
        if not no_worker:
            supervise([*Queue.values, BEAT] if settings.REDIS_URL else Queue.values)
        address = settings.PUBLIC_URL or f"http://127.0.0.1:{port}"
        self.stdout.write(f"Winnow is running at {address}/ (Ctrl-C stops it). Data: {settings.DATA_DIR}")
        self.stdout.flush()
        if not User.objects.exists() and (settings.PUBLIC_URL or host != "127.0.0.1"):
            self.stderr.write(f"The one-time code for making the first admin is {first_admin_code()}")
        for missing in filter(None, map(optional.why_missing, optional.OPTIONS)):
            self.stderr.write(missing)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        signal.signal(signal.SIGTERM, lambda *_: sys.exit())
        server.run()


def _listen(host: str, port: int) -> list[socket.socket]:
    """waitress would set SO_REUSEADDR, which on Windows lets a second server take a port that is in use."""
    found: list[Any] = Adjustments(host=host, port=port).listen
    return [socket.create_server(address, family=family) for family, _, _, address in found]


def _server_options() -> dict[str, Any]:
    options = {
        "threads": 8,
        "ident": "",
        "connection_limit": 500,
        "recv_bytes": 2**18,  # at the usual 8 kB, a large upload keeps the server from other requests
        "max_request_body_size": 4
        * limits.MAX_FILE_BYTES,  # it is written to disk before any sign-in is checked
    }
    if settings.BEHIND_TLS:
        options["url_scheme"] = "https"  # for a proxy that does not say which scheme was used
    if settings.PROXIES:
        options["trusted_proxy"], options["trusted_proxy_count"] = "*", settings.PROXIES
        options["trusted_proxy_headers"] = "x-forwarded-for x-forwarded-proto"
    return options
