"""Merging duplicates, and keeping the work that was done on each."""
