import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def run(name, *args):
    script = ROOT / "examples" / name
    return subprocess.check_output([sys.executable, script, *args], text=True)


def test_the_short_bot_beats_random():
    assert len((ROOT / "examples" / "twenty_lines.py").read_text().splitlines()) <= 20
    low = re.search(r"forager +random +\S+ +(\S+)", run("twenty_lines.py"))[1]
    assert float(low) > 0.6


def test_the_question_of_tactics_is_answered_with_a_plot():
    answer = run("tactics.py", "plot.svg", "40")
    odds = dict(re.findall(r"(\w+): .* from (\S+) to 1", answer))
    assert float(odds["open"]) < float(odds["closed"])
    assert "<svg" in Path("plot.svg").read_text()


@pytest.mark.slow
def test_ppo_learns():
    result = run("ppo.py", "30000", "30", "3")
    assert float(re.search(r"against random, \S+ \((\S+)", result)[1]) > 0.5


def test_the_code_in_the_manual_runs():
    page = (ROOT / "docs" / "python.md").read_text().split("## More than one")[0]
    blocks = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    assert len(blocks) >= 4
    subprocess.check_call([sys.executable, "-c", "\n".join(blocks)])
