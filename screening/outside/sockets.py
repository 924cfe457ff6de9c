"""What requests does not offer: a say in the address connected to, and one deadline for a whole exchange."""

import socket
import threading
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any

from requests.adapters import HTTPAdapter

_NAT64 = IPv6Network("64:ff9b::/96")


def is_public(text: str) -> bool:
    address = ip_address(text)
    if isinstance(address, IPv6Address):
        translated = ip_address(address.packed[-4:]) if address in _NAT64 else None
        if inner := address.ipv4_mapped or address.sixtofour or translated:
            address = inner
        elif address.is_site_local:
            return False
    return address.is_global and not (address.is_multicast or address.is_reserved)


def addresses_of(host: str) -> list[str]:
    return [str(found[4][0]) for found in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]


class Deadline:
    """Cuts off the sockets that it watches. Those of requests would start again with every byte."""

    def __init__(self, seconds: float) -> None:
        self.passed = False
        self._sockets: list[socket.socket] = []
        self._timer = threading.Timer(seconds, self._cut_off)

    def __enter__(self) -> "Deadline":
        self._timer.start()
        return self

    def __exit__(self, *error: object) -> None:
        self._timer.cancel()
        self._timer.join()
        for watched in self._sockets:
            watched.close()

    def watch(self, connected: socket.socket) -> socket.socket:
        self._sockets.append(connected.dup())  # TLS takes the original over
        if self.passed:
            self._cut_off()
        return connected

    def _cut_off(self) -> None:
        self.passed = True
        for watched in self._sockets:
            with suppress(OSError):  # its reply has ended
                watched.shutdown(socket.SHUT_RDWR)


class Adapter(HTTPAdapter):
    """For one request. Given addresses, it connects to those: a name looked up again could give others."""

    def __init__(self, deadline: Deadline, addresses: Sequence[str]) -> None:
        super().__init__()
        self._deadline, self._addresses = deadline, addresses

    def get_connection_with_tls_context(self, *args: Any, **kwargs: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*args, **kwargs)
        deadline, addresses = self._deadline, self._addresses

        class Connection(pool.ConnectionCls):
            def _new_conn(self) -> socket.socket:
                if not addresses:
                    return deadline.watch(super()._new_conn())
                for address in addresses[:-1]:
                    with suppress(OSError):
                        if not deadline.passed:
                            return deadline.watch(
                                socket.create_connection((address, self.port), self.timeout)
                            )
                return deadline.watch(socket.create_connection((addresses[-1], self.port), self.timeout))

        pool.ConnectionCls = Connection
        return pool
