"""Who can open an address."""

from ipaddress import ip_address
from urllib.parse import urlsplit


def is_this_computer_only(url: str) -> bool:
    """Whether it leads to the computer that opens it, wherever that is."""
    host = urlsplit(url).hostname or ""
    try:
        return ip_address(host).is_loopback or ip_address(host).is_unspecified
    except ValueError:
        return host.rpartition(".")[2] == "localhost"
