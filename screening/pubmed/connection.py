"""Requests as NCBI's usage guidelines ask for them: identified, paced, and retried with growing waits."""

import threading
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from time import sleep
from typing import TypeVar

import requests

from .errors import PubMedError, RefusedError, UnavailableError

NCBI_URL = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/"
# NCBI allows 3 requests a second, or 10 with a key. The margin is for requests that bunch up on the way.
INTERVAL_WITHOUT_KEY, INTERVAL_WITH_KEY = 0.36, 0.11
RETRY_WAITS = (1, 3, 9)
MAX_WAIT_SECONDS = 60
TIMEOUTS = (10, 90)  # To connect, and for the reply to begin.
MAX_REPLY_SECONDS = 90  # From then to its end, however steadily it trickles in.

T = TypeVar("T")
Pace = Callable[[float], float]  # Given the interval between requests, how long this one must wait.


def alone(interval: float) -> float:
    """The pace of a client that shares the rate limit with no other."""
    return interval


class _TimedOut(UnavailableError):
    """Not retried at once, since each try would hold a worker as long again."""


class Connection:
    def __init__(self, base_url: str, api_key: str, tool: str, email: str, pace: Pace) -> None:
        self._pace = pace
        self._base_url = base_url.rstrip("/")
        self._api_key = api_key.strip()
        identity = {"db": "pubmed", "api_key": self._api_key, "tool": tool, "email": email}
        self._identity = {name: value for name, value in identity.items() if value}

    def ask(self, utility: str, parameters: dict[str, str], parse: Callable[[bytes], T]) -> T:
        """The parsed reply. An UnavailableError from `parse` is retried like a failed request."""
        waits = iter(RETRY_WAITS)
        while True:
            response = None
            try:
                response = self._post(utility, parameters)
                _check(response)
                return parse(response.content)
            except PubMedError as error:
                wait = next(waits, None) if type(error) is UnavailableError else None
                if wait is None or _retry_after(response) > MAX_WAIT_SECONDS:
                    # NCBI's errors can quote the request, so neither they nor their causes pass unchanged.
                    message = str(error).replace(self._api_key, "[key]") if self._api_key else str(error)
                    raise type(error)(message[:400]) from None
            sleep(max(wait, _retry_after(response)))

    def _post(self, utility: str, parameters: dict[str, str]) -> requests.Response:
        """POST takes long queries and id lists, and keeps the key out of every log of addresses."""
        sleep(self._pace(INTERVAL_WITH_KEY if self._api_key else INTERVAL_WITHOUT_KEY))
        url = f"{self._base_url}/{utility}.fcgi"
        try:
            form = self._identity | parameters
            return _read(requests.post(url, form, timeout=TIMEOUTS, allow_redirects=False, stream=True))
        except ValueError:
            raise RefusedError(f"PubMed's address is not valid: {self._base_url}") from None
        except requests.exceptions.SSLError:
            raise UnavailableError("The secure connection to PubMed failed. Is a proxy in the way?") from None
        except requests.Timeout:
            raise _TimedOut("PubMed did not answer in time.") from None
        except requests.RequestException:
            raise UnavailableError("PubMed cannot be reached. Is this machine offline?") from None


def _read(response: requests.Response) -> requests.Response:
    """The timeouts of requests start again with every byte, so they put no limit on a whole reply."""
    late = threading.Event()

    def cut_off() -> None:
        late.set()
        with suppress(OSError, RuntimeError, ValueError):  # the reply has just ended
            response.raw.shutdown()

    timer = threading.Timer(MAX_REPLY_SECONDS, cut_off)
    timer.start()
    try:
        with response:
            _ = response.content
    finally:
        timer.cancel()
        if late.is_set():
            raise requests.Timeout
    return response


def _check(response: requests.Response) -> None:
    """Raise for a failed request. Status 400 passes, since its cause is in the reply."""
    status = response.status_code
    if status == HTTPStatus.BAD_REQUEST and b"API key invalid" in response.content:
        raise RefusedError("NCBI does not accept the API key. Correct it, or remove it.")
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        raise UnavailableError("PubMed is receiving too many requests from this machine.")
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND):
        raise RefusedError(f"PubMed refused the request (HTTP {status}). Check its address and the API key.")
    if status not in (HTTPStatus.OK, HTTPStatus.BAD_REQUEST):
        raise UnavailableError(f"PubMed is unavailable (HTTP {status}).")


def _retry_after(response: requests.Response | None) -> int:
    seconds = "" if response is None else response.headers.get("Retry-After", "")
    return int(seconds) if seconds.isdecimal() else 0
