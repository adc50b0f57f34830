import copy
import json
import pickle
import random
import re
import subprocess
import sys
import sysconfig
import xml.etree.ElementTree as ET
from pathlib import Path

import numpy as np
import pytest
import sandtable as st

SMALL = ["scruby-outpost", "tafelblitz-crossroads", "sword-skirmish"]
SAMPLES = Path(__file__).parent / "samples"


def played(name, steps, seed=1):
    game, rng = st.Game(name, seed), random.Random(seed)
    while game.steps < steps and not game.is_over:
        game.step(rng.randrange(game.menu_size))
    return game


def finished(game):
    agent = st.Agent("greedy")
    while not game.is_over:
        game.step(agent(game))
    return game.digest, game.scores


@pytest.mark.parametrize(
    ("name", "first", "second"),
    [
        *((name, "doctrine", "random") for name in [*SMALL, "bungstarter"]),
        ("scruby-outpost", "mcts:sims=8", "greedy"),
        ("tafelblitz-crossroads", "commander:level=1", "doctrine:deep-battle"),
        ("sword-skirmish", "policy", "zero:sims=8"),
        ("random:tafelblitz:7", "greedy", "policy"),
        ("pig", "mcts:sims=16", "random"),
        ("kuhn-poker", "random", "greedy"),
    ],
)
def test_a_game_has_the_digest_of_the_command_line(command, name, first, second):
    ours = st.battle(name, first, second, seed=5)
    theirs = command(f"battle {name} {first} {second} --seed 5")
    assert (ours.digest, ours.steps) == (theirs["digest"], theirs["steps"])
    assert list(ours.scores) == theirs["score"]
    ours.save("game.json")
    assert command("replay game.json --verify")["digest"] == ours.digest


@pytest.mark.parametrize("name", [*SMALL, "pig"])
def test_clones_and_pickles_play_on_alike_and_apart(name):
    game = played(name, 25)
    digest = game.digest
    twins = [game.clone(), copy.deepcopy(game), pickle.loads(pickle.dumps(game))]
    endings = set(map(finished, twins))
    assert game.digest == digest and endings == {finished(game)}


@pytest.mark.parametrize("version", [1, 2])
def test_a_pickle_of_each_format_opens(version):
    game, view, agent = pickle.loads((SAMPLES / f"game-{version}.pickle").read_bytes())
    assert (game.scenario.name, game.steps, view.side) == ("sword-skirmish", 20, 1)
    assert view.state == game.view(1).state
    game.step(agent(game))
    assert game.steps == 21


def test_a_past_that_no_longer_leads_to_the_state_is_no_record():
    pickled = played("pig", 6).__getstate__()
    (_, past), (other, _) = map(
        json.loads, [pickled["game"], played("pig", 0)._core.dump()]
    )
    game = st.Game("pig")
    game.__setstate__(pickled | {"game": json.dumps([other, past])})
    with pytest.raises(st.Error, match="no longer play it as it went"):
        game.save("game.json")


def test_a_save_replaces_only_itself_unless_forced():
    game, path = st.Game("pig"), Path("game.json")
    game.save(path)
    game.step(0)
    game.save(path)
    for other in [st.Game("pig", seed=2), game]:
        before = path.read_text()
        with pytest.raises(FileExistsError, match="force=True"):
            other.save(path)
        assert path.read_text() == before
        path.write_text(before + "my note")
    game.save(path, force=True)
    assert len(json.loads(path.read_text())["steps"]) == 1
    assert list(Path().iterdir()) == [path]


def test_a_pickle_from_a_later_version_says_so():
    game = st.Game("pig")
    with pytest.raises(st.Error, match="of format 3"):
        game.__setstate__(game.__getstate__() | {"format": 3})


def test_a_view_holds_no_secret_and_its_samples_vary():
    def hidden(choice):
        game, first = st.Game("scruby-outpost"), True
        while game.turn == 0:
            hides = [one for one in game.legal_actions() if one.intent == "hide"]
            game.step(hides[choice] if hides and first else 0)
            first = first and not hides
        return game

    games = [hidden(0), hidden(1)]
    assert games[0].state != games[1].state
    assert games[0].view("Zulu").units != games[1].view("Zulu").units
    views = [game.view("british") for game in games]
    assert pickle.dumps(views[0]) == pickle.dumps(views[1])
    assert views[0].svg() == views[1].svg()
    samples = [views[0].sample(seed) for seed in range(20)]
    assert len({str(sample.state) for sample in samples}) > 1
    assert all(sample.view(0).state == views[0].state for sample in samples)
    with pytest.raises(st.Error, match="no known past"):
        samples[0].save("sample.json")


@pytest.mark.parametrize("name", SMALL)
def test_thrown_dice_have_the_chances_of_real_ones(name, command):
    game, rng, agent, thrown = st.Game(name), random.Random(1), st.Agent("greedy"), 0
    while not game.is_over:
        game.begin(agent(game))
        while chances := game.chances():
            faces, weights = zip(*chances, strict=True)
            assert sum(weights) == pytest.approx(1) and not game.legal_actions()
            if thrown % 50 == 0:
                game = pickle.loads(pickle.dumps(game))
                assert game.chances() == chances
                with pytest.raises(st.IllegalAction, match="no 255 can come up"):
                    game.throw(255)
            game.throw(rng.choices(faces, weights)[0])
            thrown += 1
    game.save("game.json")
    assert thrown > 10 and command("replay game.json --verify")["digest"] == game.digest


