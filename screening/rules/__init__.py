"""Pure functions: no database and no Django."""
