#!/usr/bin/env python3
"""Rate the ladder's anchors against one another, for `eval/src/ladder/suite.rs`.

    scripts/anchors.py SANDTABLE PAIRS

Each gets the rating at which it would be expected to score what it did, as on the ladder.
"""

import math
import re
import sys
from pathlib import Path

from usage import ask

SUITE = Path(__file__).parents[1] / "eval" / "src" / "ladder" / "suite.rs"


def names(constant: str) -> list[str]:
    text = SUITE.read_text(encoding="utf-8").split(f"const {constant}")[1]
    return re.findall(r'"(.*?)"', text.split("];")[0])


def main() -> None:
    program, pairs = sys.argv[1:]
    anchors = names("ANCHORS")
    command = ["tournament", "--seed=1879", f"--pairs={pairs}"]
    command += [f"--scenario={name}" for name in names("BATTLES")]
    command += [f"--agent={name}" for name in anchors]
    pairings = ask(program, *command)["pairings"]
    ratings = dict.fromkeys(anchors, 0.0)
    for _ in range(20_000):
        for row in pairings:
            a, b = row["a"], row["b"]
            surprise = row["score"] - 1 / (1 + math.exp(ratings[b] - ratings[a]))
            ratings[a] += 0.002 * surprise
            ratings[b] -= 0.002 * surprise
    for name, logit in ratings.items():
        elo = 1000 + 400 / math.log(10) * (logit - ratings["greedy"])
        print(f'("{name}", {elo:.0f}.0),')


if __name__ == "__main__":
    main()
