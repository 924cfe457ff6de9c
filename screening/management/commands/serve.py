import errno
import signal
import sys
import threading
import webbrowser
from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import CommandError

from learning import optional
from screening.actions.team.accounts import first_admin_code
from screening.database.upgrades import is_current
from screening.management.base import WinnowCommand
from screening.models.accounts import User
from screening.models.jobs import Queue
from screening.web.handover import new_address
from screening.web.server import listen, web_server
from screening.workers.process import BEAT, PAGES, WEB
from screening.workers.supervisor import run_apart, supervise

MAX_PROCESSES = 64


class Command(WinnowCommand):
    help = "Bring the database up to date, then serve Winnow and run its workers."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)"
        )
        parser.add_argument("--port", type=int, default=8000, help="default: %(default)s")
        parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
        parser.add_argument("--no-worker", action="store_true", help="leave jobs to `winnow worker`")
        parser.add_argument("--processes", type=int, default=1, help="web processes (default: %(default)s)")

    def handle(
        self, *, host: str, port: int, no_browser: bool, no_worker: bool, processes: int, **options: Any
    ) -> None:
        if not 0 < port < 2**16:
            raise CommandError("--port must be between 1 and 65535.")
        if not 0 < processes <= MAX_PROCESSES:
            raise CommandError(f"--processes must be between 1 and {MAX_PROCESSES}.")
        if processes > 1 and sys.platform == "win32":
            raise CommandError("On Windows, processes cannot share a port. Start each with its own --port.")
        try:
            sockets = listen(host, port)
        except (OSError, ValueError) as error:
            in_use = getattr(error, "errno", None) == errno.EADDRINUSE
            cause = (
                "it is in use. Is Winnow running already? If not, choose another with --port"
                if in_use
                else error
            )
            raise CommandError(f"Cannot listen on {host} port {port}: {cause}") from None
        # In a process of its own, or the memory that it takes would be held for as long as this one serves.
        if not is_current() and (code := run_apart("upgrade")):
            sys.exit(code)
        page_address = new_address()
        supervise([PAGES], page_address)
        supervise([WEB] * (processes - 1), page_address, sockets)
        server = web_server(sockets, page_address)
        if not no_worker:
            supervise([*Queue.in_use(), BEAT] if settings.REDIS_URL else Queue.in_use())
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
