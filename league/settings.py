"""One settings file for the laptop and the host, driven by the environment (see docs/hosting.md)."""

import os
import sqlite3
from datetime import timedelta
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from django.conf import global_settings
from django.utils.functional import SimpleLazyObject

from league.hosting.data_dir import find_data_dir, stored_secret_key
from league.hosting.local_zone import local_zone

django_stubs_ext.monkeypatch()  # Lets Django's generic classes be subscripted, as in ModelForm[Event].

# NumPy's threads spin while they wait, so on a busy computer they make a photo several times slower to read.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

env = environ.Env()

RELEASE = version("sevenmarks")
DEMO = env.bool("SEVENMARKS_DEMO", default=False)
DEBUG = env.bool("SEVENMARKS_DEBUG", default=False)
DATA_DIR = find_data_dir(demo=DEMO)
# The demo must never reach the real club's database, broker or address.
DATABASE_URL: str = "" if DEMO else env.str("DATABASE_URL", default="")
REDIS_URL: str = "" if DEMO else env.str("REDIS_URL", default="")
_render_url: str = "" if DEMO else env.str("RENDER_EXTERNAL_URL", default="")
SITE_URL: str = "" if DEMO else (env.str("SEVENMARKS_URL", default="") or _render_url).rstrip("/")
# The addresses and networks whose X-Forwarded headers are believed. Render's proxy is on its private network.
_usual_proxies = ["10.0.0.0/8", "127.0.0.1"] if _render_url else ["127.0.0.1"] if SITE_URL else []
_proxies = "" if DEMO else env.str("SEVENMARKS_PROXIES", default="")
PROXIES = tuple(_proxies.replace(",", " ").split() or _usual_proxies)
# Where such a proxy names the client. Render is behind Cloudflare, so its X-Forwarded-For ends in proxies.
CLIENT_HEADER = "HTTP_CF_CONNECTING_IP" if _render_url else "HTTP_X_FORWARDED_FOR"
# Not through `env`, which takes a value that begins with $ for another variable's name.
SECRET_SETUP_CODE = "" if DEMO else os.environ.get("SEVENMARKS_SETUP_CODE", "").strip()
HOST_PORT: str = "" if DEMO else env.str("PORT", default="")
IN_CONTAINER = not DEMO and bool(os.environ.get("SEVENMARKS_CONTAINER") or os.environ.get("RENDER"))
# On a laptop, whoever sits at it is trusted with the club's files. A host has no such person.
ON_LAPTOP = not any((DATABASE_URL, REDIS_URL, SITE_URL, PROXIES, SECRET_SETUP_CODE, HOST_PORT, IN_CONTAINER))
SIDE_DOOR = True  # False is for tests whose client has no sockets: see `hosting.side_door`.
LOCAL_ZONE = local_zone()

# Lazy, so that commands which need no database write nothing to disk.
SECRET_KEY = env.str("SEVENMARKS_SECRET_KEY", default="") or SimpleLazyObject(
    lambda: stored_secret_key(DATA_DIR)
)

# A wheel carries templates/, static/ and docs/ inside the package; a checkout has them beside it.
_package = Path(__file__).parent
ASSETS_DIR = _package if (_package / "templates").is_dir() else _package.parent

INSTALLED_APPS = [
    "league",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
]
MIDDLEWARE = [
    "league.web.health.under_any_name",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "league.web.middleware.CompressPublicPages",
    "league.web.middleware.content_security_policy",
    "league.web.middleware.ExplainOutages",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "league.web.middleware.VisibleText",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "league.hosting.serving.credentials.note_credentials",
    "league.web.middleware.real_names_for_directors",
    "league.web.middleware.former_addresses",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "league.urls"
WSGI_APPLICATION = "league.wsgi.application"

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
                "league.web.context.site",
                "league.web.club.laptop.context",
            ],
            "builtins": [
                "django.templatetags.static",
                "league.templatetags.dominoes",
                "league.templatetags.hidden_names",
            ],
        },
    }
]
FORM_RENDERER = "league.web.forms.Renderer"

STATIC_URL = "/static/"
DOCS_DIR = ASSETS_DIR / "docs"
STATICFILES_DIRS = [ASSETS_DIR / "static", ("guide", DOCS_DIR / "images")]
STATICFILES_FINDERS = [*global_settings.STATICFILES_FINDERS, "league.hosting.static_files.CollectedFinder"]
STORAGES = global_settings.STORAGES | {"staticfiles": {"BACKEND": "league.hosting.static_files.HashedNames"}}
WHITENOISE_USE_FINDERS = True

