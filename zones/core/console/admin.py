from django.contrib import admin
from django.contrib.auth import admin as accounts

# The one operator account has no password and no groups, so there is nothing to manage.
admin.site.unregister([accounts.User, accounts.Group])  # type: ignore[attr-defined]
