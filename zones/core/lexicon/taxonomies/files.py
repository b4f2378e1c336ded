"""From files, folders, zips or the publisher to a harvest."""

import csv
import gzip
import io
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path, PurePath
from typing import IO, Protocol
from xml.etree.ElementTree import ParseError

from seam.fetch import Client, FetchError
from seam.messages.base import Invalid
from seam.tables import UnreadableFile
from zones.core.lexicon.taxonomies import esco, onet, stackoverflow, wikidata
from zones.core.lexicon.taxonomies.concepts import Concept, Harvest, Proposal
from zones.core.lexicon.taxonomies.credits import CREDITS

MAX_FILE_BYTES = 200 << 20
MAX_ZIP_BYTES = 1 << 30  # unpacked
MAX_FILES = 1_000
DOWNLOAD_SECONDS = 600

Progress = Callable[[str], None]
NamedFile = tuple[str, IO[bytes]]

_SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx", ".xml", ".json", ".zip")
_WRONG_SHAPE = (KeyError, TypeError, AttributeError)
_DAMAGE = (
    UnreadableFile,
    ValueError,
    ParseError,
    csv.Error,
    zipfile.BadZipFile,
    gzip.BadGzipFile,
    zlib.error,
    EOFError,
    RuntimeError,
)


class Source(Protocol):
    def download(self, client: Client, progress: Progress) -> Iterator[tuple[str, bytes]]: ...

    def read(self, file: IO[bytes], name: str, harvest: Harvest) -> bool:
        """Whether the file is one of this source's."""

    def proposals(self, concepts: dict[str, Concept]) -> Iterator[Proposal]: ...


# Where several name one skill, the earlier gives its spelling and kind.
SOURCES: dict[str, Source] = {"esco": esco, "wikidata": wikidata, "onet": onet, "stackoverflow": stackoverflow}


def on_disk(paths: Iterable[Path]) -> Iterator[NamedFile]:
    for given in paths:
        found = sorted(path for path in given.rglob("*") if _is_wanted(path.name)) if given.is_dir() else [given]
        for path in found:
            try:
                file = path.open("rb")
            except OSError as error:
                raise Invalid(f"{path} cannot be read: {str(error.strerror).lower()}.") from error
            with file:
                yield path.name, file


def downloaded(source: str, progress: Progress) -> Iterator[NamedFile]:
    name = CREDITS[source].name
    progress(f"Downloading {name}")
    try:
        with Client(seconds=DOWNLOAD_SECONDS) as client:
            files = list(SOURCES[source].download(client, progress))
    except (FetchError, *_WRONG_SHAPE) as error:
        cause = error if isinstance(error, FetchError) else "The reply is not in the publisher's format."
        raise Invalid(f"{name} could not be downloaded. {cause} Its files can be imported instead.") from error
    return in_memory(files)


def in_memory(files: Iterable[tuple[str, bytes]]) -> Iterator[NamedFile]:
    return ((name, io.BytesIO(content)) for name, content in files)


def gather(
    source: str, files: Iterable[NamedFile], harvest: Harvest, progress: Progress
) -> tuple[list[str], list[str]]:
    """Read the files into the harvest. Gives the names of those used, and of those passed over."""
    used: list[str] = []
    passed: list[str] = []
    for name, file in files:
        try:
            for name, member in _members(name, file):  # noqa: B020 (an error names the member)
                progress(f"Reading {name}")
                (used if SOURCES[source].read(member, name, harvest) else passed).append(name)
        except _WRONG_SHAPE as error:
            raise Invalid(f"{name} is not in a format of {CREDITS[source].name}.") from error
        except _DAMAGE as error:
            raise Invalid(f"{name} cannot be read: {error}.") from error
    if not used:
        seen = ", ".join(passed[:5]) or "an empty folder or zip"
        raise Invalid(f"Found no skills, relations or occupations of {CREDITS[source].name} in {seen}.")
    return used, passed


def _members(name: str, file: IO[bytes]) -> Iterator[NamedFile]:
    _check_size(file.seek(0, io.SEEK_END), MAX_FILE_BYTES)
    file.seek(0)
    if name.lower().endswith(".gz"):
        with gzip.open(file) as packed:
            content = packed.read(MAX_FILE_BYTES + 1)
        _check_size(len(content), MAX_FILE_BYTES)
        yield name[:-3], io.BytesIO(content)
        return
    if not name.lower().endswith(".zip"):
        yield name, file
        return
    with zipfile.ZipFile(file) as archive:
        members = [member for member in archive.infolist() if _is_wanted(PurePath(member.filename).name)]
        if len(members) > MAX_FILES:
            raise UnreadableFile(f"it holds more than the limit of {MAX_FILES:,} files")
        _check_size(sum(member.file_size for member in members), MAX_ZIP_BYTES)
        for member in members:
            _check_size(member.file_size, MAX_FILE_BYTES)
            if not member.filename.lower().endswith(".zip"):
                with archive.open(member) as packed:  # with a size, so that one that lies is not inflated whole
                    content = packed.read(member.file_size + 1)
                yield PurePath(member.filename).name, io.BytesIO(content)


def _is_wanted(name: str) -> bool:
    return name.lower().removesuffix(".gz").endswith(_SUFFIXES) and not name.startswith(".")


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        raise UnreadableFile(f"it holds more than the limit of {limit >> 20:,} MB")
