"""What more screening would bring, and how long it would take."""
