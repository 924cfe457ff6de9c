class RequestFailed(Exception):
    """The message is for users. It names the service or host, and never an address, which may hold a key."""


class Unavailable(RequestFailed):
    """The same request can succeed later."""


class TimedOut(Unavailable):
    """Not worth trying again at once, since each try would hold a worker as long again."""


class Throttled(Unavailable):
    def __init__(self, name: str, seconds: float) -> None:
        super().__init__(f"{name} is receiving too many requests from this machine.")
        self.seconds = seconds


class BadAddress(RequestFailed):
    """It is not a web address, or is not one that may be fetched."""
