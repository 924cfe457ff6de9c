"""A local server that stands in for any site or service, and the only one that its tests can reach."""

import json
import socket
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from select import select
from urllib.parse import unquote

import pytest

LOOPBACK = "127.0.0.1"


@dataclass
class Reply:
    body: bytes | dict = b""
    status: int = 200
    headers: dict = field(default_factory=dict)
    trickles: bytes = (
        b""  # sent in place of a reply, and followed by spaces for as long as the client listens
    )


def redirect(to, **headers):
    return Reply(status=302, headers={"Location": to} | headers)


class FakeWeb:
    def __init__(self, port):
        self.port = port
        self.ports = {port}  # those that can be reached
        self.hosts = {}  # for each, a function from the path and query to a Reply
        self.replies = {}  # by host and path. Each is sent once, but the last for ever.
        self.requests = []  # host, path and query
        self.headers = []
        self.posted = []  # each request's JSON
        self.addresses = {LOOPBACK: [LOOPBACK]}  # what each name resolves to
        self.connections = []
        self.tls = None  # an SSLContext, to serve https

    def serve(self, place, *replies):
        """`place` is like "journal.test/a.pdf". Returns its address."""
        self.replies[place] = [reply if isinstance(reply, Reply) else Reply(reply) for reply in replies]
        return self.url(place)

    def url(self, place):
        host, _, path = place.partition("/")
        self.addresses.setdefault(host, [LOOPBACK])
        return f"http{'s' * bool(self.tls)}://{host}:{self.port}/{path}"

    def resolve(self, host, port, *_, **__):
        if host not in self.addresses:
            raise socket.gaierror
        return [
            (socket.AF_INET, socket.SOCK_STREAM, 0, "", (address, port)) for address in self.addresses[host]
        ]


class _Server(ThreadingHTTPServer):
    def get_request(self):
        accepted, address = super().get_request()
        return self.web.tls.wrap_socket(accepted, server_side=True) if self.web.tls else accepted, address


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        self.server.web.posted.append(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
        self.do_GET()

    def do_GET(self):
        web, place = self.server.web, self.headers["Host"].partition(":")[0] + unquote(self.path)
        web.requests.append(place)
        web.headers.append(self.headers)
        replies = web.replies.get(place.partition("?")[0], [Reply(b"<html>Not found</html>", 404)])
        reply = replies.pop(0) if replies[1:] else replies[0]
        if answer := web.hosts.get(place.partition("/")[0]):
            reply = answer(self.path)
        with suppress(OSError):
            if reply.trickles:
                self.wfile.write(reply.trickles)
                while not select([self.connection], [], [], 0.005)[0]:
                    self.wfile.write(b" ")
                return
            body = json.dumps(reply.body).encode() if isinstance(reply.body, dict) else reply.body
            self.send_response(reply.status)
            for name, value in ({"Content-Length": len(body)} | reply.headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def web(monkeypatch):
    """Names are resolved from a table, and a connection to anywhere else fails the test before it opens."""
    with _Server((LOOPBACK, 0), _Handler) as server:
        server.web = web = FakeWeb(server.server_port)
        connect = socket.socket.connect

        def connect_here(client, address):
            web.connections.append(address[0])
            if address[0] != LOOPBACK or address[1] not in web.ports:
                pytest.fail(f"A connection to {address} was about to be opened.")
            connect(client, address)

        monkeypatch.setattr(socket.socket, "connect", connect_here)
        monkeypatch.setattr(socket, "getaddrinfo", web.resolve)
        monkeypatch.setenv("no_proxy", "*")
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        yield web
        server.shutdown()
