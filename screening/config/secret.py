"""The install's secret key, made on first use and readable only by its owner."""

import os
import secrets
import tempfile
from contextlib import suppress
from pathlib import Path

from django.utils.crypto import salted_hmac


def load_or_create(path: Path) -> str:
    if not path.exists():
        # Processes may start together: each drafts a whole key, and the first link wins.
        handle, draft = tempfile.mkstemp(dir=path.parent)
        try:
            with os.fdopen(handle, "w") as file:
                file.write(secrets.token_urlsafe(50))
                file.flush()
                os.fsync(handle)
            with suppress(FileExistsError):
                os.link(draft, path)
        finally:
            Path(draft).unlink()
    return path.read_text().strip()


def hashed_cache_key(key: str, prefix: str, version: int) -> str:
    """A rate limit's key holds a visitor's address, which the database and its backups should not."""
    return salted_hmac("cache", f"{prefix}:{version}:{key}", algorithm="sha256").hexdigest()
