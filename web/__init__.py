"""What both edges show: layout, search page, role page, and the shape of the API. No models."""

MIDDLEWARE = [
    "web.middleware.same_site_writes",
    "web.middleware.RefusalMiddleware",
]
