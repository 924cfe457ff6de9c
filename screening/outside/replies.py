"""What the services' modules share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any
from urllib.parse import quote

from .client import Reply
from .errors import RequestFailed, Unavailable

Get = Callable[..., Reply]  # given an address, and the service's `name` and `key`


def printable(value: Any) -> str:
    return "".join(filter(str.isprintable, value or "")).strip()


def in_path(identifier: str) -> str:
    """A DOI may hold anything, even the dots that lead up out of a path."""
    return quote(identifier, safe="" if "/." in identifier else "/")


@contextmanager
def readable(reply: Reply) -> Iterator[None]:
    if reply.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.UNPROCESSABLE_ENTITY):
        raise RequestFailed(
            f"{reply.name} does not accept this site's key or contact address. Tell the admin."
        )
    try:
        yield
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        raise Unavailable(f"{reply.name} sent a reply that Winnow cannot read.") from None
