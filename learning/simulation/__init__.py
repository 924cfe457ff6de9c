"""Replaying finished reviews through the live ranking and allocation code."""
