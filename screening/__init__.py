"""Winnow's web application. Its modules are internal: programs use the REST API and the commands."""

__version__ = "1.1.0"
