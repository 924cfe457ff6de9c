"""Full-text search that means the same on SQLite and PostgreSQL: one parser, and one idea of a word."""
