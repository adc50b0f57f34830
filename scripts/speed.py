#!/usr/bin/env python3
"""Ratios of speed, each within one run: against an earlier binary, by size, and by threads.

Usage: speed.py SANDTABLE [EARLIER]. Each ratio is the median and the range of three rounds.
"""

import statistics
import sys
import tempfile
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from limits import ARMIES, battle
from usage import ask, measure

# Each with the pairs of games that take doctrines about two seconds.
PAIRS = {
    "scruby-outpost": 1500,
    "tafelblitz-crossroads": 600,
    "sword-skirmish": 800,
    "tafelblitz-kampfgruppe": 25,
}
SMALL = list(PAIRS)[:3]
ROUNDS = 3

Ratios = Iterator[tuple[str, float]]


def bench(sandtable: str, scenario: str) -> Any:
    return ask(sandtable, "bench", f"--scenario={scenario}")["scenarios"][0]


def doctrine_games(sandtable: str, scenario: str) -> float:
    """Those in a second, not counting the time to load."""
    flags = [f"--scenario={scenario}", "--threads=1", *["--agent=doctrine"] * 2]
    few, many = (
        measure(sandtable, "tournament", *flags, f"--pairs={pairs}").processor_seconds
        for pairs in [1, 1 + PAIRS[scenario]]
    )
    return 2 * PAIRS[scenario] / (many - few)


def beside(sandtable: str, earlier: str) -> Ratios:
    for name in PAIRS:
        ours, games = bench(sandtable, name), doctrine_games(earlier, name)
        yield f"{name}, executor's games", ours["executor"]["games_per_s"] / games
        yield f"{name}, doctrine's games", doctrine_games(sandtable, name) / games
        if name in SMALL:
            steps = bench(earlier, name)["steps_per_s"]
            yield f"{name}, random steps", ours["steps_per_s"] / steps


def by_size(sandtable: str) -> Ratios:
    """What a decision costs with ten times the units, on ten times the area."""
    with tempfile.TemporaryDirectory() as folder:
        for rules in ARMIES:
            file, speeds = Path(folder, "battle.toml"), []
            for text in [battle(rules), battle(rules, 80, (228, 152), 80)]:
                file.write_text(text)
                speeds.append(bench(sandtable, str(file)))
            small, large = speeds
            yield f"{rules}, a random step", small["steps_per_s"] / large["steps_per_s"]
            for who in ["executor", "free_hand"]:
                ratio = small[who]["decisions_per_s"] / large[who]["decisions_per_s"]
                yield f"{rules}, a decision of {who}", ratio


def by_threads(sandtable: str) -> Ratios:
    """Two processes that share nothing show what the machine's second core is good for."""

    def seconds(name: str, threads: int) -> float:
        flags = [f"--scenario={name}", f"--agent=commander:threads={threads}"]
        return float(ask(sandtable, "bench", *flags)["paces"][0]["seconds"])

    for name in SMALL:
        one, two = seconds(name, 1), seconds(name, 2)
        with ThreadPoolExecutor() as pool:
            apart = statistics.mean(pool.map(seconds, [name] * 2, [1] * 2))
        yield f"{name}, two threads", one / two
        yield f"{name}, two processes", 2 * one / apart


def report(ratios: Callable[..., Ratios], *binaries: str) -> None:
    rounds = defaultdict(list)
    for _ in range(ROUNDS):
        for name, ratio in ratios(*binaries):
            rounds[name].append(ratio)
    for name, seen in rounds.items():
        middle, least, most = statistics.median(seen), min(seen), max(seen)
        print(f"{name}: {middle:.2f} ({least:.2f} to {most:.2f})", flush=True)


if __name__ == "__main__":
    report(by_threads, sys.argv[1])
    report(by_size, sys.argv[1])
    if sys.argv[2:]:
        report(beside, *sys.argv[1:])
