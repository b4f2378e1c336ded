from django import template
from django.conf import settings

register = template.Library()


@register.simple_tag
def has_sign_in() -> bool:
    return settings.IDENTITY is not None
