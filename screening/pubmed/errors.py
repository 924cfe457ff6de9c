class PubMedError(Exception):
    """The message is for users, and never holds the API key."""


class UnavailableError(PubMedError):
    """This machine is offline, or PubMed is down or busy. The same request can succeed later."""


class BadQueryError(PubMedError):
    """The request cannot succeed until the user changes it."""


class RefusedError(PubMedError):
    """No request can succeed until an admin mends the API key or the address, or NCBI lifts a block."""
