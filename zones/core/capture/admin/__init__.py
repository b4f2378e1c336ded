"""Boards, runs and datasets in the admin console."""

from zones.core.capture.admin import boards, origins, runs  # noqa: F401
