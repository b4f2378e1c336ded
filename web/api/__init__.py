"""The JSON API's conventions. Settings import this module, so it imports nothing."""

REST_FRAMEWORK_DEFAULTS = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PERMISSION_CLASSES": [],
    "UNAUTHENTICATED_USER": None,
    # The schema takes its media types from this. Views decode JSON themselves, and an upload names its own parser.
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["web.api.base.Renderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "web.api.base.AlwaysJSON",
    "DEFAULT_SCHEMA_CLASS": "web.api.schema.ViewSchema",
    "EXCEPTION_HANDLER": "web.api.base.handle_exception",
    "URL_FORMAT_OVERRIDE": None,
}
