"""Learn zones/core/meaning/title_space.npz from the alternate titles of ESCO's and O*NET's occupations.

    python scripts/learn_title_space.py occupations_en.csv "Alternate Titles.txt"

Raise `title_space.VERSION` afterwards, so that stored vectors are made again.
"""

import csv
import random
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from zones.core.meaning import title_space
from zones.core.meaning.encoders import sentence_encoder

DIMENSIONS = 256
SHRINKAGE, EMPHASIS = 0.4, 0.3

Matrix = NDArray[np.floating]


def labelled_titles(esco: Path, onet: Path) -> list[tuple[str, str]]:
    groups: dict[str, set[str]] = defaultdict(set)
    for row in csv.DictReader(esco.read_text("utf-8").splitlines(keepends=True)):
        titles = [row["preferredLabel"], *row["altLabels"].replace(" | ", "\n").split("\n")[:7]]
        groups[f"e{row['code']}"] |= {title.strip().lower() for title in titles if title.strip()}
    alternates = defaultdict(list)
    for row in csv.DictReader(onet.read_text("utf-8").splitlines(), delimiter="\t"):
        alternates[f"o{row['O*NET-SOC Code']}"].append(row["Alternate Title"].lower())
    chance = random.Random(0)
    groups |= {code: set(chance.sample(titles, min(len(titles), 14))) for code, titles in alternates.items()}
    return [(code, title) for code, titles in groups.items() for title in sorted(titles)]


def learn(codes: list[str], vectors: Matrix) -> None:
    """Linear discriminant analysis: shrink what varies within an occupation, stretch what tells them apart."""
    _, group, sizes = np.unique(codes, return_inverse=True, return_counts=True)
    centres = np.zeros((len(sizes), vectors.shape[1]))
    np.add.at(centres, group, vectors / sizes[group, None])
    within = np.cov((vectors - centres[group]).T)
    spread, axes = np.linalg.eigh(within + SHRINKAGE * within.trace() / len(within) * np.eye(len(within)))
    whitening = axes / np.sqrt(spread)
    spread, axes = np.linalg.eigh(np.cov((centres @ whitening).T))
    projection = whitening @ (axes[:, -DIMENSIONS:] * spread[-DIMENSIONS:] ** EMPHASIS)
    mean = vectors.mean(axis=0)
    occupations = title_space.unit((centres - mean) @ projection)
    np.savez_compressed(
        title_space.FILE,
        mean=mean.astype(np.float32),
        projection=projection.astype(np.float16),
        occupations=np.round(occupations * 127).astype(np.int8),
    )


if __name__ == "__main__":
    rows = labelled_titles(Path(sys.argv[1]), Path(sys.argv[2]))
    learn([code for code, _ in rows], sentence_encoder(title_space.MODEL)([title for _, title in rows]))
