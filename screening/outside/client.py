"""One request: identified, paced, limited in size and time, and kept out of the private network."""

import re
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from time import time
from typing import Any
from urllib.parse import urljoin, urlsplit

import requests
from requests.cookies import RequestsCookieJar
from requests.utils import select_proxy

from screening import __version__

from . import sockets
from .errors import BadAddress, RequestFailed, Throttled, TimedOut, Unavailable

CONNECT_SECONDS = 10
MAX_HOST_LENGTH = 253
MAX_REDIRECTS = 10
MAX_RETRY_AFTER_SECONDS = 24 * 3600
USER_AGENT = f"Winnow/{__version__} (screening for systematic reviews)"
_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?")


@dataclass(frozen=True)
class Reply:
    name: str  # of who answered, for messages
    host: str
    status: int
    content: bytes
    retry_after: float

    @property
    def is_throttled(self) -> bool:
        busy = self.status == HTTPStatus.SERVICE_UNAVAILABLE and self.retry_after > 0
        return busy or self.status == HTTPStatus.TOO_MANY_REQUESTS

    def check(self) -> bytes:
        """The content, if the request succeeded."""
        if self.status == HTTPStatus.OK:
            return self.content
        if self.is_throttled:
            raise Throttled(self.name, self.retry_after)
        if self.status >= HTTPStatus.INTERNAL_SERVER_ERROR or self.status == HTTPStatus.REQUEST_TIMEOUT:
            raise Unavailable(f"{self.name} is unavailable (HTTP {self.status}).")
        raise RequestFailed(f"{self.name} refused the request (HTTP {self.status}).")


def host_of(url: str) -> str:
    try:
        host = urlsplit(url).hostname or ""
    except ValueError:
        return ""
    return host if host.isprintable() and len(host) <= MAX_HOST_LENGTH else ""


def send(
    url: str,
    *,
    name: str = "",
    form: Mapping[str, str] | None = None,
    json: Mapping[str, Any] | None = None,
    key: str = "",
    max_bytes: int,
    max_seconds: float,
    named_hosts: Collection[str],
    wait_for: Callable[[str], None],
) -> Reply:
    """POST the form or the JSON, or else GET and follow redirects.

    `key` is a bearer token for the first server alone. Only `named_hosts`, which come from an admin's
    settings, may have a private address. `wait_for` gets the host before each request, and keeps the pace.
    """
    first, cookies = url, RequestsCookieJar()
    method = "GET" if form is None and json is None else "POST"
    timeouts = min(CONNECT_SECONDS, max_seconds), max_seconds
    with requests.Session() as session, sockets.Deadline(max_seconds) as deadline:
        for _ in range(MAX_REDIRECTS + 1):
            who = name or host_of(url) or "The link"
            try:
                headers = {"User-Agent": USER_AGENT, "Accept": "*/*", "Accept-Encoding": "gzip"}
                if key and not session.should_strip_auth(first, url):
                    headers["Authorization"] = f"Bearer {key}"
                request = requests.Request(
                    method, url, headers, data=form, json=json, cookies=cookies
                ).prepare()
                url = str(request.url)  # as it will be sent, so that it cannot be read in two ways
                addresses = _checked_addresses(url, named_hosts)
                wait_for(host := host_of(url))
                options: Any = session.merge_environment_settings(url, {}, True, None, None)
                # The site's own proxy looks the name up for itself.
                adapter = sockets.Adapter(
                    deadline, [] if select_proxy(url, options["proxies"]) else addresses
                )
                session.mount(host, adapter)  # which closes it
                # Not session.send, which reads a redirect's body with no limit.
                with adapter.send(request, timeout=timeouts, **options) as response:
                    if method == "GET" and (target := session.get_redirect_target(response)):
                        cookies.update(response.cookies)
                        url = urljoin(url, target)
                        continue
                    content = _read(response, who, max_bytes)
                if deadline.passed:
                    raise requests.Timeout
                return Reply(who, host, response.status_code, content, _retry_after(response))
            except (ValueError, OSError) as error:
                raise _explained(error, who, deadline.passed) from None
    raise RequestFailed(f"{who} redirected the request too many times.")


def _checked_addresses(url: str, named_hosts: Collection[str]) -> list[str]:
    """Those to connect to, or none if any will do."""
    if urlsplit(url).scheme not in ("http", "https") or not (host := host_of(url)):
        raise ValueError
    if host in named_hosts:
        return []
    addresses = sockets.addresses_of(host)
    if not all(map(sockets.is_public, addresses)):
        raise BadAddress(f"{host} is on a private network, from which Winnow does not fetch.")
    return addresses


def _read(response: requests.Response, who: str, max_bytes: int) -> bytes:
    content = bytearray()
    for part in response.iter_content(2**16):
        content += part
        if len(content) > max_bytes:
            raise RequestFailed(f"{who} sent more than the limit of {max_bytes / 1e6:,.0f} MB.")
    return bytes(content)


def _retry_after(response: requests.Response) -> float:
    header, finer = (response.headers.get(name, "").strip() for name in ("Retry-After", "Retry-After-Ms"))
    try:
        if _NUMBER.fullmatch(finer):
            seconds = float(finer) / 1000
        elif _NUMBER.fullmatch(header):
            seconds = float(header)
        else:
            seconds = parsedate_to_datetime(header).timestamp() - time()
    except (ValueError, OverflowError):
        return 0
    return max(0, min(seconds, MAX_RETRY_AFTER_SECONDS))


def _explained(error: Exception, who: str, late: bool) -> RequestFailed:
    if late or isinstance(error, requests.Timeout):
        return TimedOut(f"{who} did not answer in time.")
    if isinstance(error, ValueError):
        return BadAddress(f"{who} does not lead to a web address.")
    if isinstance(error, requests.exceptions.SSLError):
        return Unavailable(f"The secure connection to {who} failed. A proxy may be the cause.")
    if isinstance(error, requests.exceptions.ChunkedEncodingError | requests.exceptions.ContentDecodingError):
        return Unavailable(f"{who} broke off its reply.")
    return Unavailable(f"{who} cannot be reached. Is this machine offline?")
