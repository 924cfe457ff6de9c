"""Every setting, driven by the environment. docs/deployment.md lists the variables."""

import sys
from importlib.util import find_spec
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import platformdirs

from screening import __version__
from screening.config import logs, secret

env = environ.Env()


def choice(variable: str, allowed: list[str], default: str) -> str:
    value = env.str(variable, "").lower() or default
    if value not in allowed:
        sys.exit(f"{variable} must be one of {', '.join(allowed)}, not {value!r}.")
    return value


PACKAGE_DIR = Path(__file__).resolve().parents[1]
# A wheel carries docs/, templates/ and static/ inside the package; a checkout keeps them beside it.
ASSETS_DIR = PACKAGE_DIR if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent

DATA_DIR = Path(env.str("WINNOW_DATA_DIR", "") or platformdirs.user_data_dir("winnow", appauthor=False))
DATA_DIR = DATA_DIR.expanduser().resolve()
DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
CACHE_DIR = Path(env.str("WINNOW_CACHE_DIR", "") or platformdirs.user_cache_dir("winnow", appauthor=False))
EMBEDDING_MODEL = env.str("WINNOW_EMBEDDING_MODEL", "") or "Xenova/all-MiniLM-L6-v2"

DEBUG = env.bool("WINNOW_DEBUG", False)
SECRET_KEY = env.str("WINNOW_SECRET_KEY", "") or secret.load_or_create(DATA_DIR / "secret-key")

# Hosting

PUBLIC_URL = env.str("WINNOW_URL", "").rstrip("/")
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
if PUBLIC_URL:
    _address = urlsplit(PUBLIC_URL)
    if _address.scheme not in ("http", "https") or not _address.hostname or _address.path:
        sys.exit(f"WINNOW_URL must be like https://winnow.example.org, with no path, not {PUBLIC_URL!r}.")
    ALLOWED_HOSTS.append(f"[{_address.hostname}]" if ":" in _address.hostname else _address.hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
BEHIND_TLS = PUBLIC_URL.startswith("https://")
PROXIES = int(choice("WINNOW_PROXIES", ["0", "1", "2", "3"], "1" if BEHIND_TLS else "0"))
if BEHIND_TLS:
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$", "^readyz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

# Services

REDIS_URL = env.str("REDIS_URL", "")
_database: dict[str, Any] = {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "winnow.sqlite3"}
if env.str("DATABASE_URL", ""):
    _database = env.db_url_config(env.str("DATABASE_URL"))
if _database.get("ENGINE") == "django.db.backends.sqlite3":
    _database["ENGINE"] = "screening.config.databases.sqlite"
elif _database.get("ENGINE") == "django.db.backends.postgresql":
    if not find_spec("psycopg2"):
        sys.exit("PostgreSQL needs psycopg2, which is not installed on this computer. Unset DATABASE_URL.")
    _database["DISABLE_SERVER_SIDE_CURSORS"] = True  # behind PgBouncer, the next fetch may not find one
else:
    sys.exit("DATABASE_URL must be like postgres://user:password@host/name.")
DATABASES = {"default": _database | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

_pdfs: dict[str, Any] = {
    "BACKEND": "screening.config.disk.DurableFolder",
    "OPTIONS": {"location": DATA_DIR / "pdfs"},
}
if env.str("WINNOW_S3_BUCKET", ""):
    from botocore.config import Config

    _pdfs["BACKEND"] = "storages.backends.s3.S3Storage"
    _pdfs["OPTIONS"] = {
        "bucket_name": env.str("WINNOW_S3_BUCKET"),
        "location": env.str("WINNOW_S3_FOLDER", "").strip("/") or "pdfs",
        "endpoint_url": env.str("WINNOW_S3_URL", "") or None,
        "region_name": env.str("WINNOW_S3_REGION", "") or None,
        "access_key": env.str("WINNOW_S3_ACCESS_KEY", "") or None,
        "secret_key": env.str("WINNOW_S3_SECRET_KEY", "") or None,
        "max_memory_size": 4 * 2**20,  # a larger file is fetched to disk
        "client_config": Config(
            connect_timeout=5,
            read_timeout=30,
            retries={"total_max_attempts": 3},
            # Many compatible stores refuse the checksums that Amazon's client adds by default.
            request_checksum_calculation="when_required",
            response_checksum_validation="when_required",
        ),
    }
STORAGES = {
    "default": _pdfs,
    "staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"},
}

MAIL_IS_SET_UP = bool(env.str("EMAIL_URL", ""))
vars().update(env.email_url_config(env.str("EMAIL_URL", "") or "consolemail://"))
EMAIL_TIMEOUT = 10  # or a silent mail server would hold a request or a worker for ever
DEFAULT_FROM_EMAIL = env.str("WINNOW_FROM_EMAIL", "") or "Winnow <winnow@localhost>"

PUBMED_URL = env.str("WINNOW_PUBMED_URL", "") or "https://eutils.ncbi.nlm.nih.gov/entrez/eutils/"
PUBMED_API_KEY = env.str("WINNOW_PUBMED_API_KEY", "")
PUBMED_EMAIL = env.str("WINNOW_PUBMED_EMAIL", "")
OPENALEX_URL = (env.str("WINNOW_OPENALEX_URL", "") or "https://api.openalex.org").rstrip("/")
OPENALEX_API_KEY = env.str("WINNOW_OPENALEX_API_KEY", "").strip()
UNPAYWALL_URL = (env.str("WINNOW_UNPAYWALL_URL", "") or "https://api.unpaywall.org/v2").rstrip("/")
UNPAYWALL_EMAIL = env.str("WINNOW_UNPAYWALL_EMAIL", "").strip()
PMC_URL = (env.str("WINNOW_PMC_URL", "") or "https://pmc-oa-opendata.s3.amazonaws.com").rstrip("/")
PRIVATE_HOSTS = env.str("WINNOW_PRIVATE_HOSTS", "").lower().replace(",", " ").split()
LLM_URL = env.str("WINNOW_LLM_URL", "").strip().rstrip("/")
LLM_MODEL = env.str("WINNOW_LLM_MODEL", "").strip()
LLM_API_KEY = env.str("WINNOW_LLM_API_KEY", "").strip()
LLM_CONTEXT = int(env.str("WINNOW_LLM_CONTEXT", "") or 4096)
LLM_REQUESTS_PER_MINUTE = int(env.str("WINNOW_LLM_REQUESTS_PER_MINUTE", "") or 0)
LIBRARY_PROXY = env.str("WINNOW_LIBRARY_PROXY", "").strip()

# The application

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "allauth.socialaccount",
    "allauth.socialaccount.providers.openid_connect",
    "rest_framework",
    "drf_spectacular",
    "screening",  # last, so that its admin pages can replace the others'
]
MIDDLEWARE = [
    "screening.config.logs.log_requests",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "screening.views.submissions.act_once",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]
