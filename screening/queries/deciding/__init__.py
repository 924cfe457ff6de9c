"""The engine that every stage shares: what may be served, conflicts and agreement."""
