from django.contrib.admin import apps


class ConsoleConfig(apps.AdminConfig):
    """Django's admin app, with our site as `admin.site`."""

    default_site = "zones.core.console.site.Console"
