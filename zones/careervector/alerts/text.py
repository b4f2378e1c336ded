"""Text from ads and people, made fit for one line of a header or a message."""

import re

from django.utils.text import Truncator

# Controls, and the marks that reverse the direction of what follows.
_UNPRINTED = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def one_line(text: str, longest: int) -> str:
    return Truncator(" ".join(_UNPRINTED.sub(" ", text).split())).chars(longest)[:longest]
