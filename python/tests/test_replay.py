from pathlib import Path

import numpy as np
import pandas as pd
import pytest
import sandtable as st


def test_a_stored_game_is_stepped_through_and_can_be_played_on():
    agents = ["commander:level=1", "greedy"]
    results = st.tournament("musket-farm", agents, pairs=1, out="games.db")
    replay, stored = results.replay(1), results.games().iloc[1]
    assert (len(replay), replay[-1].digest) == (stored.steps + 1, stored.digest)
    assert [game.steps for game in replay] == list(range(len(replay)))
    assert replay.players == (stored.a, stored.b)
    game = replay[20]
    while not game.is_over:
        game.step(0)
    game.save("other.json")
    assert st.Replay("other.json")[-1].digest == game.digest != stored.digest
    with pytest.raises(st.Error, match="give the number of a game"):
        st.Replay("games.db")


def test_the_frames_are_the_commands_tables(command):
    results = st.tournament(
        "sword-skirmish", ["doctrine:rush", "greedy"], pairs=1, out="games.db"
    )
    command("export games.db --turns turns.csv --losses losses.csv")
    for name, table in [("turns", results.turns()), ("losses", results.losses())]:
        written = pd.read_csv(f"{name}.csv")
        assert list(written) == list(table) and written.x.sum() == pytest.approx(
            table.x.sum()
        )
    one = results.replay(0)
    assert one.losses().lost.sum() == one.events().lost.sum() > 0
    assert len(one.orders()) == len(one) - 1


def test_the_records_of_the_first_release_open():
    samples = Path(__file__).parents[2] / "app" / "tests" / "samples"
    replay = st.Replay(samples / "record-1.json")
    assert replay[-1].is_over and replay[10].steps == 10
    losses, orders = replay.losses(), replay.orders()
    assert losses.lost.sum() == replay.events().lost.sum() > 0 and losses.x.isna().all()
    assert orders.turn.is_monotonic_increasing and orders.turn.max() == replay[-1].turn
    for unknown in [replay.turns, lambda: replay[-2]]:
        with pytest.raises(st.Error, match="no longer play"):
            unknown()


def test_a_study_may_be_a_dictionary():
    path = "sides.Zulu.units.spearmen.stands"
    study = {"scenario": "scruby-outpost", "games": 3}
    vary = [{"set": path, "values": np.array([4, 8])}]
    Path("study.toml").write_text(
        f"format = 1\nscenario = 'scruby-outpost'\ngames = 3\nvary = [{{ set = '{path}', values = [4, 8] }}]"
    )
    assert st.study(study | {"vary": vary}).digest == st.study("study.toml").digest
    measures = [{"name": "dead", "lost": "Zulu"}]
    vary = [{"name": "size", "set": path, "range": [2, 12]}]
    found = st.study(study | {"samples": 22, "vary": vary, "measures": measures})
    assert found.cells()["size"].max() == 12 and "dead_low" in found.cells()
    assert set(found.shares().of) == {"score", "lead", "dead"}
    with pytest.raises(st.Error, match="gamez"):
        st.study(study | {"gamez": 3})
