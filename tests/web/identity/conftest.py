from tests.support.identity import configure, provider, store  # noqa: F401
