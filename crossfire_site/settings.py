"""Settings. A host changes them through the environment: see docs/hosting.md."""

from os import environ
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

from csp.constants import NONE, SELF
from platformdirs import user_data_path

from crossfire_site.hosting.secret_key import secret_key, session_cookie_name

from .hosting.options import (
    database_at,
    folder,
    host_names,
    limits,
    port,
    proxies,
    setting,
    site_url,
)

BASE_DIR = Path(__file__).resolve().parent.parent
_bundled = BASE_DIR / "crossfire_site" / "bundled"  # only an installed copy has it
FILES_DIR = _bundled if _bundled.is_dir() else BASE_DIR
_usual_data = user_data_path("crossfire", False) if _bundled.is_dir() else BASE_DIR / ".data"
DATA_DIR = Path(environ.get("CROSSFIRE_DATA") or _usual_data).expanduser().resolve()

ADDRESS_FILE = DATA_DIR / "address"  # where `serve` last listened, for commands that print links
UPGRADE_COPIES = DATA_DIR / "before-upgrade"
BACKUPS_DIR = setting("CROSSFIRE_BACKUPS", str(DATA_DIR / "backups"), folder, "/mnt/backups or off")

HAS_GIVEN_KEY = bool(environ.get("CROSSFIRE_SECRET_KEY"))
SECRET_KEY = environ["CROSSFIRE_SECRET_KEY"] if HAS_GIVEN_KEY else secret_key(DATA_DIR)
DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
ALLOWED_HOSTS += setting("CROSSFIRE_HOSTS", "", host_names, "games.example.org,10.0.0.7")
PROXIES = setting("CROSSFIRE_PROXIES", "127.0.0.1 ::1", proxies, "10.0.0.7,10.1.0.0/16")
LIMITS = limits(environ.get("CROSSFIRE_LIMITS", ""))

_site = site_url(environ.get("CROSSFIRE_URL", ""))
SITE_URL = (
    _site.geturl() if _site else ""
)  # for links that leave this browser; `--host` sets it too
if _site:
    ALLOWED_HOSTS.append(str(_site.hostname))
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
if _site and _site.scheme == "https":
    SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_HOST = _site.netloc
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    # It asks for HSTS's `preload`, with which browsers ship the name. That takes months to undo.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

INSTALLED_APPS = [
    "crossfire_site",
    "crossfire_site.accounts",
    "crossfire_site.hosting",
    "crossfire_site.live",
    "crossfire_site.profiles",
    "crossfire_site.rooms",
    "crossfire_site.workshop",
    "puzzles",
    "cardgame",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
    "django_tasks",
    "django_tasks_db",
    "template_partials",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "crossfire_site.hosting.middleware.RequestMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "crossfire_site.accounts.sessions.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "crossfire_site.accounts.visitors.arrival_middleware",
    "crossfire_site.accounts.owners.owner_middleware",
    "crossfire_site.rooms.views.device.device_middleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "crossfire_site.accounts.open_forms.EndedSessionMiddleware",
]

# Requests that take turns, in a line for each group that they match. A match's step never waits.
CROWDS = [r"\w+ (/rooms/\w+/)", r"\w+ (/classes/)", r"GET (/cards/)\w+/$"]

ROOT_URLCONF = "crossfire_site.urls"
ASGI_APPLICATION = "crossfire_site.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [FILES_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]


def _database() -> dict[str, Any]:
    database: dict[str, Any] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "crossfire.sqlite3",
    }
    if environ.get("DATABASE_URL"):
        example = "postgres://user:password@host/name, with signs in the password %-encoded"
        database = setting("DATABASE_URL", "", database_at, example)
    options = database.setdefault("OPTIONS", {})
    if "sqlite" in database["ENGINE"]:
        # A deferred transaction that reads and then writes fails at once if another has written.
        options |= {
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            "init_command": "PRAGMA journal_mode=WAL",
        }
        database["CONN_MAX_AGE"] = None  # a new connection has to read the whole schema
    else:
        from .hosting.postgres import Connection  # psycopg takes a while to load

        # The short waits turn a database that is away into a quick 503, and a quick return.
        options["pool"] = {"min_size": 1, "max_size": 10, "timeout": 5, "reconnect_timeout": 5}
        options["pool"]["connection_class"] = Connection
        options.setdefault("connect_timeout", 5)
        database["CONN_HEALTH_CHECKS"] = True
    return database


DATABASES = {"default": _database()}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

QUEUES = ["bots", "chores"]  # each has a worker of its own, so that no long job holds up a bot
TASKS = {"default": {"BACKEND": "django_tasks_db.DatabaseBackend", "QUEUES": QUEUES}}

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["crossfire_site.accounts.backends.Backend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
]
LOGIN_URL = "accounts:sign_in"
LOGIN_REDIRECT_URL = "home"
CSRF_FAILURE_VIEW = "crossfire_site.accounts.open_forms.csrf_failure"
SESSION_ENGINE = "crossfire_site.accounts.sessions"
SESSION_COOKIE_NAME = session_cookie_name(SECRET_KEY, DATABASES["default"]["NAME"])
SESSION_COOKIE_AGE = 400 * 24 * 3600  # a guest is their session; browsers keep none for longer

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

EMAIL_HOST = environ.get("CROSSFIRE_SMTP_HOST", "")
if EMAIL_HOST:
    EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
elif _site:  # a public site's console is a log, and mail holds private links
    EMAIL_BACKEND = "crossfire_site.hosting.logs.UnsentMail"
else:
    EMAIL_BACKEND = "django.core.mail.backends.console.EmailBackend"
EMAIL_PORT = setting("CROSSFIRE_SMTP_PORT", "587", port, "587")
EMAIL_HOST_USER = environ.get("CROSSFIRE_SMTP_USER", "")
EMAIL_HOST_PASSWORD = environ.get("CROSSFIRE_SMTP_PASSWORD", "")
_SECURITY = {"starttls": (True, False), "tls": (False, True), "none": (False, False)}
EMAIL_USE_TLS, EMAIL_USE_SSL = setting(
    "CROSSFIRE_SMTP_SECURITY",
    "starttls",
    lambda word: _SECURITY[word.lower()],
    "starttls, tls or none",
)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = environ.get("CROSSFIRE_MAIL_FROM", "crossfire@localhost")

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français")]
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LANGUAGE_COOKIE_SAMESITE = "Lax"
LOCALE_PATHS = [FILES_DIR / "locale"]
TIME_ZONE = setting("CROSSFIRE_TIME_ZONE", "UTC", ZoneInfo, "Europe/Paris").key

STATIC_URL = "/static/"
STATICFILES_DIRS = [FILES_DIR / "static"]
STATIC_ROOT = DATA_DIR / "static"
STORAGES = {"staticfiles": {"BACKEND": "crossfire_site.hosting.static_files.Storage"}}
SERVESTATIC_USE_FINDERS = True
SERVESTATIC_USE_STATIC_ROOT = True
SERVESTATIC_USE_MANIFEST = False

_LEVELS = {"": "WARNING", "requests": "INFO"}
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "crossfire_site.hosting.logs.Discreet",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django.request": {"level": "ERROR"},
        "psycopg.pool": {"level": "ERROR"},
        "crossfire_site": {"level": setting("CROSSFIRE_LOG", "", _LEVELS.__getitem__, "requests")},
        "crossfire_site.upkeep": {"level": "INFO"},
    },
}
