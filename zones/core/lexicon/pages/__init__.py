"""Curation in the admin console."""
