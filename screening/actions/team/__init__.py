"""Accounts, projects, invitations and members."""