ROOT_URLCONF = "screening.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": ["django.templatetags.static", "django.contrib.humanize.templatetags.humanize"],
        },
    }
]
FORM_RENDERER = "screening.config.forms.FormRenderer"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
WHITENOISE_USE_FINDERS = True  # so that no install needs a collectstatic step

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "base-uri": ["'none'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

USE_I18N = False
USE_TZ = True
TIME_ZONE = env.str("WINNOW_TIME_ZONE", "") or "UTC"

# Accounts

AUTH_USER_MODEL = "screening.User"
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
ACCOUNT_ADAPTER = "screening.accounts.adapter.AccountAdapter"
ACCOUNT_SIGNUP_FORM_CLASS = "screening.accounts.forms.SignUpQuestions"
ACCOUNT_SIGNUP_FIELDS = ["email*", "password1*"]
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_EMAIL_VERIFICATION = "mandatory" if MAIL_IS_SET_UP else "none"
ACCOUNT_EMAIL_VERIFICATION_BY_CODE_ENABLED = MAIL_IS_SET_UP
ACCOUNT_EMAIL_VERIFICATION_SUPPORTS_RESEND = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_LOGIN_ON_PASSWORD_RESET = True
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Winnow] "
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_METHODS = ["password", "mfa"]
SIGN_UP = choice("WINNOW_SIGN_UP", ["open", "invitation", "closed"], "invitation" if PUBLIC_URL else "open")
CACHES = {
    # Rate limits are counted here. With the default of 300 entries, a flood could push its own count out.
    "default": {
        "BACKEND": "django.core.cache.backends.db.DatabaseCache",
        "LOCATION": "screening_cacheentry",
        "KEY_FUNCTION": "screening.config.secret.hashed_cache_key",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    },
    "process": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 10_000},
    },
}

MFA_TOTP_ISSUER = "Winnow"
MFA_TOTP_TOLERANCE = 1  # step of 30 s, for a phone whose clock is off or a code that is typed slowly
MFA_ALLOW_UNVERIFIED_EMAIL = not MAIL_IS_SET_UP

SOCIALACCOUNT_AUTO_SIGNUP = False  # so that they too are asked about their experience
SOCIALACCOUNT_PROVIDERS = {}
if env.str("WINNOW_OIDC_URL", ""):
    _provider = {
        "provider_id": "sso",
        "name": env.str("WINNOW_OIDC_NAME", "") or "your institution",
        "client_id": env.str("WINNOW_OIDC_CLIENT_ID"),
        "secret": env.str("WINNOW_OIDC_CLIENT_SECRET"),
        "settings": {"server_url": env.str("WINNOW_OIDC_URL").rstrip("/"), "oauth_pkce_enabled": True},
    }
    SOCIALACCOUNT_PROVIDERS["openid_connect"] = {"APPS": [_provider]}

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "screening.accounts.tokens.HashedTokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "screening.api.base.handle_exception",
    "URL_FORMAT_OVERRIDE": None,
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Winnow",
    "VERSION": __version__,
    "COMPONENT_SPLIT_REQUEST": True,
    "DISABLE_DOCSTRING_DESCRIPTIONS": True,  # they are written for maintainers
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enums",
        "screening.api.schema.add_refusals",
    ],
    "ENUM_NAME_OVERRIDES": {
        "LabelEnum": "screening.models.decisions.LABEL_CHOICES",
        "FullTextLabelEnum": ["include", "exclude"],
        "KindEnum": "screening.formats.work.earlier_work.KINDS",
        "SearchKindEnum": "screening.models.searches.SearchKind",
    },
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_PERMISSIONS": ["rest_framework.permissions.IsAuthenticated"],
}

LOGGING = logs.configuration(
    choice("WINNOW_LOG_FORMAT", ["plain", "json"], "plain"),
    choice("WINNOW_LOG_LEVEL", ["debug", "info", "warning", "error"], "info" if PUBLIC_URL else "warning"),
)