def test_a_refused_action_changes_nothing():
    game = played("scruby-outpost", 12)
    before = game.digest, game.state
    for action, cause in [
        (-1, "no action -1"),
        (game.menu_size, "the menu has"),
        (10**30, "the menu has"),
        ({"order": "dance"}, "no order of `scruby`"),
        ({"order": "hold", "unit": 99}, "unit"),
    ]:
        with pytest.raises(st.IllegalAction, match=cause):
            game.step(action)
    for action in [None, "0", 1.0]:
        with pytest.raises(TypeError, match="give an action"):
            game.step(action)
    assert (game.digest, game.state) == before
    game.step(np.int32(0))
    finished(game)
    with pytest.raises(st.IllegalAction, match="the game is over"):
        game.step(0)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: st.Scenario("scruby-outpots"), "did you mean `scruby-outpost`"),
        (lambda: st.Scenario("absent.toml"), "absent.toml"),
        (lambda: st.Scenario.from_toml('format = 1\nrules = "chess"'), "chess"),
        (lambda: st.Game("pig", seed=-1), "`seed` must be from 0"),
        (lambda: st.Game("pig").svg(), "no table to draw"),
        (lambda: st.Game("sword-skirmish").view("Martians"), "no side `Martians`"),
        (lambda: st.Agent("mcts:sims=0"), "`sims` must be"),
        (lambda: st.Agent("zero")(st.Game("pig")), "no network"),
        (lambda: st.Agent("random")(st.Game("pig").view(1)), "nothing to decide"),
        (lambda: st.Scenario("pig").split(np.zeros(3)), "not 3"),
    ],
)
def test_bad_input_names_its_cause(call, cause):
    with pytest.raises(st.Error, match=re.escape(cause)):
        call()


def test_a_drawing_keeps_names_as_text():
    text = st.Scenario("scruby-outpost").toml.replace("the Store", "<b>&Store")
    scenario = st.Scenario.from_toml(text)
    game = played(scenario, 20)
    for drawn in [scenario, game, game.view(0)]:
        assert "<b>&Store" in "".join(ET.fromstring(drawn._repr_svg_()).itertext())


@pytest.mark.parametrize("name", SMALL)
def test_an_observation_describes_the_view_and_its_menu(name):
    view = played(name, 30).view()
    facts, units, _, actions = view.scenario.split(view.observation())
    menu, column = view.legal_actions(), st.COLUMNS.actions.index
    assert facts[st.COLUMNS.facts.index("second_side")] == view.side
    assert list(actions[:, column("legal")].nonzero()[0]) == [a.index for a in menu]
    for action in menu:
        kills = actions[action.index, column("kills")]
        assert kills == pytest.approx(action.kills / (1 + action.kills), abs=1e-6)
    for unit in view.units:
        located = units[unit["id"], st.COLUMNS.units.index("located")]
        assert located == (unit["at"] is not None)


@pytest.mark.slow
def test_the_installed_package_has_the_command():
    program = Path(sysconfig.get_path("scripts")) / "sandtable"
    listed = subprocess.check_output([program, "list", "scenarios"], text=True)
    assert all(name in listed for name in st.scenarios())
    refused = subprocess.run(
        [program, "battle", "pig"], capture_output=True, check=False
    )
    assert refused.returncode == 2 and b"Usage: sandtable battle" in refused.stderr


def test_the_stubs_are_true():
    subprocess.check_call([sys.executable, "-m", "mypy.stubtest", "sandtable._core"])


def test_a_view_has_the_story_without_the_enemys_secrets():
    game = played("scruby-intombe", 6)
    british, zulu = game.view("British"), game.view("Zulu")

    def events(position):
        return [event["name"] for event in position.synopsis["events"]]

    assert "The south bank" in events(game)
    assert events(zulu) == events(game)
    assert events(british) == [
        name for name in events(game) if name != "The south bank"
    ]
    assert "Kubheka" in zulu.scenario.toml
    assert "Kubheka" not in british.scenario.toml
    assert "Kubheka" not in pickle.loads(pickle.dumps(british)).scenario.toml


def test_a_game_under_a_book_of_ones_own_outlives_its_file(tmp_path):
    book = tmp_path / "house.toml"
    book.write_text(
        'format = 1\nname = "house"\nextends = "patrol"\n[troops.rifles]\nmove = 9\n'
    )
    game = played(f"random:{book}:3", 40)
    stored = pickle.dumps(game)
    book.unlink()
    twin = pickle.loads(stored)
    for one in (game, twin):
        while not one.is_over:
            one.step(one.menu_size - 1)
    assert twin.steps == game.steps > 40
    assert twin.scenario.rules == "house"
