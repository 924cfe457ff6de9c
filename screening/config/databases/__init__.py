"""Django's database backends, tuned so that a decision never waits long."""
