"""Settings come from the environment and the data folder. Importing them creates nothing and needs no service."""

import os
from typing import Any
from urllib.parse import urlsplit

from django.utils.csp import CSP

from config.environment import address, secret, trusted_proxies
from config.home import bracketed, derive
from config.identity import identity_settings
from config.mail import mail_settings
from config.stores import ZONE_OF_ALIAS, Stores
from web import MIDDLEWARE as WEB_MIDDLEWARE
from web.api import REST_FRAMEWORK_DEFAULTS

_stores = Stores.from_environment()

JOBCACHE_HOME = _stores.home.path
INDEX_DIR = JOBCACHE_HOME / "index"
DEMO = _stores.home.demo
HAS_DATABASE = _stores.has_database
REDIS_URL = _stores.redis_url
FETCH_VIA = address("JOBCACHE_FETCH_VIA").rstrip("/")
BASE_URL = _stores.home.base_url
IDENTITY = identity_settings()

_model = os.environ.get("JOBCACHE_MODEL", "sentence-transformers/all-MiniLM-L6-v2").strip()
EMBEDDING_MODEL = "" if _model.lower() == "off" else _model

_base = urlsplit(BASE_URL)
DEBUG = False
SECRET_KEY = derive(_stores.home.shared_secret, "django")
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]", bracketed(_base.hostname or "")]
ROOT_URLCONF = "config.urls"

TRUSTED_PROXIES = trusted_proxies()
METRICS_TOKEN = secret("JOBCACHE_METRICS_TOKEN")
SECURE_SSL_REDIRECT = _base.scheme == "https"
SECURE_SSL_HOST = _base.netloc
SECURE_REDIRECT_EXEMPT = ["^healthz$", "^metrics$"]
SECURE_HSTS_SECONDS = 365 * 86_400 if SECURE_SSL_REDIRECT else 0
# Only our own files may run or load, so markup that slipped out of an ad could still do nothing.
SECURE_CSP = {
    "default-src": [CSP.SELF],
    "object-src": [CSP.NONE],
    "base-uri": [CSP.NONE],
    "frame-ancestors": [CSP.NONE],
}

globals().update(mail_settings(_base.hostname))

INSTALLED_APPS = [
    "config",
    "zones.core",
    "zones.careervector",
    "zones.jobcache_app",
    "web",
    "zones.core.console.apps.ConsoleConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.postgres",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "drf_spectacular",
    "rest_framework",
]

MIDDLEWARE = [
    "config.metrics.measure",
    "config.proxies.behind_proxy",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.csp.ContentSecurityPolicyMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "config.middleware.OperatorMiddleware",
    "config.middleware.ZoneMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    *WEB_MIDDLEWARE,
    "zones.careervector.accounts.middleware.SignedInBrowsers",
    "web.identity.gate.Gate",
]
# The admin looks for its middleware in the list above; OperatorMiddleware runs it, for /admin/ alone.
SILENCED_SYSTEM_CHECKS = ["admin.E408", "admin.E409", "admin.E410"]
# Writes are guarded by origin in web.middleware, and the admin's by Django's token as well.
SILENCED_SYSTEM_CHECKS += ["security.W003"]
# HSTS for subdomains and browsers' preload lists binds other sites, which is for the domain's owner to decide.
SILENCED_SYSTEM_CHECKS += ["security.W005", "security.W021"]
# Email is optional, and nothing is sent without a mailer.
SILENCED_SYSTEM_CHECKS += ["mail.W001"]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]


def _database(alias: str) -> dict[str, Any]:
    # A server that vanishes without closing its connections is noticed within a minute, and not after hours.
    patience = {"connect_timeout": 5, "keepalives_idle": 10, "keepalives_interval": 5, "tcp_user_timeout": 60_000}
    options = {**patience, **_stores.login(alias)}
    names = {"NAME": "dbname", "USER": "user", "PASSWORD": "password", "HOST": "host", "PORT": "port"}
    return {
        **{setting: options.pop(name, "") for setting, name in names.items()},
        "ENGINE": "config.db",
        "OPTIONS": options,
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
        "TEST": {"DEPENDENCIES": [], "MIRROR": None if ZONE_OF_ALIAS[alias] == alias else ZONE_OF_ALIAS[alias]},
    }


# With no default, an `atomic()` or `on_commit()` that names no database raises instead of guarding the wrong one.
DATABASES = {"default": {}, **{alias: _database(alias) for alias in ZONE_OF_ALIAS}}
DATABASE_ROUTERS = ["config.db.router.ZoneRouter"]

SESSION_COOKIE_NAME = "operator"
CSRF_COOKIE_NAME = "operator_csrf"
SESSION_COOKIE_PATH = CSRF_COOKIE_PATH = "/admin/"
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = _base.scheme == "https"
CSRF_TRUSTED_ORIGINS = [BASE_URL]
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

TIME_ZONE = "UTC"
USE_I18N = False

STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True  # served from the packages, so there is no collectstatic step

REST_FRAMEWORK = REST_FRAMEWORK_DEFAULTS
SPECTACULAR_SETTINGS = {"ENABLE_DJANGO_DEPLOY_CHECK": False}  # it lints a schema other than the one that we serve

CELERY_BROKER_URL = _stores.broker_url

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"private": {"class": "config.logs.PrivateFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "private"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "django.server": {"handlers": [], "level": "CRITICAL"},
    },
}
