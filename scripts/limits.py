#!/usr/bin/env python3
"""The figures of the limits in docs/benchmarks.md: limits.py SANDTABLE. It takes a few minutes."""

import json
import sys
import tempfile
from pathlib import Path

from usage import Usage, measure

ARMIES = {
    "scruby": [("British", "regulars"), ("Zulu", "spearmen")],
    "tafelblitz": [("German", "panzer-4"), ("Soviet", "t34-c")],
    "sword": [("British", "british"), ("Zulu", "zulu")],
}
# Every refusal must come within these.
CAPS = ["sh", "-c", 'ulimit -v 500000; ulimit -t 10; exec "$@"', "capped"]


def battle(
    rules: str,
    units: int = 8,
    size: tuple[int, int] = (72, 48),
    woods: int = 8,
    turns: int = 8,
) -> str:
    """Two lines that face each other across woods and an objective."""
    width, depth = size
    middle, zone = depth // 2, min(depth // 2 - 12, 60)
    places = [[3 + 17 * n % (width - 6), middle - 8 + 7 * n % 17] for n in range(woods)]
    terrain = ", ".join(
        f'{{ kind = "woods", at = {at}, radius = 1.5 }}' for at in places
    )
    text = f"""format = 1\nrules = "{rules}"\nname = "limits"\nturns = {turns}
table = [{width}, {depth}]\nterrain = [{terrain}]
objectives = [{{ name = "Middle", at = [{width // 2}, {middle}], radius = 5, points = 10 }}]\n"""
    for (side, kind), south in zip(
        ARMIES[rules], [middle - 12 - zone, middle + 12], strict=True
    ):
        text += f"""[[sides]]\nname = "{side}"\nzone = [[0, {south}], [{width}, {south + zone}]]
units = [{{ type = "{kind}", count = {units} }}]\n"""
    return text


def play(file: Path, text: str) -> tuple[Usage, Usage, int]:
    """What it takes to check a battle and to play it, and its number of decisions."""
    file.write_text(text)
    checked = measure(sys.argv[1], "check", str(file))
    played = measure(sys.argv[1], "--json", "battle", str(file), "doctrine", "doctrine")
    return checked, played, json.loads(played.output)["steps"]


def growth(file: Path) -> None:
    for rules in ARMIES:
        sizes = {
            "usual": battle(rules),
            "ten times the turns": battle(rules, turns=80),
            "ten times the area, units and woods": battle(rules, 80, (228, 152), 80),
            "at the limits": battle(rules, 500, (240, 240), 500),
        }
        for name, text in sizes.items():
            checked, played, steps = play(file, text)
            print(
                f"{rules}, {name}: check {checked.processor_seconds:.3f} s, "
                f"{checked.megabytes:.0f} MB; battle of {steps} decisions "
                f"{played.processor_seconds:.3f} s, {played.megabytes:.0f} MB",
                flush=True,
            )


def refusals(file: Path) -> None:
    usual = battle("tafelblitz")
    corners = ", ".join(f"[{n % 70}, {n % 47}]" for n in range(100_000))
    cases = {
        "a file of 100 MB": usual + "#" * 100_000_000,
        "a table of a million inches": usual.replace(
            "[72, 48]\n", "[1000000, 1000000]\n"
        ),
        "a billion units": battle("tafelblitz", units=10**9),
        "50,000 listed units": usual.replace(
            "units = [", "units = [" + '{type="puma"},' * 50_000
        ),
        "30,000 woods": battle("tafelblitz", woods=30_000),
        "100,000 corners": usual.replace(
            "terrain = [", f'terrain = [{{ kind = "hill", polygon = [{corners}] }}, '
        ),
        "a billion turns": battle("tafelblitz", turns=10**9),
        "brackets 100,000 deep": "a = " + "[" * 100_000,
        "100,000 unknown keys": "".join(f"key{n} = 1\n" for n in range(100_000))
        + usual,
    }
    for name, text in cases.items():
        file.write_text(text)
        used = measure(*CAPS, sys.argv[1], "check", str(file), status=2)
        why = used.output.replace(str(file), "").splitlines()[0][:110]
        print(
            f"{name}: {used.processor_seconds:.2f} s, {used.megabytes:.0f} MB; {why}",
            flush=True,
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        refusals(Path(folder) / "battle.toml")
        growth(Path(folder) / "battle.toml")
