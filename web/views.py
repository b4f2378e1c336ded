"""What the shared pages have in common."""

from django.views import View

from seam.dispatch import Caller
from web.links import Links


class ProductView(View):
    """A page that either product can serve. Give `core` and `links` to `as_view`, or set them in a subclass."""

    core: Caller = None  # type: ignore[assignment]
    links: Links = None  # type: ignore[assignment]
