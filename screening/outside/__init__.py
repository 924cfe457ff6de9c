"""Requests to outside services, with no Django. `client.send` makes every one."""
