"""Every setting, driven by the environment."""

from pathlib import Path

import environ
import platformdirs

env = environ.Env()

DATA_DIR = Path(env.str("WINNOW_DATA_DIR", "") or platformdirs.user_data_dir("winnow", appauthor=False))
CACHE_DIR = Path(env.str("WINNOW_CACHE_DIR", "") or platformdirs.user_cache_dir("winnow", appauthor=False))
EMBEDDING_MODEL = env.str("WINNOW_EMBEDDING_MODEL", "") or "Xenova/all-MiniLM-L6-v2"

INSTALLED_APPS = ["screening"]
USE_TZ = True
