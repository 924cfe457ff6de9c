"""What `side_by_side` and `scale` share: citations, servers, and one screening session to time."""
