"""Whatever has used threads before a fork works after it."""

import subprocess
import sys
from pathlib import Path

import pytest

# Each case is `before`, and then `work` in the parent and in a child, with the same result.
SCRIPT = """
import os, signal, gymnasium, numpy as np, sandtable as st
from sandtable.gymnasium import Env, VectorEnv
searcher = "mcts:sims=32,threads=2"
{before}
def work():
    return repr({work})
expected = work()
if (child := os.fork()) == 0:
    signal.alarm(60)
    same = work() == expected
    games = None
    os._exit(0 if same else 1)
assert os.waitpid(child, 0)[1] == 0
assert work() == expected
"""
STEPS = "[games.reset(seed=1)[0].sum(), games.step([0] * games.num_envs)[0].sum()]"


def run(script):
    subprocess.run([sys.executable, "-c", script], check=True, timeout=120)


@pytest.mark.parametrize(
    ("before", "work"),
    [
        ("games = VectorEnv('connect-four', num_envs=4, threads=2)", STEPS),
        ("games = VectorEnv('connect-four', searcher, num_envs=1)", STEPS),
        ("", "st.Agent(searcher)(st.Game('connect-four'))"),
        ("", "st.tournament('connect-four', [searcher, 'random'], pairs=1).digest"),
        ("", "st.study('study.toml', games=2).digest"),
    ],
)
def test_a_child_does_what_its_parent_did(before, work):
    Path("study.toml").write_text(
        'format = 1\nscenario = "connect-four"\nagents = ["mcts:level=3", "random"]'
    )
    run(SCRIPT.format(before=before, work=work))


def test_gymnasium_forks_its_workers_after_a_search():
    run("""
import gymnasium, sandtable as st
from sandtable.gymnasium import Env
st.Agent("mcts:level=3")(st.Game("connect-four"))
make = lambda: Env("connect-four", "mcts:level=3", side=1)
games = gymnasium.vector.AsyncVectorEnv([make, make], context="fork")
games.reset_async(seed=1)
try:
    assert games.reset_wait(timeout=60)[1]["action_mask"].sum() == 14
finally:
    games.close(terminate=True)
""")
