"""What only the first stage has: a ranked pool, shares, re-checks and pilots."""