# --- Storage

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
# Before 3.51.3, SQLite's write-ahead log can corrupt a database that several connections write to.
_journal = (
    "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL"
    if sqlite3.sqlite_version_info >= (3, 51, 3)
    else "PRAGMA journal_mode=DELETE; PRAGMA synchronous=EXTRA"
)
# Without `fullfsync`, macOS leaves a commit in the drive's cache. Each thread has a page cache, which any
# other's commit empties, so it is small (in KiB). A long write may still hold 500 pages before it spills.
_pragmas = f"{_journal}; PRAGMA fullfsync=ON; PRAGMA cache_size=-256; PRAGMA cache_spill=500"
_database: dict[str, Any] = (
    env.db_url_config(DATABASE_URL)
    if DATABASE_URL
    else {"ENGINE": "django.db.backends.sqlite3", "NAME": DATA_DIR / "club.sqlite3"}
)
if _database.get("ENGINE") == "django.db.backends.sqlite3":
    # A transaction that takes the write lock late fails at once, and does not wait its turn.
    _database["OPTIONS"] = {"transaction_mode": "IMMEDIATE", "timeout": 20, "init_command": _pragmas}
    _database["OPTIONS"]["cached_statements"] = 512
else:
    _database["OPTIONS"] = {"connect_timeout": 5, **_database.get("OPTIONS", {})}
DATABASES = {"default": {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True, **_database}}

# What a request needs is cached in its own process, so that a frozen Redis cannot delay it.
CACHES: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "LOCATION": "default"},
    "rates": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "rates",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    },
}

# --- Tasks

JOBS_INLINE = False  # True runs each task in the caller, for tests and for building the demo.
CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_BROKER_TRANSPORT_OPTIONS = {"socket_timeout": 1, "socket_connect_timeout": 1, "max_retries": 0}
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_PUBLISH_RETRY = False
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_IMPORTS = ["league.worker"]
CELERY_BEAT_SCHEDULE: dict[str, dict[str, Any]] = {
    # It expires, so that a worker which was down for a day does not come back to thousands of them.
    "housekeeping": {"task": "league.housekeeping", "schedule": 30.0, "options": {"expires": 120}}
}

# --- Mail

# `hosting.mail` reads these two. Django's debugging page hides a setting with SECRET in its name.
SECRET_MAIL_URL: str = env.str("EMAIL_URL", default="")
MAIL_FROM: str = env.str("SEVENMARKS_MAIL_FROM", default="").strip()
EMAIL_BACKEND = "league.hosting.mail.Backend"
# Seconds to wait for each answer of the server.
EMAIL_TIMEOUT = env.float("SEVENMARKS_MAIL_TIMEOUT", default=10)
# In any 24 hours. A free Gmail account allows 500, and its owner needs some of those.
MAIL_PER_DAY = env.int("SEVENMARKS_MAIL_PER_DAY", default=400)
MAIL_PER_PERSON = env.int("SEVENMARKS_MAIL_PER_PERSON", default=10)

# --- Accounts

AUTH_USER_MODEL = "league.Account"
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 60 * 60
LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "front"
# A whole room can share one address, so a lockout is of one name from one address.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_USERNAME_CALLABLE = "league.services.club.accounts.lockout_name"
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_ENABLE_RETRY_AFTER_HEADER = True
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_LOCKOUT_TEMPLATE = "club/locked_out.html"
AXES_VERBOSE = False

# --- Requests

MAX_REQUEST_BYTES = 64 * 1024 * 1024
DATA_UPLOAD_MAX_MEMORY_SIZE = 2_621_440
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
CSRF_FAILURE_VIEW = "league.web.errors.expired_form"

if SITE_URL:
    # With a domain of the club's own, links that were printed with Render's address go on working.
    CSRF_TRUSTED_ORIGINS = [*filter(None, (SITE_URL, _render_url))]
    ALLOWED_HOSTS = [urlsplit(url).hostname or "" for url in CSRF_TRUSTED_ORIGINS] + [
        "localhost",
        "127.0.0.1",
    ]
else:
    ALLOWED_HOSTS = ["*"]  # A laptop's address is whatever tonight's router gave it.
if SITE_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
else:
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None  # Browsers only complain of it over plain HTTP.
# Not a whole number of weeks, or a weekly club's director would be signed out in the middle of play.
SESSION_COOKIE_AGE = (13 * 24 + 12) * 60 * 60
if DEMO:
    SESSION_COOKIE_NAME = "demo_session"  # Cookies ignore the port: do not sign out of the real club.

USE_I18N = False
USE_TZ = True
TIME_ZONE = "UTC"  # Pages show the club's own zone.

# --- API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "league.api.auth.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["league.api.auth.StatedAccess"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PARSER_CLASSES": ["league.api.parsers.JSONParser"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "league.api.parsers.Negotiation",
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "league.api.paging.Paging",
    "DEFAULT_SCHEMA_CLASS": "rest_framework.schemas.inspectors.ViewInspector",  # See `api.schema.Generator`.
    "EXCEPTION_HANDLER": "league.api.errors.handle",
    "DEFAULT_METADATA_CLASS": None,  # The schema describes the routes, so OPTIONS need not.
    "URL_FORMAT_OVERRIDE": None,
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Seven Marks",
    "DESCRIPTION": "Run a Texas 42 event, from players to standings. Published events need no token.",
    "VERSION": "1",
    "DEFAULT_GENERATOR_CLASS": "league.api.schema.Generator",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    # Choices stay in their fields, where two that are both called "status" cannot collide.
    "POSTPROCESSING_HOOKS": ["drf_spectacular.hooks.postprocess_schema_enum_id_removal"],
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
    },
}
