"""Restoring a project from an archive."""
