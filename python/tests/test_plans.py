"""Agents that plan keep their plan from one call to the next, and may leave the menu."""

import json
import pickle
from pathlib import Path

import pytest
import sandtable as st

HOOK = Path(__file__).parents[2] / "engine/tests/samples/plan-1.toml"
OUTPOST = "scruby-outpost"
COMMANDER = "commander:games=40"


def test_a_pickled_game_goes_on_alike_and_its_record_has_the_plan(tmp_path):
    game, unlisted = st.Game(OUTPOST, seed=3), 0
    while not game.is_over:
        # Nothing is kept but the game.
        action = st.Agent(COMMANDER if game.to_act == 1 else "stand")(game)
        unlisted += action.order != game.legal_actions()[action.index].order
        game.step(action)
        game = pickle.loads(pickle.dumps(game))
    assert unlisted > 0
    assert game.digest == st.battle(OUTPOST, "stand", COMMANDER, seed=3).digest
    game.save(tmp_path / "game.json")
    steps = json.loads((tmp_path / "game.json").read_text())["steps"]
    assert any("plan" in step.get("notes", {}) for step in steps)


def test_a_function_that_asks_an_agent_keeps_its_plan():
    agent, adopted = st.Agent("commander:games=4"), []

    def deputy(view):
        action = agent(view)
        adopted.append("plan" in json.loads(action.notes or "{}").get("notes", {}))
        return action

    st.tournament(OUTPOST, [deputy, "stand"], pairs=1, threads=1)
    assert 2 <= sum(adopted) <= 18 < len(adopted)


def test_a_plan_is_refused_for_the_wrong_side_and_a_tournament_warns():
    with pytest.raises(st.Error, match="this plan is for Zulu"):
        st.battle(OUTPOST, f"plan:{HOOK}", "stand")
    with pytest.warns(UserWarning, match="plays British as `doctrine` would"):
        st.tournament(OUTPOST, [f"plan:{HOOK}", "stand"], pairs=1)
