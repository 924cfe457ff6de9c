"""As much of S3's protocol as Winnow's storage uses, on 127.0.0.1."""

import re
import runpy
import threading
from hashlib import md5
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, unquote, urlsplit

import pytest

from screening.config import settings as real_settings

BUCKET, ACCESS_KEY = "reviews", "made-up-key"
KEYS_IN_A_LISTING = 2  # so that a listing has several pages


class Bucket(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.objects, self.parts = {}, {}
        self.refuses = False


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def answer(self):
        url = urlsplit(self.path)
        name, _, key = unquote(url.path[1:]).partition("/")
        query = dict(parse_qsl(url.query, keep_blank_values=True))
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        if self.server.refuses or name != BUCKET or ACCESS_KEY not in self.headers.get("Authorization", ""):
            self.reply(403, b"<Error><Code>AccessDenied</Code></Error>")
        elif not key:
            self.reply(200, self.listing(query["prefix"], query.get("marker", "")))
        elif self.command in ("GET", "HEAD"):
            self.read(key)
        else:
            self.write(key, query, body)

    do_GET = do_HEAD = do_PUT = do_POST = do_DELETE = answer

    def listing(self, prefix, after):
        keys = sorted(key for key in self.server.objects if key.startswith(prefix) and key > after)
        listed = "".join(f"<Contents><Key>{key}</Key></Contents>" for key in keys[:KEYS_IN_A_LISTING])
        more = str(len(keys) > KEYS_IN_A_LISTING).lower()
        return f"<ListBucketResult><IsTruncated>{more}</IsTruncated>{listed}</ListBucketResult>".encode()

    def read(self, key):
        if (data := self.server.objects.get(key)) is None:
            self.reply(404, b"<Error><Code>NoSuchKey</Code></Error>")
        elif asked := re.fullmatch(r"bytes=(\d+)-(\d*)", self.headers.get("Range", "")):
            start, end = int(asked[1]), int(asked[2] or len(data) - 1)
            self.reply(206, data[start : end + 1], {"Content-Range": f"bytes {start}-{end}/{len(data)}"})
        else:
            self.reply(200, data)

    def write(self, key, query, body):
        objects, parts = self.server.objects, self.server.parts
        if self.command == "DELETE":
            objects.pop(key, None)
        elif "uploads" in query:
            parts[key] = {}
        elif "partNumber" in query:
            parts[key][int(query["partNumber"])] = body
        elif "uploadId" in query:
            objects[key] = b"".join(part for _, part in sorted(parts.pop(key).items()))
        else:
            objects[key] = body
        result = b"<Result><UploadId>1</UploadId></Result>" if self.command == "POST" else b""
        self.reply(200, result, {"ETag": f'"{md5(body).hexdigest()}"'})

    def reply(self, status, body, headers=()):
        self.send_response(status)
        for name, value in {"Content-Length": len(body), **dict(headers)}.items():
            self.send_header(name, value)
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(body)

    def log_message(self, *arguments):
        pass


@pytest.fixture
def bucket(settings, monkeypatch):
    """PDFs are stored in it, as an admin's variables would have it."""
    with Bucket() as server:
        variables = {
            "WINNOW_S3_BUCKET": BUCKET,
            "WINNOW_S3_URL": f"http://127.0.0.1:{server.server_port}",
            "WINNOW_S3_ACCESS_KEY": ACCESS_KEY,
            "WINNOW_S3_SECRET_KEY": "made-up-secret",
            "AWS_EC2_METADATA_DISABLED": "true",
            "no_proxy": "*",
        }
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        settings.STORAGES = runpy.run_path(real_settings.__file__)["STORAGES"]
        threading.Thread(target=server.serve_forever, args=(0.005,), daemon=True).start()
        yield server
        server.shutdown()
