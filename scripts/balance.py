#!/usr/bin/env python3
"""The first side's score between two commanders of level 3, and how their games ended.

Usage: balance.py SANDTABLE SCENARIO GAMES
"""

import os
import re
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from usage import ask

PLAYERS = ["commander:level=3,threads=1"] * 2


def main(sandtable: str, scenario: str, count: str) -> None:
    def play(seed: int) -> Any:
        return ask(sandtable, "battle", scenario, *PLAYERS, f"--seed={seed}")

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        games = list(pool.map(play, range(1879, 1879 + int(count))))
    score = sum(game["score"][0] for game in games) / len(games)
    aims = (re.search(r"\((.*?)\)", game.get("why") or "") for game in games)
    endings = Counter(aim[1] if aim else "points" for aim in aims)
    print(f"{scenario}: {score:.2f}; {endings.most_common()}")


if __name__ == "__main__":
    main(*sys.argv[1:])
