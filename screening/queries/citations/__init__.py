"""Listing, searching and exporting citations, with their tags and notes."""
