"""The database as a whole: upgrades, backups and moving it."""
