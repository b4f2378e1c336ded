"""What a release brings to the lexicon: its seed, and its rules for taxonomies."""

from functools import cache
from pathlib import Path

from xxhash import xxh3_64_hexdigest

from seam.skills.lexicon import Lexicon
from zones.core.lexicon import seed

RULES_VERSION = 1  # raise it when the same files would give other terms or verdicts


def release_seed() -> Lexicon:
    return seed.seed_lexicon(seed.DATA)


def release_stamp() -> str:
    """Changes with the seed or the rules, and costs no parsing."""
    return f"{RULES_VERSION}.{_digest(seed.DATA)}"


@cache
def _digest(folder: Path) -> str:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return xxh3_64_hexdigest(b"".join(path.name.encode() + path.read_bytes() for path in files))
