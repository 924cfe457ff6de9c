"""Whether a review can stop, and what its report says."""
