"""The JSON API's conventions. Settings import this module, so it imports nothing."""

REST_FRAMEWORK_DEFAULTS = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PERMISSION_CLASSES": [],
    "UNAUTHENTICATED_USER": None,
    "DEFAULT_RENDERER_CLASSES": ["web.api.base.Renderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "web.api.base.AlwaysJSON",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "web.api.base.handle_exception",
    "URL_FORMAT_OVERRIDE": None,
}
