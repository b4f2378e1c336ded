"""A general model knows that words are alike, not that jobs are. This moves its vectors to where like jobs meet.

The numbers are learned from ESCO's and O*NET's alternate titles by scripts/learn_title_space.py.
"""

from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

VERSION = 1
MODEL = "sentence-transformers/all-MiniLM-L6-v2"  # the numbers fit this model alone
FILE = Path(__file__).with_suffix(".npz")

_SHARPNESS = 20


def space_of(model: str) -> str:
    """Names all that decides a vector."""
    return f"{model}+titles.{VERSION}" if model == MODEL else model


def moved(model: str, vectors: NDArray[Any]) -> NDArray[Any]:
    if model != MODEL:
        return vectors
    mean, projection, occupations = _numbers()
    projected = unit((vectors - mean) @ projection)
    # Half-way to the occupations that it most resembles, which is how "RN" comes to lie beside "nurse".
    return unit(projected + unit(np.exp(_SHARPNESS * projected @ occupations.T) @ occupations))


def unit(vectors: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))


@cache
def _numbers() -> tuple[NDArray[Any], NDArray[Any], NDArray[Any]]:
    with np.load(FILE) as file:
        return file["mean"], file["projection"].astype(np.float32), unit(file["occupations"].astype(np.float32))
