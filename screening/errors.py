class Refused(Exception):
    """An action that was not carried out. The message is for the user and names the cause."""


class Unavailable(Refused):
    """The cause lies with the server, so the same request may succeed later."""
