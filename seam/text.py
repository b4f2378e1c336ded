"""Text from outside, made fit to store and to print."""

import re

# A terminal's colour or cursor code goes whole, or its digits would stay behind.
_CONTROLS = re.compile("\x1b\\[[\\d;]{0,20}[A-Za-z]|[\0-\x08\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_BREAKS = re.compile("\r\n?|[\x0b\x0c\x85]")


def printable(text: str) -> str:
    """With no control character but tabs and line feeds, and nothing that Postgres or XML refuses."""
    return text if text.isprintable() else _CONTROLS.sub("", _BREAKS.sub("\n", text))
