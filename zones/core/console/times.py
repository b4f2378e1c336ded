from datetime import datetime, timedelta

from django.utils.timesince import timesince


def relative(moment: datetime, now: datetime) -> str:
    """Such as "3 hours ago" or "in 2 days"."""
    if abs(now - moment) < timedelta(minutes=1):
        return "just now" if moment <= now else "in a moment"
    words = f"{timesince(moment, now, depth=1)} ago" if moment < now else f"in {timesince(now, moment, depth=1)}"
    return words.replace("\xa0", " ")
