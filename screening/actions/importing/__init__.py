"""Bringing searches in, from files and from PubMed."""
