"""Writes the rule books that the general school of tactics is tuned and trained on.

    python scripts/practice_books.py FOLDER COUNT SEED

Each draws its turn, its ways of fighting, its morale and its troops by lot. None is a book that
comes with Sandtable, so those still show how the agents play rules that they have never met.
"""

import random
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Kind:
    """A type of troops. Its three skills run from 1 to 5."""

    arm: str
    move: int
    reach: int
    shoot: int
    fight: int
    guard: int
    formations: str = '"line"'


LEADER = Kind("foot", 8, 0, 0, 4, 3)
DRILL = "{ line = {}, column = { move = 9 }, square = { move = 2 } }"
PERIODS = {
    "blades": {
        "heavy": Kind("foot", 6, 0, 0, 4, 4),
        "shock": Kind("foot", 8, 0, 0, 4, 2),
        "poor": Kind("foot", 6, 0, 0, 2, 2),
        "archers": Kind("foot", 6, 16, 3, 2, 2),
        "light": Kind("foot", 9, 7, 2, 1, 3, '["open"]'),
        "riders": Kind("horse", 11, 0, 0, 4, 4),
        "scouts": Kind("horse", 14, 8, 2, 2, 2),
    },
    "powder": {
        "regulars": Kind("foot", 6, 13, 3, 3, 3, DRILL),
        "guards": Kind("foot", 6, 13, 4, 4, 4),
        "poor": Kind("foot", 6, 11, 2, 2, 2),
        "light": Kind("foot", 9, 16, 3, 1, 3, '["open"]'),
        "riders": Kind("horse", 12, 0, 0, 4, 3),
        "cannon": Kind("gun", 4, 34, 4, 1, 3),
    },
    "rifles": {
        "squads": Kind("foot", 6, 22, 3, 3, 3),
        "stormers": Kind("foot", 8, 11, 4, 4, 3),
        "poor": Kind("foot", 6, 18, 2, 2, 2),
        "light": Kind("foot", 8, 26, 3, 1, 4, '["open"]'),
        "weapons": Kind("foot", 5, 32, 5, 1, 2),
        "tanks": Kind("armour", 11, 26, 4, 1, 5),
    },
}
TURNS = [
    'sides = "in-turn"\nsteps = [{ do = ["move", "charge"] }, { do = "fire" }, { do = "melee" }]',
    'sides = "in-turn"\nsteps = [{ do = "fire" }, { do = ["move", "charge"] }, { do = "melee" }]',
    'sides = "in-turn"\nsteps = [{ do = [ORDERS] }]',
    'steps = [{ do = ["move", "charge"] }, { do = "fire", together = true }, { do = "melee" }]',
    'steps = [{ do = ["move", "charge"], by = "BY" }, { do = "fire" }, { do = "melee" }]',
    'steps = [{ do = [ORDERS], by = "BY" }]',
    'steps = [{ do = [ORDERS], by = "BY" }]',
    'steps = [{ do = [ORDERS], by = "BY", then_fire = true }, { do = "melee" }]',
]


