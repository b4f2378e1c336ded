"""Typed values as compact bytes for a database column."""

import threading
from functools import cache
from typing import Any

import msgspec
import zstandard


class _Codecs(threading.local):
    """Making a codec costs more than using it, and one cannot be shared between threads."""

    def __init__(self) -> None:
        self.compress = zstandard.ZstdCompressor(level=1).compress
        self.decompress = zstandard.ZstdDecompressor().decompress


_codecs = _Codecs()


def pack(value: object) -> bytes:
    return _codecs.compress(msgspec.msgpack.encode(value))


def unpack[T](data: bytes | memoryview, as_type: type[T]) -> T:
    value: T = _decoder(as_type).decode(_codecs.decompress(data))  # type: ignore[arg-type]
    return value


@cache
def _decoder(as_type: type) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(as_type)
