"""What Winnow stores. Import each model from its own module."""

from screening.discovery import modules_of

modules_of(__name__)
