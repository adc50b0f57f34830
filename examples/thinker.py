#!/usr/bin/env python3
"""A bot that looks ahead: it has each of its likeliest orders played out, and takes the best.

sandtable ladder 'exec:python3 examples/thinker.py'
"""

import json
import sys
from typing import Any

Json = dict[str, Any]

TRIED = 6
GAMES = 8


def say(message: Json) -> None:
    print(json.dumps(message), flush=True)


def ask(question: Json) -> Json:
    say(question)
    answer: Json = json.loads(sys.stdin.readline())
    return answer


def ideas(decide: Json) -> list[Json]:
    """Its best attacks, a march of its own making to each objective, and the menu's first orders."""
    menu, number = decide["menu"], decide["id"]
    attacks = [action for action in menu if action["kills"] > action["losses"]]
    attacks.sort(key=lambda action: action["losses"] - action["kills"])
    orders = [action["order"] for action in attacks[:2]]
    if (unit := menu[0]["key"]["unit"]) is not None:
        for goal in filter(None, decide["view"]["objectives"]):
            move = ask({"id": number, "ask": "toward", "unit": unit, "at": goal["at"]})
            if move["legal"]:
                orders.append(move["order"])
    orders += [action["order"] for action in menu if action["order"] not in orders]
    return orders[:TRIED]


def choose(decide: Json) -> Json:
    def promise(order: Json) -> float:
        question = {"id": decide["id"], "ask": "simulate", "order": order}
        answer = ask(question | {"games": GAMES})
        return float(answer["score"] + 0.01 * answer["lead"])

    orders = ideas(decide)
    return orders[0] if len(orders) == 1 else max(orders, key=promise)


def main() -> None:
    while line := sys.stdin.readline():
        message = json.loads(line)
        if message["type"] == "decide":
            say({"id": message["id"], "order": choose(message)})


if __name__ == "__main__":
    main()
