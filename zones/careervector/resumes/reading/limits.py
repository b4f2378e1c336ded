"""How large a résumé may be, and the refusal of one that cannot be read."""

from seam.messages.base import Invalid

MAX_MEGABYTES = 10
MAX_BYTES = MAX_MEGABYTES * 2**20
MAX_UNPACKED_BYTES = 10 * 2**20  # of the text parts of a DOCX or ODT; pictures are never unpacked
MAX_PAGES = 50
MAX_TAGS = 20_000  # of HTML, whose parser slows with the square of the nesting
MAX_CHARACTERS = 200_000
MAX_MEMORY = 512 * 2**20
MAX_SECONDS = 10  # of CPU time

TOO_LARGE = f"This file is over the limit of {MAX_MEGABYTES} MB. Save it without pictures, or paste its text."
TOO_LONG = f"This has more text than the limit of {MAX_CHARACTERS:,} characters. Keep only the résumé itself."
TOO_HEAVY = (
    f"This cannot be read within the limits of {MAX_MEMORY >> 20} MB of memory and {MAX_SECONDS} seconds, and may be "
    "damaged. Save it again without drawings, or paste its plain text."
)
LOCKED = "This file is protected by a password. Save a copy without the password, or paste its text."


class Unreadable(Invalid):
    """The text names the cause and the cure."""


def damaged(kind: str) -> Unreadable:
    return Unreadable(f"This {kind} is damaged or incomplete. Save it again, or paste its text.")
