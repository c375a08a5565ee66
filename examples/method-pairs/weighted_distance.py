"""A verification method: logistic regression on the squared differences of a pair.

reproduce runs this file with a folder as its last argument. docs/extending.md
describes the files in it.
"""

from __future__ import annotations

import csv
import json
import math
import random
import sys
from pathlib import Path


def read_split(folder: Path, split: str) -> tuple[list[list[float]], list[int]]:
    """Return each pair's inputs, and the labels, which the test split lacks."""
    with open(folder / f"{split}-samples.csv", newline="") as file:
        samples = [[float(cell) for cell in row] for row in csv.reader(file)]
    with open(folder / f"{split}-pairs.csv", newline="") as file:
        pairs = list(csv.DictReader(file))
    inputs = [describe(samples[int(p["left"])], samples[int(p["right"])]) for p in pairs]
    return inputs, [int(p["label"]) for p in pairs if "label" in p]


def describe(left: list[float], right: list[float]) -> list[float]:
    """Return the squared difference in each feature, and 1 for the bias."""
    return [(a - b) ** 2 for a, b in zip(left, right)] + [1.0]


def score(weights: list[float], x: list[float]) -> float:
    """Return the log odds of a match."""
    return sum(w * value for w, value in zip(weights, x))


def fit(inputs: list[list[float]], labels: list[int], epochs: int, rate: float, rng: random.Random) -> list[float]:
    """Descend the gradient, with steps that do not depend on a feature's scale."""
    mean_squares = [sum(value**2 for value in column) / len(column) or 1.0 for column in zip(*inputs)]
    weights = [0.0] * len(mean_squares)
    for epoch in range(epochs):
        step = rate * (1 - epoch / epochs)
        for i in rng.sample(range(len(inputs)), len(inputs)):
            error = labels[i] - (1 + math.tanh(score(weights, inputs[i]) / 2)) / 2
            weights = [w + step * error * x / m for w, x, m in zip(weights, inputs[i], mean_squares)]
    return weights


def main() -> None:
    folder = Path(sys.argv[-1])
    task = json.loads((folder / "task.json").read_text(encoding="utf-8"))
    options = task["options"]
    inputs, labels = read_split(folder, "train")
    weights = fit(inputs, labels, options["epochs"], options["rate"], random.Random(task["seed"]))
    for split in ("validation", "test"):
        inputs, _ = read_split(folder, split)
        (folder / f"{split}-scores.csv").write_text("".join(f"{score(weights, x)}\n" for x in inputs))


if __name__ == "__main__":
    main()
