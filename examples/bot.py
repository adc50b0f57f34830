#!/usr/bin/env python3
"""A whole Sandtable bot: it takes the best shot, or else heads for an objective.

sandtable check-bot 'python3 examples/bot.py'
"""

import json
import math
import sys
from typing import Any

Json = dict[str, Any]


def appeal(action: Json, view: Json, goals: list[list[int]]) -> float:
    """The expected kills less losses, and a little for ground gained."""
    gain: float = action["kills"] - action["losses"]
    unit = next((u for u in view["units"] if u["id"] == action["key"]["unit"]), None)
    if goals and action["ends_at"] and unit and unit["at"]:
        now, then = (
            min(math.dist(place, goal) for goal in goals)
            for place in (unit["at"], action["ends_at"])
        )
        gain += (now - then) / 10_000
    return gain


def main() -> None:
    goals: list[list[int]] = []
    for line in sys.stdin:
        message = json.loads(line)
        if message["type"] == "start":
            goals = [objective["at"] for objective in message["objectives"]]
        elif message["type"] == "decide":
            appeals = [appeal(each, message["view"], goals) for each in message["menu"]]
            answer = {"id": message["id"], "choice": appeals.index(max(appeals))}
            print(json.dumps(answer), flush=True)


if __name__ == "__main__":
    main()
