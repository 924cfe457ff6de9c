"""Requests as NCBI's usage guidelines ask for them: identified, paced, and retried with growing waits."""

from collections.abc import Callable
from http import HTTPStatus
from time import sleep
from typing import TypeVar

from screening.outside import client, errors

from .errors import PubMedError, RefusedError, UnavailableError

NCBI_URL = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/"
# NCBI allows 3 requests a second, or 10 with a key. The margin is for requests that bunch up on the way.
INTERVAL_WITHOUT_KEY, INTERVAL_WITH_KEY = 0.36, 0.11
RETRY_WAITS = (1, 3, 9)
MAX_WAIT_SECONDS = 60
MAX_REPLY_SECONDS = 180
MAX_REPLY_BYTES = 200_000_000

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
            retry_after = 0.0
            try:
                reply = self._post(utility, parameters)
                retry_after = reply.retry_after
                _check(reply)
                return parse(reply.content)
            except PubMedError as error:
                wait = next(waits, None) if type(error) is UnavailableError else None
                if wait is None or retry_after > MAX_WAIT_SECONDS:
                    # NCBI's errors can quote the request, so neither they nor their causes pass unchanged.
                    message = str(error).replace(self._api_key, "[key]") if self._api_key else str(error)
                    raise type(error)(message[:400]) from None
            sleep(max(wait, retry_after))

    def _post(self, utility: str, parameters: dict[str, str]) -> client.Reply:
        """POST takes long queries and id lists, and keeps the key out of every log of addresses."""
        interval = INTERVAL_WITH_KEY if self._api_key else INTERVAL_WITHOUT_KEY
        try:
            return client.send(
                f"{self._base_url}/{utility}.fcgi",
                name="PubMed",
                form=self._identity | parameters,
                max_bytes=MAX_REPLY_BYTES,
                max_seconds=MAX_REPLY_SECONDS,
                named_hosts=[client.host_of(self._base_url)],
                wait_for=lambda host: sleep(self._pace(interval)),
            )
        except errors.BadAddress:
            raise RefusedError(f"PubMed's address is not valid: {self._base_url}") from None
        except errors.TimedOut as error:
            raise _TimedOut(str(error)) from None
        except errors.RequestFailed as error:
            raise UnavailableError(str(error)) from None


def _check(reply: client.Reply) -> None:
    """Raise for a failed request. Status 400 passes, since its cause is in the reply."""
    status = reply.status
    if status == HTTPStatus.BAD_REQUEST and b"API key invalid" in reply.content:
        raise RefusedError("NCBI does not accept the API key. Correct it, or remove it.")
    if status == HTTPStatus.TOO_MANY_REQUESTS:
        raise UnavailableError("PubMed is receiving too many requests from this machine.")
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND):
        raise RefusedError(f"PubMed refused the request (HTTP {status}). Check its address and the API key.")
    if status not in (HTTPStatus.OK, HTTPStatus.BAD_REQUEST):
        raise UnavailableError(f"PubMed is unavailable (HTTP {status}).")
