#!/usr/bin/env python3
"""What storing a tournament costs: storage.py SANDTABLE. Run it from the project's root."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

RUNS = 5
DOCTRINES = ["--agent", "doctrine", "--agent", "doctrine:rush", "--seed", "1879"]


def measure(*arguments: str) -> tuple[float, float]:
    """The seconds that a command takes, and its peak memory in MB (on Linux)."""
    started = time.perf_counter()
    child = subprocess.Popen([sys.argv[1], *arguments], stdout=subprocess.DEVNULL)
    peak = 0
    # A child's own account of its peak includes this interpreter's, from before it began.
    status = Path(f"/proc/{child.pid}/status")
    while os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT) is None:
        lines = status.read_text().splitlines()
        peak = next((int(line.split()[1]) for line in lines if "VmHWM" in line), peak)
        time.sleep(0.02)
    if child.wait() != 0:
        sys.exit(f"failed: {arguments}")
    return time.perf_counter() - started, peak / 1024


def speed(scenario: str, pairs: int, file: Path) -> None:
    """Runs with and without storage take turns, so that the machine's moods fall on both."""
    games = ["tournament", "--scenario", scenario, "--pairs", str(pairs), *DOCTRINES]
    ratios = []
    for _ in range(RUNS):
        bare, stored = measure(*games)[0], measure(*games, "--out", str(file))[0]
        ratios.append(bare / stored)
        size = file.stat().st_size / (2 * pairs)
        file.unlink()
    print(
        f"{scenario}: stored speed is {statistics.median(ratios):.3f} of bare "
        f"({min(ratios):.2f} to {max(ratios):.2f}); {size:.0f} bytes a game"
    )


def scale(games: int, file: Path) -> None:
    scenario = ["--scenario", "studies/open-field.toml", "--pairs", str(games // 2)]
    played = measure("tournament", *scenario, *DOCTRINES, "--out", str(file))
    rated = measure("rate", str(file))
    file.unlink()
    for what, (seconds, peak) in [("played", played), ("rated", rated)]:
        print(f"{games} games {what} in {seconds:.2f} seconds and {peak:.1f} MB")


with tempfile.TemporaryDirectory() as folder:
    database = Path(folder) / "games.db"
    speed("scruby-outpost", 3000, database)
    speed("tafelblitz-crossroads", 500, database)
    speed("sword-skirmish", 500, database)
    scale(100_000, database)
    scale(1_000_000, database)
