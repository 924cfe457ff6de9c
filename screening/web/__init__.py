"""The processes that answer browsers and API clients."""
