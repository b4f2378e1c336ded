"""Typed values as compact bytes for a database column."""

from functools import cache
from typing import Any, TypeVar

import msgspec
import zstandard

T = TypeVar("T")


def pack(value: object) -> bytes:
    return zstandard.compress(msgspec.msgpack.encode(value), 1)


def unpack(data: bytes | memoryview, as_type: type[T]) -> T:
    value: T = _decoder(as_type).decode(zstandard.decompress(data))  # type: ignore[arg-type]
    return value


@cache
def _decoder(as_type: type) -> msgspec.msgpack.Decoder[Any]:
    return msgspec.msgpack.Decoder(as_type)
