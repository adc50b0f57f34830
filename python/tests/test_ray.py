import json
import os
import random
import shutil
import signal
import sys
from pathlib import Path

import pytest
import ray
import sandtable as st
import sandtable.ray as cluster
from ray import cloudpickle
from sandtable.ray.__main__ import main

ROOT = Path(__file__).parents[2]
MODEL = ROOT / "app" / "tests" / "samples" / "model-1.safetensors"


@pytest.fixture(scope="module", autouse=True)
def local_ray(tmp_path_factory):
    """The workers start in an empty folder, so they cannot reach the driver's files."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAY_USAGE_STATS_ENABLED", "0")
        patch.chdir(tmp_path_factory.mktemp("workers"))
        cloudpickle.register_pickle_by_value(sys.modules[__name__])
        ray.init(
            address="local",
            num_cpus=2,
            include_dashboard=False,
            object_store_memory=100 << 20,
            _node_ip_address="127.0.0.1",
        )
    yield
    ray.shutdown()


def by_lot(view):
    return random.Random(view.seed).randrange(view.menu_size)


def test_a_worker_that_is_killed_midway_changes_nothing(tmp_path):
    mark = tmp_path / "killed"

    def doomed(view):
        if view.turn == 3 and not mark.exists():
            mark.touch()
            os.kill(os.getpid(), signal.SIGKILL)
        return by_lot(view)

    shutil.copy(MODEL, "a, b.safetensors")
    Path("mine.toml").write_text(st.Scenario("scruby-column").toml)
    battles, rival = (
        ["scruby-outpost", "mine.toml"],
        "zero:model=a, b.safetensors,sims=2",
    )
    spread = cluster.tournament(
        battles, {"bot": doomed, "foe": rival}, pairs=6, shards=4, out="all.db"
    )
    single = st.tournament(battles, {"bot": by_lot, "foe": rival}, pairs=6)
    assert mark.exists() and spread.report == single.report
    assert len(spread.games()) == 24 and not list(Path().glob("*.shards*"))


def test_a_driver_that_stopped_plays_only_the_shards_that_it_lacks(tmp_path):
    def play(bot, **more):
        agents = {"bot": bot, "foe": "random"}
        return cluster.tournament(
            "pig", agents, pairs=12, shards=6, out="all.db", **more
        )

    def failing(view):
        if len(list(tmp_path.glob("*.shards*/*-of-6"))) >= 2:
            raise KeyError("a bug")
        return by_lot(view)

    with pytest.raises(KeyError, match="a bug"):
        play(failing)
    kept = len(list(tmp_path.glob("*.shards*/*-of-6")))
    with pytest.raises(st.Error, match="of the player `bot` is different"):
        play(lambda view: 99)
    mixed = play(lambda view: 99, allow_changed_players=True)
    assert mixed.report["forfeits"] == 4 * (6 - kept) < 24
    with pytest.raises(st.Error, match="all.db holds the games of other players"):
        play(by_lot)


def test_a_study_takes_its_files_along():
    shutil.copy(MODEL, "mine.safetensors")
    Path("studies").mkdir()
    Path("battle.toml").write_text(st.Scenario("scruby-outpost").toml)
    text = """format = 1
scenario = "../battle.toml"
[[vary]]
set = "agents.1"
values = ["greedy", "policy:model=mine.safetensors"]
"""
    Path("studies/mine.toml").write_text(text)
    spread = cluster.study("studies/mine.toml", games=7, shards=3)
    assert spread.report == st.study("studies/mine.toml", games=7).report
    Path("studies/mine.toml").write_text(text.replace("..", os.getcwd()))
    with pytest.raises(st.Error, match="need a relative path"):
        cluster.study("studies/mine.toml", shards=2)


def test_one_command_spreads_a_study_and_survives_a_workers_death(
    tmp_path, capfd, command
):
    bot = tmp_path / "bot.py"
    bot.write_text(f"""import json, os, pathlib, signal, sys
mark = pathlib.Path({str(tmp_path / "killed")!r})
for line in sys.stdin:
    message = json.loads(line)
    if not mark.exists():
        mark.touch()
        os.kill(os.getppid(), signal.SIGKILL)
    if message["type"] == "decide":
        print(json.dumps({{"id": message["id"], "choice": message["seed"] % len(message["menu"])}}), flush=True)
""")
    Path("study.toml").write_text(
        f"format = 1\nscenario = 'scruby-outpost'\nagents = ['exec:{sys.executable} {bot}', 'random']\ngames = 4"
    )
    assert main(["study", "study.toml", "--shards=2", "--out=spread", "--json"]) == 0
    spread = json.loads(capfd.readouterr().out)
    assert Path("killed").exists() and spread == command("study study.toml")
    assert sorted(os.listdir("spread")) == sorted(os.listdir("study-results"))
    line = "tournament --scenario pig --agent random --agent greedy --pairs 6"
    assert main([*line.split(), "--shards=2", "--out=all.db"]) == 0
    assert st.read("all.db").digest == command(line)["digest"]


@pytest.mark.slow
@pytest.mark.parametrize("what", ["--scenario battle.toml", "--rules mine.toml"])
def test_self_play_gives_the_lessons_of_a_single_run(command, what):
    Path("base.toml").write_text('format = 1\nname = "base"\nextends = "musket"')
    Path("mine.toml").write_text('format = 1\nname = "mine"\nextends = "base.toml"')
    Path("battle.toml").write_text(st.Scenario("scruby-outpost").toml)
    plan = f"{what} --from shipped --battles 3 --generations 0"
    for run in ["single", "spread"]:
        command(f"train --out {run} {plan}")
    command("train --out single --shard 1/1")
    command("train --out spread --shard 1/3")
    assert cluster.self_play("spread", shards=3) == 2
    single, spread = (
        {file.name: file.read_bytes() for file in Path(run).glob("lessons/001/*")}
        for run in ["single", "spread"]
    )
    assert len(single) == 3 and single == spread
