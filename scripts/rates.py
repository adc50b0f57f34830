#!/usr/bin/env python3
"""Work out the cost of a hundred million games, from the rate of one shard on one core."""

import tempfile
import time
from pathlib import Path

import sandtable as st

GAMES = 100_000_000
MATCHES = [
    ("scruby-outpost", "doctrine", 2000),
    ("tafelblitz-crossroads", "doctrine", 1000),
    ("sword-skirmish", "doctrine", 1000),
    ("scruby-outpost", "policy", 1000),
    ("scruby-outpost", "zero:sims=16", 50),
]


def main() -> None:
    for name, agent, pairs in MATCHES:
        scenario = st.Scenario(name)
        with tempfile.TemporaryDirectory() as folder:
            out, began = Path(folder, "games.db"), time.perf_counter()
            st.tournament(scenario, [agent, agent], pairs=pairs, threads=1, out=out)
            rate = 2 * pairs / (time.perf_counter() - began)
            size = out.stat().st_size / (2 * pairs)
        print(
            f"{name}, {agent}: {rate:,.0f} games/s, {GAMES / rate / 3600:,.0f} core-hours, "
            f"{GAMES * size / 1e9:.0f} GB"
        )


if __name__ == "__main__":
    main()
