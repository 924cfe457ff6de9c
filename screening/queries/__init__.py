"""Reads. Those that a member asks for take the membership, and respect blinding."""
