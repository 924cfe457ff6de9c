class Refused(Exception):
    """An action that was not carried out. The message is for the user and names the cause."""
