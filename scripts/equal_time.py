#!/usr/bin/env python3
"""Play `mcts` against OpenSpiel's MCTS, with no more time for a decision than that takes.

Usage: equal_time.py SCENARIO SIMULATIONS PAIRS [METHOD]. OpenSpiel has SIMULATIONS for each
decision. At Connect Four it is its C++ bot on its own game. Elsewhere it is its Python bot on the
adapter, where it sees hidden units.
"""

import json
import subprocess
import sys
import time
from typing import Any

import numpy as np
import pyspiel
import sandtable as st
import sandtable.openspiel
from open_spiel.python.algorithms import mcts

SEED = 1879
EXPLORATION = 1.4


class Match:
    def __init__(self, name: str, simulations: int, method: str) -> None:
        self.method = method
        self.game = pyspiel.load_game("python_sandtable", {"scenario": name})
        self.rng = np.random.RandomState(SEED)
        self.native = name == "connect-four" and pyspiel.load_game("connect_four")
        if self.native:
            rollouts = pyspiel.RandomRolloutEvaluator(1, SEED)
            self.rival = pyspiel.MCTSBot(
                self.native, rollouts, EXPLORATION, simulations, 4096, True, SEED, False
            )
        else:
            rollouts = mcts.RandomRolloutEvaluator(1, self.rng)
            self.rival = mcts.MCTSBot(
                self.game, EXPLORATION, simulations, rollouts, random_state=self.rng
            )
        self.ours: list[float] = []
        self.theirs: list[float] = []

    def decide(self, state: Any, twin: Any, is_ours: bool) -> int:
        if is_ours:
            milliseconds = int(1000 * np.mean(self.theirs)) if self.theirs else 1
            agent = st.Agent(f"mcts:ms={max(milliseconds, 1)},method={self.method}")
            return agent(state.position, self.rng.randint(2**31)).index
        if not twin:
            return int(self.rival.step(state))
        return columns(state).index(self.rival.step(twin))

    def score(self, side: int) -> float:
        """One game's score for `mcts`."""
        state = self.game.new_initial_state()
        twin = self.native and self.native.new_initial_state()
        while not state.is_terminal():
            if state.is_chance_node():
                faces, chances = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(self.rng.choice(faces, p=chances))
                continue
            action, is_ours = 0, state.current_player() == side
            if len(state.legal_actions()) > 1:
                began = time.perf_counter()
                action = self.decide(state, twin, is_ours)
                times = self.ours if is_ours else self.theirs
                times.append(time.perf_counter() - began)
            if twin:
                twin.apply_action(columns(state)[action])
            state.apply_action(action)
        return float(state.returns()[side] + 1) / 2


def columns(state: Any) -> list[int]:
    return [action.order["column"] - 1 for action in state.position.legal_actions()]


def main(name: str, simulations: str, pairs: str, method: str = "race") -> None:
    match, penta = Match(name, int(simulations), method), [0] * 5
    for _ in range(int(pairs)):
        penta[int(2 * (match.score(1) + match.score(0)))] += 1
    stats = ["--json", "stats", "--penta", ",".join(map(str, penta))]
    found = json.loads(
        subprocess.check_output([sys.executable, "-m", "sandtable", *stats])
    )
    print(
        "{score:.3f} ({score_low:.3f} to {score_high:.3f})".format(**found),
        f"over {pairs} pairs; {1000 * np.mean(match.ours):.1f} ms a decision, "
        f"against {1000 * np.mean(match.theirs):.1f}",
    )


if __name__ == "__main__":
    if len(sys.argv) not in (4, 5):
        sys.exit(__doc__)
    main(*sys.argv[1:])
