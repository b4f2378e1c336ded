"""Marked text, the form that HTML and Markdown are both turned into: lines, with control characters for structure."""

import re

HEADING = "\x01"  # anywhere in a line, as is ITEM
ITEM = "\x02"
BOLD = "\x03"
END_BOLD = "\x04"
LINK = "\x05"  # LINK address LABEL words END_LINK
LABEL = "\x06"
END_LINK = "\x07"

# Controls other than white space, lone surrogates, and characters that are invisible or reverse the text after them.
CONTROLS = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f-\x84\x86-\x9f\xad\u200b\u202a-\u202e\u2060\u2066-\u2069\ud800-\udfff\ufeff]"
)
_PLAIN_BYTES = bytes([*b"\t\n\r", *range(0x20, 0x7F)])


def without_controls(text: str) -> str:
    """Most ads have none, which shows sooner in the few characters that are not plain ASCII."""
    unusual = text.encode(errors="surrogatepass").translate(None, _PLAIN_BYTES).decode(errors="surrogatepass")
    for control in set(CONTROLS.findall(unusual)):
        text = text.replace(control, "")
    return text
