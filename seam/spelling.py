"""Text without the marks that people type in different ways."""

import re
import unicodedata

_MARKS = re.compile(r"[\u0300-\u036f'’‘`´ʻʼ\u200b-\u200f]")
_INITIALS = re.compile(r"\b(?:[A-Za-z]\.){1,3}[A-Za-z]\b\.?")


def plain(text: str) -> str:
    """The text without accents, apostrophes or the dots of "U.S.", in its own case."""
    text = _MARKS.sub("", unicodedata.normalize("NFKD", text))
    return _INITIALS.sub(lambda initials: initials[0].replace(".", ""), text) if "." in text else text
