"""What a language model has answered, how it did in its trial, and what it has yet to read."""
