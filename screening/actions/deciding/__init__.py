"""The engine that every stage shares: votes, rulings, statuses and assignments."""
