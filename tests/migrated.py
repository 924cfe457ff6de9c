"""An empty SQLite database, migrated once and then copied, since migrating takes seconds."""

import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from importlib import import_module
from pathlib import Path

from filelock import FileLock

ROOT = Path(__file__).parents[1]
FOLDER = ROOT / ".pytest_cache" / "migrated"


def copy_migrated_database(target):
    sources = [ROOT / "requirements.txt", *sorted(ROOT.glob("screening/migrations/*.py"))]
    digest = hashlib.sha256(b"".join(path.name.encode() + path.read_bytes() for path in sources))
    database = FOLDER / f"{digest.hexdigest()}.sqlite3"
    FOLDER.mkdir(parents=True, exist_ok=True)
    with FileLock(FOLDER / "lock"):
        if not database.exists():
            _migrate(database)
    shutil.copyfile(database, target)


def migration(name):
    """Its module, by its name without the number."""
    (path,) = ROOT.glob(f"screening/migrations/????_{name}.py")
    return import_module(f"screening.migrations.{path.stem}")


def _migrate(database):
    with tempfile.TemporaryDirectory(dir=FOLDER) as draft:
        environment = os.environ | {
            "DJANGO_SETTINGS_MODULE": "screening.config.settings",
            "WINNOW_DATA_DIR": draft,
            "DATABASE_URL": "",
        }
        command = [sys.executable, ROOT / "manage.py", "migrate", "--skip-checks", "--verbosity=0"]
        subprocess.run(command, env=environment, check=True)
        Path(draft, "winnow.sqlite3").rename(database)
