"""Who is asking, and what they may use. It has no tables, and does nothing unless `settings.IDENTITY` is set."""
