import gymnasium
import numpy as np
import pytest
import sandtable as st
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test, seed_test
from sandtable.gymnasium import Env, VectorEnv
from sandtable.pettingzoo import env
from stable_baselines3.common.env_util import make_vec_env


def drawn(masks, rng):
    return rng.integers(masks.sum(axis=1))


@pytest.mark.parametrize("name", st.scenarios())
def test_pettingzoo_accepts_every_scenario(name):
    api_test(env(name), num_cycles=1000)
    seed_test(lambda: env(name), num_cycles=200)


def test_pettingzoo_plays_the_game_of_its_seed_and_pays_the_winner():
    table, agent, paid = env("sword-skirmish"), st.Agent("doctrine"), {}
    table.reset(seed=8)
    for player in table.agent_iter():
        _, paid[player], over, _, _ = table.last()
        table.step(None if over else agent(table.unwrapped.game).index)
    game = st.battle("sword-skirmish", agent, agent, seed=8)
    assert table.unwrapped.game.digest == game.digest
    assert paid == {f"player_{game.winner}": 1, f"player_{1 - game.winner}": -1}


def test_an_illegal_action_loses():
    table = env("pig")
    table.reset()
    table.step(63)
    assert table.rewards == {"player_0": -1, "player_1": 1}
    single = Env("pig")
    single.reset()
    _, reward, over, _, info = single.step(63)
    assert (reward, over, info["illegal_action"]) == (-1, True, True)


@pytest.mark.parametrize(
    "name", ["scruby-outpost", "tafelblitz-crossroads", "bungstarter", "connect-four"]
)
def test_gymnasium_accepts_it(name):
    check_env(gymnasium.make("Sandtable-v0", scenario=name).unwrapped)


def test_the_learner_is_paid_for_its_own_side():
    single, agent, rewards = Env(opponent="random"), st.Agent("doctrine"), []
    for seed in range(20):
        observation, _ = single.reset(seed=seed)
        over = False
        while not over:
            assert (observation == single.view().observation()).all()
            observation, reward, over, _, _ = single.step(agent(single.view()))
        view = single.view()
        assert reward == 2 * view.scores[view.side] - 1
        rewards.append((view.side, reward))
    assert rewards.count((0, 1)) > 4 and rewards.count((1, 1)) > 4


def test_a_batch_repeats_on_any_number_of_threads_and_begins_again():
    def trace(threads):
        games = gymnasium.make_vec(
            "Sandtable-v0", 8, scenario="sword-skirmish", threads=threads, shaping=1
        )
        rng, steps, (_, info) = np.random.default_rng(1), [], games.reset(seed=2)
        for _ in range(200):
            *arrays, info = games.step(drawn(info["action_mask"], rng))
            assert arrays[0] in games.observation_space
            assert not info["illegal_action"].any()
            steps.append(arrays)
        return [np.array(column) for column in zip(*steps, strict=True)]

    one, many = trace(1), trace(3)
    assert all(map(np.array_equal, one, many))
    observations, rewards, over, _ = one
    assert over.any(axis=0).all() and rewards[~over].any()
    # The step after an end begins a game, and pays nothing.
    assert not rewards[1:][over[:-1]].any()
    assert observations[1:][over[:-1]][:, st.COLUMNS.facts.index("setting_up")].all()


def test_a_batch_refuses_what_is_not_one_action_for_each_game():
    games = VectorEnv("pig", num_envs=2)
    with pytest.raises(gymnasium.error.ResetNeeded):
        games.step([0, 0])
    games.reset()
    for actions in [[0], [0.5, 0], [[0, 0]]]:
        with pytest.raises(st.Error, match="one whole number for each of the 2"):
            games.step(actions)


@pytest.mark.parametrize("name", ["scruby-outpost", "connect-four"])
def test_stable_baselines_makes_it_by_name_and_gets_frames(name):
    games = make_vec_env("Sandtable-v0", 2, seed=1, env_kwargs={"scenario": name})
    games.reset()
    before = games.get_images()[0]
    for _ in range(3):
        games.step(np.array([1, 1]))
    after = games.get_images()[0]
    assert after.dtype == np.uint8 and after.shape == before.shape
    assert max(after.shape) == 960 and after.shape[2] == 3
    assert after.mean() > 100 and (after != before).any()


