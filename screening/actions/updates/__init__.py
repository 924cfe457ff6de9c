"""Keeping a finished review up to date."""
