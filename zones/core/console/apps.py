from django.contrib.admin import apps


class ConsoleConfig(apps.SimpleAdminConfig):
    """Django's admin app, with our site as `admin.site`. config decides when its pages are loaded."""

    default_site = "zones.core.console.site.Console"
