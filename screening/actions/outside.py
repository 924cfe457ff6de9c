"""Fetching from outside, at a pace that all workers share. A host that is throttling is not waited for."""

from collections.abc import Iterable
from dataclasses import replace
from time import sleep

from django.conf import settings

from screening.actions import pacing
from screening.outside import client
from screening.outside.errors import Throttled

# Between requests to a service, and to any other site.
SERVICE_INTERVAL, SITE_INTERVAL = 0.1, 1.0
DEFAULT_HOLD_SECONDS = 60  # for a host that throttles without saying how long
MAX_REPLY_BYTES = 5_000_000
MAX_REPLY_SECONDS = 30


class Fetcher:
    """`service_urls` come from the settings, so their hosts may be private. Use it outside a transaction."""

    def __init__(self, service_urls: Iterable[str]) -> None:
        self.services = {client.host_of(url) for url in service_urls}
        self.requests_sent = 0

    def get(
        self,
        url: str,
        *,
        name: str = "",
        key: str = "",
        max_bytes: int = MAX_REPLY_BYTES,
        max_seconds: float = 0,
    ) -> client.Reply:
        def wait_for(host: str) -> None:
            if seconds := pacing.held_for(host):
                raise Throttled(name or host, seconds)
            sleep(pacing.reserve(host, SERVICE_INTERVAL if host in self.services else SITE_INTERVAL))
            self.requests_sent += 1

        reply = client.send(
            url,
            name=name,
            key=key,
            max_bytes=max_bytes,
            max_seconds=max_seconds or MAX_REPLY_SECONDS,
            named_hosts={*self.services, *settings.PRIVATE_HOSTS},
            wait_for=wait_for,
        )
        if reply.is_throttled:
            reply = replace(reply, retry_after=reply.retry_after or DEFAULT_HOLD_SECONDS)
            pacing.hold(reply.host, reply.retry_after)
        return reply
