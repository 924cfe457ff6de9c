"""Decisions, notes, tags and reasons that travel in a file."""
