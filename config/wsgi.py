import os

from django.core.wsgi import get_wsgi_application
from django.urls import get_resolver

os.environ["DJANGO_SETTINGS_MODULE"] = "config.settings"
application = get_wsgi_application()
get_resolver().check()  # imports every view, so that the first visitor does not wait for it
