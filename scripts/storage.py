#!/usr/bin/env python3
"""What storing a tournament costs: storage.py SANDTABLE. Run it from the project's root."""

import statistics
import sys
import tempfile
from pathlib import Path

from usage import measure

RUNS = 5
DOCTRINES = ["--agent", "doctrine", "--agent", "doctrine:rush", "--seed", "1879"]


def speed(scenario: str, pairs: int, file: Path) -> None:
    """Runs with and without storage take turns, so that the machine's moods fall on both."""
    games = [
        sys.argv[1],
        "tournament",
        "--scenario",
        scenario,
        "--pairs",
        str(pairs),
        *DOCTRINES,
    ]
    ratios = []
    for _ in range(RUNS):
        bare, stored = (
            measure(*games).seconds,
            measure(*games, "--out", str(file)).seconds,
        )
        ratios.append(bare / stored)
        size = file.stat().st_size / (2 * pairs)
        file.unlink()
    print(
        f"{scenario}: stored speed is {statistics.median(ratios):.3f} of bare "
        f"({min(ratios):.2f} to {max(ratios):.2f}); {size:.0f} bytes a game"
    )


def scale(games: int, file: Path) -> None:
    scenario = ["--scenario", "studies/open-field.toml", "--pairs", str(games // 2)]
    played = measure(
        sys.argv[1], "tournament", *scenario, *DOCTRINES, "--out", str(file)
    )
    rated = measure(sys.argv[1], "rate", str(file))
    file.unlink()
    for what, (seconds, _, peak, _) in [("played", played), ("rated", rated)]:
        print(f"{games} games {what} in {seconds:.2f} seconds and {peak:.1f} MB")


with tempfile.TemporaryDirectory() as folder:
    database = Path(folder) / "games.db"
    speed("scruby-outpost", 3000, database)
    speed("tafelblitz-crossroads", 500, database)
    speed("sword-skirmish", 500, database)
    scale(100_000, database)
    scale(1_000_000, database)
