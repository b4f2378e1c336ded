from django.conf import settings

from web.identity.types import IdentitySettings


def setup() -> IdentitySettings:
    """For code that runs only where a provider is set."""
    assert settings.IDENTITY
    return settings.IDENTITY
