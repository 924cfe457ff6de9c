"""Notations that several readers share."""
