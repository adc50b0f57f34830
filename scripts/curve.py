#!/usr/bin/env python3
"""Plot the strength of a run's models against the processor time that they took.

Usage: curve.py SANDTABLE RUN PICTURE. It needs matplotlib.
"""

import json
import sys
from itertools import accumulate
from pathlib import Path

from matplotlib.figure import Figure
from pooled import pooled

BOOKS = {
    "the five rule sets that it trained on": (
        ["scruby", "tafelblitz", "sword", "shieldwall", "patrol"],
        range(2001, 2041),
    ),
    "musket, kept out of training": (["musket"], range(2001, 2121)),
}
POINTS = 9


def main(sandtable: str, run: str, picture: str) -> None:
    generations = json.loads(Path(run, "run.json").read_text())["generations"]
    hours = list(accumulate(one["processor_seconds"] / 3600 for one in generations))
    marks = (hours[-1] * (point / (POINTS - 1)) ** 1.5 for point in range(POINTS))
    chosen = sorted({sum(spent < mark for spent in hours) for mark in marks})
    agents = [
        f"--agent=policy:model={run}/models/{n + 1:03}.safetensors" for n in chosen
    ]
    spent = [hours[number] for number in chosen]
    figure = Figure(figsize=(7, 3.5), layout="constrained")
    axes = figure.subplots()
    for label, (books, seeds) in BOOKS.items():
        battles = (
            f"--scenario=random:{book}:{seed}" for book in books for seed in seeds
        )
        flags = ["--pairs=3", "--agent=doctrine", *agents, *battles]
        theirs = pooled(sandtable, *flags).values()
        ours = [1 - score.mean for score in theirs]
        (line,) = axes.plot(spent, ours, "o-", label=label)
        low, high = [1 - it.high for it in theirs], [1 - it.low for it in theirs]
        axes.fill_between(spent, low, high, color=line.get_color(), alpha=0.15, lw=0)
        print(label, *(f"{x:.2f} h: {y:.3f}" for x, y in zip(spent, ours, strict=True)))
    axes.axhline(0.5, color="grey", linewidth=0.8)
    axes.set(xlabel="core-hours of training", ylabel="policy's score against doctrine")
    axes.legend(frameon=False)
    figure.savefig(picture, dpi=110)


if __name__ == "__main__":
    main(*sys.argv[1:])
