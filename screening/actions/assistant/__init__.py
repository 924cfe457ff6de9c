"""A language model that screens beside the team. No other feature needs it."""
