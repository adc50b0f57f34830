import random
import signal
import subprocess
import sys
import threading
from pathlib import Path

import pytest
import sandtable as st

ROOT = Path(__file__).parents[2]
BATTLES = ["scruby-outpost", "sword-skirmish", "scruby-column"]


def by_lot(view):
    return random.Random(view.seed).randrange(view.menu_size)


def test_a_tournament_is_that_of_the_command_line(command):
    ours = st.tournament(BATTLES[0], ["greedy", st.Agent("doctrine")], pairs=9, seed=4)
    flags = "--agent greedy --agent doctrine --pairs 9 --seed 4"
    assert ours.report == command(f"tournament --scenario {BATTLES[0]} {flags}")
    assert list(ours.ratings().agent) == ["doctrine", "greedy"]
    with pytest.raises(st.Error, match="given `out`"):
        ours.games()


def test_a_function_sees_each_scenario_and_its_games_repeat_as_battles():
    greedy, seen = st.Agent("greedy"), set()

    def mimic(view):
        seen.add(view.scenario.name)
        return greedy(view)

    players = {"mimic": mimic, "lot": by_lot, "foe": "random"}
    st.tournament(BATTLES, players, pairs=1, out="a.db")
    games = st.read("a.db").games()
    assert seen == set(BATTLES) and len(games) == 18
    for row in games.itertuples():
        game = st.battle(row.scenario, players[row.a], players[row.b], int(row.seed))
        assert (game.digest, game.scores[0]) == (row.digest, row.result)


def test_an_illegal_action_forfeits():
    results = st.tournament("pig", [lambda view: 7, "random"], pairs=3)
    assert results.report["forfeits"] == 6
    assert "no action 7" in results.pairings().first_forfeit[0]


def test_an_exception_stops_the_tournament_which_then_resumes():
    calls = iter(range(300))

    def flaky(view):
        if next(calls, None) is None:
            raise KeyError("a bug")
        return by_lot(view)

    def play(bot, out, **more):
        return st.tournament(
            BATTLES[0], {"bot": bot, "foe": "random"}, pairs=9, out=out, **more
        )

    with pytest.raises(KeyError, match="a bug"):
        play(flaky, "a.db")
    stopped = st.read("a.db").report
    assert 0 < stopped["games"] < 18 and stopped["forfeits"] == 0
    with pytest.raises(st.Error, match="of the player `bot` is different"):
        play(by_lot, "a.db")
    mended = play(by_lot, "a.db", allow_changed_players=True)
    assert mended.digest == play(by_lot, None).digest


def test_an_external_bot_plays():
    bot = f"exec:{sys.executable} {ROOT / 'examples' / 'bot.py'}"
    report = st.tournament(BATTLES[0], [bot, "random"], pairs=1).report
    assert (report["games"], report["forfeits"]) == (2, 0)


def test_a_study_is_that_of_the_command_line(command):
    path = ROOT / "studies" / "spearmen.toml"
    ours = st.study(path, games=6)
    assert ours.digest == command(f"study {path} --games 6")["digest"]
    cells = ours.cells()
    assert len(cells) == 27 and (cells.score_low <= cells.score).all()
    assert set(ours.effects().factor) == {"formation", "odds"}
    assert set(ours.losses().side) == {"Regulars", "Spearmen"}


def test_other_threads_run_during_a_long_call():
    agent, game, ticks = st.Agent("mcts:ms=300"), st.Game("connect-four"), 0
    thinker = threading.Thread(target=agent, args=[game])
    thinker.start()
    while thinker.is_alive():
        thinker.join(0.001)
        ticks += 1
    assert ticks > 10


@pytest.mark.parametrize(
    "call",
    [
        "st.Agent(slow)(st.Game('connect-four'))",
        "st.battle('connect-four', slow, slow)",
        "st.tournament('connect-four', [slow, 'random'])",
        "st.tournament('pig', [lambda view: 0, 'random'], pairs=10**8)",
        "st.study('slow.toml')",
        "VectorEnv('connect-four', slow, side=1).reset()",
    ],
)
def test_ctrl_c_stops_a_long_call(call):
    slow = "mcts:ms=3000000"
    Path("slow.toml").write_text(
        f'format = 1\nscenario = "connect-four"\nagents = ["{slow}", "{slow}"]'
    )
    script = f"""
import os, signal, threading, sandtable as st
from sandtable.gymnasium import VectorEnv
slow = {slow!r}
signal.signal(signal.SIGINT, signal.default_int_handler)
threading.Timer(0.5, os.kill, [os.getpid(), signal.SIGINT]).start()
{call}"""
    ended = subprocess.run(
        [sys.executable, "-c", script],
        capture_output=True,
        text=True,
        timeout=120,
        check=False,
    )
    assert ended.returncode == -signal.SIGINT, ended.stderr
    assert ended.stderr.endswith("KeyboardInterrupt\n")
