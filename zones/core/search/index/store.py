"""Append-only files, and the manifest that says how much of each belongs to a corpus version.

A reader sees only what the manifest names, and the manifest is replaced in one step, so no batch is ever half seen.
"""

import mmap
import os
import weakref
import zlib
from datetime import datetime
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
from numpy.typing import DTypeLike, NDArray

FORMAT = 2

type Array = NDArray[Any]


class Damaged(Exception):
    """The index is missing, broken or of another format. It is derived, so the cure is to build it again."""


class Extent(msgspec.Struct, frozen=True, array_like=True):
    size: int = 0
    checksum: int = 0


class Span(msgspec.Struct, frozen=True, array_like=True):
    """The rows that one segment of postings covers."""

    start: int
    end: int

    @property
    def name(self) -> str:
        return f"postings-{self.start}-{self.end}"


class Manifest(msgspec.Struct):
    generation: str  # the folder; a rebuild starts a new one
    format: int = FORMAT
    version: int = 0
    published_at: datetime | None = None  # with the version, tells this corpus from a restored or wiped one
    rows: int = 0
    live: bytes = b""  # a bit a row; a changed role gets a new row
    segments: list[Span] = []
    files: dict[str, Extent] = {}


class Reader:
    """Pieces of a large file. Copying one is quicker than faulting it in from a map, and leaves no pages behind."""

    def __init__(self, path: Path) -> None:
        try:
            self._file = os.open(path, os.O_RDONLY)
        except FileNotFoundError as error:
            raise Damaged(f"{path.name} is missing") from error
        weakref.finalize(self, os.close, self._file)

    def read(self, start: int, end: int) -> bytes:
        return os.pread(self._file, end - start, start)


class Store:
    def __init__(self, root: Path, manifest: Manifest) -> None:
        self.root, self.manifest = root, manifest
        self.folder = root / manifest.generation

    @classmethod
    def open(cls, root: Path) -> Store:
        try:
            manifest = msgspec.msgpack.decode((root / "manifest").read_bytes(), type=Manifest)
        except (OSError, msgspec.DecodeError) as error:
            raise Damaged("the manifest cannot be read") from error
        if manifest.format != FORMAT:
            raise Damaged("it has another format")
        return cls(root, manifest)

    def array(self, name: str, dtype: DTypeLike) -> Array:
        size = self.size(name)
        if not size:
            return np.empty(0, dtype)
        try:
            with (self.folder / name).open("rb") as file:
                return np.frombuffer(mmap.mmap(file.fileno(), size, access=mmap.ACCESS_READ), dtype)
        except (FileNotFoundError, ValueError) as error:
            raise Damaged(f"{name} is missing or cut short") from error

    def reader(self, name: str) -> Reader:
        return Reader(self.folder / name if name in self.manifest.files else Path(os.devnull))

    def size(self, name: str) -> int:
        return self.manifest.files.get(name, Extent()).size

    def live(self) -> Array:
        return np.unpackbits(np.frombuffer(self.manifest.live, np.uint8), count=self.manifest.rows).view(bool)

    def append(self, name: str, data: Array | bytes) -> None:
        if not len(data):
            return
        extent = self.manifest.files.get(name, Extent())
        with (self.folder / name).open("ab") as file:
            file.truncate(extent.size)  # whatever a killed writer left behind
            written = file.write(data)
        self.manifest.files[name] = Extent(extent.size + written, zlib.crc32(data, extent.checksum))

    def commit(self) -> None:
        draft = self.root / "manifest.next"
        draft.write_bytes(msgspec.msgpack.encode(self.manifest))
        draft.replace(self.root / "manifest")
        self.sweep()

    def sweep(self) -> None:
        for path in self.folder.iterdir():
            if path.name not in self.manifest.files:
                path.unlink()

    def verify(self, *, thoroughly: bool) -> None:
        """Files are never synced to disk, since a checksum at start finds what a power cut tore."""
        if not self.folder.is_dir():
            raise Damaged("its folder is gone")
        for name, extent in self.manifest.files.items():
            path = self.folder / name
            if not path.is_file() or path.stat().st_size < extent.size:
                raise Damaged(f"{name} is missing or cut short")
            if thoroughly and zlib.crc32(self.array(name, np.uint8)) != extent.checksum:
                raise Damaged(f"{name} has changed")