class Author:
    """Draws one book."""

    def __init__(self, lot: random.Random) -> None:
        self.lot = lot
        self.period = lot.choice(list(PERIODS))
        self.counted_in = lot.choice(["stands", "figures", "hit-points", "steps"])
        self.size = lot.choice(
            [2, 3, 4] if self.counted_in == "steps" else [4, 5, 6, 8, 12]
        )
        self.fighters = self.size if self.counted_in in ("stands", "figures") else 1
        self.effect = lot.choice(["pinned", "pinned", "shaken", "recoils"])
        self.rallies = lot.random() < 0.7
        kinds = PERIODS[self.period]
        self.kinds = {
            name: kinds[name] for name in lot.sample(list(kinds), lot.randint(4, 6))
        }
        self.kinds["chief"] = LEADER
        self.numbers: dict[str, dict[str, float]] = {name: {} for name in self.kinds}
        self.skills = {
            name: {
                skill: min(
                    5, max(1, getattr(kind, skill) + lot.choice([-1, 0, 0, 0, 1]))
                )
                for skill in ("shoot", "fight", "guard")
            }
            for name, kind in self.kinds.items()
        }

    def maybe(self, chance: float, *lines: str) -> list[str]:
        return list(lines) if self.lot.random() < chance else []

    def number(
        self, key: str, skill: str, base: float, each: float, digits: int = 2
    ) -> str:
        """Gives every type a number that follows from one of its skills."""
        for name, numbers in self.numbers.items():
            numbers[key] = round(base + each * self.skills[name][skill], digits)
        return key

    def mechanism(self, skill: str, toll: float) -> list[str]:
        """A way of fighting that costs a usual unit about this part of its strength."""
        own, other, loss = f"{skill}_own", f"{skill}_other", toll * self.size
        few = self.size <= 5
        way = self.lot.choice(["handfuls", "one-die", *["opposed", "odds"] * few])
        effect = f'effect = "{self.effect if skill == "shoot" else "recoils"}"'
        if way == "handfuls":
            self.number(own, skill, 7, -0.8, 0)
            self.number(other, "guard", 8, -0.8, 0)
            dice = round(3 * loss / self.fighters, 2)
            keys = f'dice = {dice}, hits_on = "{own}", saves_on = "target.{other}", limits = [2, 6]'
        elif way == "one-die":
            keys = f'add = "{self.number(own, skill, -4, 1)}"'
        elif way == "opposed":
            least = self.lot.choice([1, 2, 2, 3])
            keys = f'factor = "{self.number(own, skill, 0, 1)}", '
            if skill == "shoot":
                keys += f'against = "target.{self.number(other, "guard", 0, 1)}", '
            keys += (
                f"results = [{{ {effect} }}, {{ by = {least}, loses = 1, {effect} }}, "
                f"{{ by = {least + 3}, loses = {self.lot.randint(2, 4)}, {effect} }}]"
            )
        else:
            self.number(own, skill, 0, 1.5 / self.fighters)
            self.number(other, "guard", 1, 0.7)
            rows = [
                f'{{ odds = "{odds}", roll = {roll + 2 * loses - step}, loses = {loses}, {effect} }}'
                for roll in [self.lot.randint(4, 6)]
                for loses in range(3)
                for step, odds in enumerate(["1:3", "1:1", "2:1", "3:1"])
            ]
            keys = f'die = 8, attack = "{own}", defence = "target.{other}", '
            keys += f"results = [{', '.join(rows)}]"
        lines = [f"{way} = {{ {keys} }}"]
        if way == "one-die":
            lines.append(f"modifiers.scale = {{ times = {loss / 3.5:.2f} }}")
        if (
            way in ("handfuls", "one-die")
            and skill == "shoot"
            and self.effect == "pinned"
        ):
            lines.append(f"on_hit = {{ {effect} }}")
        return lines

    def modifiers(self, *choices: tuple[float, str, int]) -> list[str]:
        return [
            f"modifiers.m{number} = {{ when = {{ {when} }}, add = {add} }}"
            for number, (chance, when, add) in enumerate(choices)
            if self.lot.random() < chance
        ]

    def turn(self) -> list[str]:
        lot = self.lot
        orders = '"move", "charge", "fire"' + ', "rally"' * self.rallies
        turn = lot.choice(TURNS).replace("ORDERS", orders)
        lines = [
            "[turn]",
            turn.replace("BY", lot.choice(["alternating", "bag", "bag", "cards"])),
        ]
        if "in-turn" in turn and lot.random() < 0.6:
            group = lot.choice(["", ", group = 1", ", group = 2"])
            lines.append(f"command = {{ add = {lot.randint(0, 2)}{group} }}")
        elif "in-turn" in turn:
            lines += self.maybe(
                0.5, "activation = { dice = 2, needs = 5, ends_turn = true }"
            )
        elif self.effect == "pinned":
            lines += self.maybe(
                0.8,
                'activation = { when = { unit = "pinned" }, dice = 2, needs = 5, '
                'modifiers.pins = { add = "-pins" } }',
            )
        lines.append("[movement]")
        lines += self.maybe(
            0.6 * (self.period != "rifles"), f"wheel = {lot.choice([45, 60, 90])}"
        )
        lines += self.maybe(0.35, f"zone = {lot.randint(1, 3)}")
        return lines + self.maybe(
            0.5,
            'modifiers.slowed = { when = { unit = ["pinned", "shaken"] }, times = 0.5 }',
        )

    def fighting(self) -> list[str]:
        lot, modern = self.lot, self.period == "rifles"
        lines = [
            "[fire]",
            *self.mechanism("shoot", lot.uniform(0.08, 0.22 + 0.1 * modern)),
        ]
        lines += self.modifiers(
            (0.9, 'ground = "cover"', lot.choice([-1, -1, -2])),
            (0.5, 'ground = "heavy-cover"', -1),
            (0.5, "within = 5", lot.choice([1, 2])),
            (0.5, 'beyond = "half"', -1),
            (0.4, 'attacker = "moved"', -1),
            (0.9, 'attacker = "pinned"', -1),
        )
        lines += self.maybe(
            0.85 * modern + 0.1, 'all_round = "all"', 'overhead = "all"'
        )
        takes = lot.choice(["true", "true", "false"])
        lines += self.maybe(
            0.5 * modern + 0.1,
            f"reaction = {{ when = {{ within = {lot.choice([9, 12, 24])} }}, "
            f"takes_its_order = {takes} }}",
        )
        lines += self.maybe(0.3, 'forbid.halt = { when = { attacker = "moved" } }')
        lines += [
            "[charges]",
            'forbid.crews = { when = { attacker = ["gun", "armour"] } }',
        ]
        lines += self.maybe(0.3, "bonus = 2")
        lines += self.maybe(
            0.4 * ("light" in self.kinds), 'evade = { who = "light", clear = 3 }'
        )
        lines += ["[melee]", *self.mechanism("fight", lot.uniform(0.15, 0.45))]
        lines += self.modifiers(
            (0.6, 'attacker = "charging"', 1),
            (0.8 * (not modern), 'attacker = "outflanked"', lot.choice([-1, -2])),
            (0.6 * (not modern), 'face = ["flank", "rear"]', lot.choice([1, 2])),
            (0.5, 'attacker_ground = "higher"', 1),
            (0.5, 'ground = "cover"', -1),
            (0.5, 'attacker = "supported"', 1),
            (0.8, 'attacker = ["pinned", "shaken"]', lot.choice([-1, -2])),
            (0.4, 'attacker = "weakened"', -1),
        )
        lines += ["support = 2", *self.maybe(0.3 + 0.6 * modern, "break_off = true")]
        lines += self.maybe(0.3, 'pursuit = { who = "all", inches = 2 }')
        return lines + self.maybe(0.8 * modern, 'no_flanks = "all"')

    def morale(self) -> list[str]:
        lot = self.lot
        lines = [
            "[morale]",
            f'leaders = {{ who = "chief", within = {lot.choice([8, 12, 18])} }}',
        ]
        lines += self.maybe(0.35, f"army_breaks = {lot.choice([0.4, 0.5, 0.6])}")
        throw = f'dice = 2, needs = {lot.randint(5, 7)}, modifiers.led = {{ when = {{ unit = "led" }}, add = 1 }}'
        lines += self.maybe(self.rallies, f"rally = {{ {throw} }}")
        on = lot.sample(["fire-losses", "melee-losses", "beaten", "friend-lost"], 2)
        results = '[{ effect = "shaken" }, { by = 3, effect = "retires" }]'
        return lines + self.maybe(
            0.5, f"tests.nerve = {{ on = {on}, {throw}, results = {results} }}"
        )

    def troops(self) -> list[str]:
        lines, offers, scale = [], [], self.lot.uniform(0.8, 1.2)
        for name, kind in self.kinds.items():
            shoot, fight, guard = self.skills[name].values()
            cost = (
                2
                + max(fight, shoot * min(1.3, kind.reach / 14)) * 2
                + guard
                + kind.move / 6
            )
            lines += [f"[troops.{name}]", f'arm = "{kind.arm}"']
            lines += [f"size = {self.size}"] * (self.counted_in != "steps")
            lines += [
                f"points = {max(1, round(cost / self.size))}",
                f"move = {round(kind.move * scale)}",
            ]
            lines += [f"range = {kind.reach}"] * (kind.reach > 0)
            lines += [f"formations = {kind.formations}"] * (kind.formations != '"line"')
            lines += self.maybe(0.2 * (kind.arm == "horse"), "move_dice = 1")
            lines += [f"{key} = {value}" for key, value in self.numbers[name].items()]
            offers.append(f'{{ type = "{name}", cost = {round(cost)} }}')
        return [
            *lines,
            "[armies]",
            f"budget = [70, 125]\nstakes = {self.lot.randint(18, 45)}",
            (
                f"table = {{ width = [48, 58], depth = [48, 52], pieces = {self.lot.choice([[4, 9], [8, 14], [14, 24]])}, "
                f"radius = [2, 5], villages = {self.lot.choice(['true', 'false'])} }}"
            ),
            (
                "missions = { meeting = {}, wells = {}, post = { odds = [90, 110] }, "
                "position = { odds = [95, 110] }, breakthrough = { odds = [100, 95] } }"
            ),
            f"troops.chief = {{ least = 1, share = 0, units = [{offers.pop()}] }}",
            f"troops.rest = {{ least = 3, share = 1, units = [{', '.join(offers)}] }}",
            (
                'campaigns = [{ sides = [{ name = "South", troops = ["chief", "rest"] }, '
                '{ name = "North", troops = ["chief", "rest"] }] }]'
            ),
        ]

    def book(self, name: str) -> str:
        lines = [
            "format = 1",
            f'name = "{name}"',
            "[losses]",
            f'counted_in = "{self.counted_in}"',
        ]
        lines += self.maybe(0.4, "trapped = { loses = 1 }")
        if self.counted_in == "steps":
            lines.append(f"steps = {['whole', 'worn', 'frayed', 'spent'][: self.size]}")
        rules = self.turn() + self.fighting() + self.morale()
        return "\n".join(lines + rules + self.troops()) + "\n"


def main() -> None:
    folder, count, seed = sys.argv[1:]
    Path(folder).mkdir(parents=True)
    lot = random.Random(int(seed))
    for number in range(int(count)):
        name = f"practice-{number}"
        Path(folder, f"{name}.toml").write_text(
            Author(lot).book(name), encoding="utf-8"
        )


if __name__ == "__main__":
    main()
