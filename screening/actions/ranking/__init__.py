"""Labelled terms, ranking options, and the priority table."""
