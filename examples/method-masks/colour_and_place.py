"""A segmentation method: a prior on each pixel's place, refined by each image's colours.

reproduce runs this file with a folder as its last argument. docs/extending.md
describes the files in it.
"""

from __future__ import annotations

import csv
import json
import sys
from collections import defaultdict
from pathlib import Path

FOREGROUND, VOID = 1, 255


def read_rows(path: Path) -> list[list[float]]:
    with open(path, newline="") as file:
        return [[float(cell) for cell in row] for row in csv.reader(file)]


def fit_prior(masks: list[list[float]]) -> list[float]:
    """Return how often each pixel is foreground, kept away from 0 and 1."""
    return [(labels.count(FOREGROUND) + 1) / (len(labels) - labels.count(VOID) + 2) for labels in zip(*masks)]


def segment(image: list[float], prior: list[float], levels: int, threshold: float) -> list[int]:
    """Take a colour for the object's if it lies where the object tends to be."""
    channels = [min(int(value * levels), levels - 1) for value in image]
    colours = list(zip(channels[0::3], channels[1::3], channels[2::3]))
    inside: dict[tuple[int, int, int], float] = defaultdict(float)
    outside: dict[tuple[int, int, int], float] = defaultdict(float)
    area = sum(prior)
    for colour, p in zip(colours, prior):
        inside[colour] += p / area
        outside[colour] += (1 - p) / (len(prior) - area)
    odds = [p * inside[colour] / ((1 - p) * outside[colour]) for colour, p in zip(colours, prior)]
    return [int(o / (1 + o) > threshold) for o in odds]


def main() -> None:
    folder = Path(sys.argv[-1])
    options = json.loads((folder / "task.json").read_text(encoding="utf-8"))["options"]
    prior = fit_prior(read_rows(folder / "train-masks.csv"))
    for split in ("validation", "test"):
        images = read_rows(folder / f"{split}-images.csv")
        with open(folder / f"{split}-predictions.csv", "w", newline="") as file:
            csv.writer(file).writerows(segment(image, prior, options["levels"], options["threshold"]) for image in images)


if __name__ == "__main__":
    main()
