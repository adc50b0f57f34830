#!/usr/bin/env python3
"""Play a gauntlet, and give the first agent's score against each rival over all the scenarios.

Usage: pooled.py SANDTABLE FLAGS..., where the flags are those of `tournament`.
"""

import sys
from typing import NamedTuple

from usage import ask


class Score(NamedTuple):
    games: int
    mean: float
    low: float
    high: float


def pooled(sandtable: str, *flags: str) -> dict[str, Score]:
    report = ask(sandtable, "tournament", "--gauntlet", "--seed=1879", *flags)
    if test := report.get("sprt"):
        print(f"sequential test: {test['verdict']}, with LLR {test['llr']:.2f}")
    scores = {}
    for rival in dict.fromkeys(one["b"] for one in report["pairings"]):
        rows = (one["penta"] for one in report["pairings"] if one["b"] == rival)
        penta = [sum(column) for column in zip(*rows, strict=True)]
        stats = ask(sandtable, "stats", "--penta", ",".join(map(str, penta)))
        bounds = stats["score_low"], stats["score_high"]
        scores[rival] = Score(2 * sum(penta), stats["score"], *bounds)
    return scores


if __name__ == "__main__":
    for name, (games, mean, low, high) in pooled(*sys.argv[1:]).items():
        print(f"against {name}: {mean:.3f} ({low:.3f} to {high:.3f}), {games} games")
