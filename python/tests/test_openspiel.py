import copy
import gc
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pyspiel
import pytest
import sandtable as st
from open_spiel.python import observation
from open_spiel.python.algorithms import evaluate_bots, ismcts, mcts
from sandtable.openspiel import Bot


def load(name):
    return pyspiel.load_game("python_sandtable", {"scenario": name})


@pytest.mark.parametrize(
    "name",
    [
        "scruby-outpost",
        "tafelblitz-crossroads",
        "sword-skirmish",
        "connect-four",
        "pig",
        "kuhn-poker",
    ],
)
def test_the_simulation_test_passes(name):
    pyspiel.random_sim_test(load(name), num_sims=1, serialize=True, verbose=False)


class Glance(mcts.RandomRolloutEvaluator):
    """Plays only a few steps on, to keep the test short."""

    def __init__(self, rng):
        super().__init__(1, rng, max_length=12)


@pytest.mark.parametrize(
    "name", ["scruby-outpost", "tafelblitz-crossroads", "sword-skirmish"]
)
def test_its_mcts_plays_its_is_mcts(name):
    game, rng = load(name), np.random.RandomState(1)
    bots = [
        mcts.MCTSBot(game, 2, 30, Glance(rng), random_state=rng),
        ismcts.ISMCTSBot(game, Glance(rng), 2, 30, random_state=rng),
    ]
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            faces, chances = zip(*state.chance_outcomes(), strict=True)
            state.apply_action(rng.choice(faces, p=chances))
        else:
            state.apply_action(bots[state.current_player()].step(state))
    assert sum(state.returns()) == 0 and len(state.history()) > state.position.steps


def test_a_built_in_agent_is_a_bot():
    game, rng = load("scruby-outpost"), np.random.RandomState(1)
    bots = [Bot("doctrine", seed=1), Bot("random", seed=1)]
    returns = evaluate_bots.evaluate_bots(game.new_initial_state(), bots, rng)
    assert returns == [1, -1]


def test_poker_has_its_twelve_information_states():
    known = set()

    def walk(state):
        if state.is_player_node() and len(state.legal_actions()) > 1:
            known.add(state.information_state_string())
        for action in state.legal_actions():
            walk(state.child(action))

    walk(load("kuhn-poker").new_initial_state())
    assert len(known) == 12


@pytest.mark.parametrize("name", ["sword-skirmish", "kuhn-poker"])
def test_a_pickled_state_plays_on_as_its_original(name):
    state = load(name).new_initial_state()
    for _ in range(60):
        twin = pickle.loads(pickle.dumps(state))
        gc.collect(0)
        assert (str(twin), twin.history()) == (str(state), state.history())
        assert twin.information_state_string(0) == state.information_state_string(0)
        if state.is_terminal():
            break
        action = state.legal_actions()[-1]
        state.apply_action(action)
        assert str(twin.child(action)) == str(copy.deepcopy(state))


def test_a_pickle_needs_neither_the_file_nor_an_import():
    Path("a, (b).toml").write_text(st.Scenario("scruby-column").toml)
    game = load("a, (b).toml")
    sent = pickle.dumps((game, game.new_initial_state().child(0)))
    Path("a, (b).toml").unlink()
    script = """
import pickle, sys
game, state = pickle.load(sys.stdin.buffer)
assert str(game.new_initial_state().child(0)) == str(state)
print(game.scenario.name, state.history(), len(state.observation_tensor(0)))"""
    said = subprocess.check_output([sys.executable, "-c", script], input=sent).decode()
    assert said == f"scruby-column [0] {game.scenario.observation_size}\n"


def test_make_observer_gives_a_players_view():
    game = load("scruby-outpost")
    state = game.new_initial_state().child(0)
    view = pyspiel.IIGObservationType(perfect_recall=False)
    for arguments in [(), ({},), (None, {}), (view,), (view, {})]:
        seen = observation._Observation(game, game.make_observer(*arguments))
        seen.set_from(state, 1)
        assert list(seen.tensor) == state.observation_tensor(1) and seen.tensor.any()
    recall = game.make_observer(observation.INFO_STATE_OBS_TYPE)
    known = observation._Observation(game, recall).string_from(state, 1)
    assert known == state.information_state_string(1)