def test_every_environment_renders_in_both_modes():
    for mode, kind in [("svg", str), ("rgb_array", np.ndarray)]:
        table = env(render_mode=mode)
        games = gymnasium.make_vec("Sandtable-v0", 2, render_mode=mode)
        table.reset()
        games.reset()
        frames = [table.render(), *games.render()]
        assert [type(frame) for frame in frames] == [kind] * 3
    with pytest.raises(st.Error, match="not `film`"):
        Env(render_mode="film")


def play_out(games, choose, episodes):
    """The reward at the end of each of so many games."""
    _, info = games.reset(seed=1)
    ends = []
    while len(ends) < episodes:
        _, rewards, over, _, info = games.step(choose(info))
        ends += list(rewards[over])
    return ends


@pytest.mark.parametrize(
    "battles", ["random:musket", ["sword-skirmish", "patrol-hamlet", "pig"]]
)
def test_one_environment_draws_many_battles_with_one_shape(battles):
    single, seen = Env(battles, "random"), set()
    check_env(single, skip_render_check=True)
    for seed in range(8):
        observation, _ = single.reset(seed=seed)
        view = single.view()
        assert (observation == view.observation(single.layout)).all()
        seen.add(view.scenario.toml)
    assert len(seen) >= (8 if isinstance(battles, str) else 2)


def test_a_layout_that_is_too_small_is_refused():
    for battles in ["scruby-outpost", "random:scruby"]:
        with pytest.raises(st.Error, match="too few rows"):
            Env(battles, layout=st.Layout(units=1))


def test_the_ground_is_described_without_changing_the_rest():
    game, layout = st.Game("patrol-hamlet"), st.Layout(30, 4, ground=True)
    agent, most = st.Agent("doctrine"), 0
    while not game.is_over:
        view = game.view()
        plain = view.scenario.split(view.observation()).actions
        actions = layout.split(view.observation(layout)).actions
        ends = [st.COLUMNS.actions.index(name) for name in ("x", "y", "kills")]
        assert (actions[:, ends] == plain[:, ends]).all()
        for action in view.legal_actions():
            ground = dict(
                zip(layout.columns.actions, actions[action.index], strict=True)
            )
            if action.ends_at and all(2000 < along < 2400 for along in action.ends_at):
                assert (
                    ground["rough"] + ground["road"] == 1 and ground["on_objective"] > 0
                )
        most = np.maximum(most, actions.max(axis=0))
        game.step(agent(game))
    assert dict(zip(layout.columns.actions, most, strict=True))["cover"] > 0.3
    assert (
        most[[layout.columns.actions.index(it) for it in ("shot", "on_objective")]] > 0
    ).all()


def test_against_itself_the_learner_takes_both_sides():
    single, game = Env("connect-four", "self"), []
    _, info = single.reset(seed=1)
    for column in [0, 1, 0, 1, 0, 1, 0]:
        game.append(info["side"])
        _, reward, over, _, info = single.step(column)
    assert (game, reward, over) == ([0, 1, 0, 1, 0, 1, 0], 1, True)


def test_an_opponent_is_drawn_from_a_pool_and_may_be_a_function():
    rng, sides = np.random.default_rng(1), set()

    def careless(view):
        sides.add(view.side)
        return 99

    games = VectorEnv("scruby-outpost", [careless, "doctrine"], num_envs=8, side=0)
    ends = play_out(games, lambda info: drawn(info["action_mask"], rng), 40)
    assert sides == {1} and 10 < ends.count(1) < 32

    def failing(view):
        raise KeyError("a bug")

    with pytest.raises(KeyError, match="a bug"):
        play_out(VectorEnv("pig", failing, num_envs=4), lambda _: [0] * 4, 4)
