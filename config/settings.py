"""Everything that differs between installations comes from the environment. docs/setup.md lists the variables."""

import os
from datetime import timedelta
from importlib.util import find_spec
from pathlib import Path

from config import environment
from config.home import home_folder, secret_key

BASE_DIR = Path(__file__).resolve().parent.parent
HOSTSCOPE_HOME = home_folder()
# The wheel puts templates and static files into the app. Whatever lies beside that belongs to other packages.
_assets = BASE_DIR / "dashboard" if (BASE_DIR / "dashboard" / "templates").is_dir() else BASE_DIR

SECRET_KEY = secret_key(HOSTSCOPE_HOME)
DEBUG = False
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
# It fears a lock that a new browser or cookie escapes. The lock here is on the user's name.
SILENCED_SYSTEM_CHECKS = ["axes.W006"]
# The address under which other machines reach this one. Without it, Hostscope answers on loopback alone.
PUBLIC_URL = environment.public_url()
if PUBLIC_URL.hostname:
    ALLOWED_HOSTS.append(f"[{PUBLIC_URL.hostname}]" if ":" in PUBLIC_URL.hostname else PUBLIC_URL.hostname)
    CSRF_TRUSTED_ORIGINS = [f"{PUBLIC_URL.scheme}://{PUBLIC_URL.netloc}"]
else:
    # These ask for TLS, which has nothing to protect on loopback.
    SILENCED_SYSTEM_CHECKS += ["security.W004", "security.W008", "security.W012", "security.W016"]
if PUBLIC_URL.scheme == "https":
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = PUBLIC_URL.netloc
    SECURE_REDIRECT_EXEMPT = ["^health/?$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
# The address from which the TLS proxy connects, when that is not loopback.
PROXY_ADDRESS = os.environ.get("HOSTSCOPE_PROXY", "").strip()

INSTALLED_APPS = [
    "dashboard",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "axes",
    "django_otp",
    "django_otp.plugins.otp_totp",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "dashboard.access.middleware.end_old_sessions",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "dashboard.access.middleware.audit_requests",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "axes.middleware.AxesMiddleware",
]
ROOT_URLCONF = "config.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [_assets / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "dashboard.access.middleware.roles_in_templates",
            ],
            "builtins": ["dashboard.templatetags.display", "django.contrib.humanize.templatetags.humanize"],
        },
    }
]

# With these, PostgreSQL and its clients each give up on a silent machine after a minute.
KEEPALIVES = {"keepalives_idle": 30, "keepalives_interval": 10, "keepalives_count": 3}
_database = environment.database(HOSTSCOPE_HOME / "hostscope.sqlite3")
if _database["ENGINE"].endswith("sqlite3"):
    # A deferred transaction that later writes fails at once when another is writing. An immediate one waits its turn.
    _database["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 60,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=NORMAL; PRAGMA cache_size=-40000; "
        # An import writes the same index pages again and again, and a longer log copies each back once.
        "PRAGMA wal_autocheckpoint=20000; PRAGMA journal_size_limit=100000000; PRAGMA secure_delete=ON",
    }
else:
    # Without it, a host that does not answer would hold a request or a health check for minutes.
    _database["OPTIONS"] = {"connect_timeout": 10, **KEEPALIVES, **_database.get("OPTIONS", {})}
DATABASES = {"default": _database | {"CONN_MAX_AGE": 600, "CONN_HEALTH_CHECKS": True}}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

QUEUE_FILE = HOSTSCOPE_HOME / "queue.sqlite3"
CELERY_BROKER_URL = environment.queue_url(QUEUE_FILE)
CELERY_BROKER_PASSWORD = environment.password_in("CELERY_BROKER_PASSWORD_FILE")
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
# Otherwise a busy worker takes one message more than it can run, and an idle one waits. With SQLite's queue, Celery
# would hold each late acknowledgement, and so the next message, for up to two seconds.
CELERY_TASK_ACKS_LATE = not CELERY_BROKER_URL.endswith(str(QUEUE_FILE))
CELERY_WORKER_PREFETCH_MULTIPLIER = 1
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_IMPORTS = ["dashboard.jobs.tasks"]
# A process that is silent for so long is taken for dead.
DEAD_AFTER_SECONDS = 20
# A chunk of posts takes a few seconds. A process that needs so long for one is ended.
LONGEST_READING_SECONDS = 600

LOGIN_URL = "sign-in"
LOGIN_REDIRECT_URL = "cases"
LOGOUT_REDIRECT_URL = "sign-in"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator", "OPTIONS": {"min_length": 10}},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
AUTHENTICATION_BACKENDS = ["axes.backends.AxesStandaloneBackend", "django.contrib.auth.backends.ModelBackend"]
# By name and not by address: a whole unit may come through one proxy, and a guesser from many machines.
AXES_LOCKOUT_PARAMETERS = ["username"]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=15)
AXES_RESET_ON_SUCCESS = True
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_LOCKOUT_TEMPLATE = "locked.html"
AXES_DISABLE_ACCESS_LOG = True  # the audit log has them
AXES_SENSITIVE_PARAMETERS = ["username", "ip_address", "code"]
OTP_TOTP_ISSUER = "Hostscope"
SESSION_COOKIE_AGE = 12 * 3600
SESSION_IDLE_AGE = 3600
SESSION_EXPIRE_AT_BROWSER_CLOSE = True
# Browsers share cookies between the ports of localhost.
SESSION_COOKIE_NAME = "hostscope_session"
CSRF_COOKIE_NAME = "hostscope_csrf"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

FILE_UPLOAD_TEMP_DIR = HOSTSCOPE_HOME / "incoming"
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.TemporaryFileUploadHandler"]

STATIC_URL = "/static/"
_plotly = find_spec("plotly")
STATICFILES_DIRS = [
    _assets / "static",
    *([("plotly", Path(_plotly.origin).parent / "package_data")] if _plotly and _plotly.origin else []),
]
WHITENOISE_USE_FINDERS = True

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"class": "config.logs.WithoutMessages", "format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"axes": {"level": "ERROR"}, "django.request": {"level": "ERROR"}, "waitress.queue": {"level": "ERROR"}},
}
