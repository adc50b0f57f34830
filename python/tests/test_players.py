"""A stored tournament never goes on across a change of a Python agent unasked."""

import pytest
import sandtable as st

# None of the edits below changes a move, so only the fingerprint can show them.
AGENTS = """
import functools, numpy as np, random, torch
LIMIT = 100
WEIGHTS = {"kills": [1.5]}
TABLE = np.array([2.5])
NETWORK = torch.nn.Linear(1, 1)
torch.nn.init.constant_(NETWORK.weight, 3.5), torch.nn.init.zeros_(NETWORK.bias)
CACHE = {}
pick = 0

@functools.cache
def helper():
    return 200

class Tactic:
    def __init__(self, depth):
        self.depth = depth

    def pick(self, view):
        return min(0, 400, self.depth)

def make(bound):
    tactic = Tactic(300)

    def bot(view, most=600):
        CACHE[view.seed] = random.Random(view.seed)
        figures = [LIMIT, WEIGHTS["kills"][0], TABLE[0], NETWORK(torch.ones(1)).item()]
        return int(min(tactic.pick(view), helper(), bound, most, 700, *figures))

    return bot

bot = make(500)
"""


def load(source):
    scope = {"__name__": "__main__"}
    exec(source, scope)  # noqa: S102
    return scope["bot"]


def play(bot, **more):
    return st.tournament("kuhn-poker", [bot, "random"], pairs=2, out="a.db", **more)


@pytest.mark.parametrize(
    ("figure", "part"),
    [
        ("100", "LIMIT"),
        ("1.5", "WEIGHTS"),
        ("2.5", "TABLE"),
        ("3.5", "NETWORK"),
        ("200", "helper"),
        ("300", "tactic.depth"),
        ("400", "Tactic.pick"),
        ("500", "bound"),
        ("600", "bot"),
        ("700", "bot"),
    ],
)
def test_an_edit_is_refused_and_named(figure, part):
    first, edited = play(load(AGENTS)), load(AGENTS.replace(figure, figure + "1"))
    with pytest.raises(st.Error, match=f"`{part}.*allow_changed_players"):
        play(edited)
    assert play(edited, allow_changed_players=True).report == first.report


def test_comments_a_filled_cache_and_unread_variables_are_no_change():
    bot = load(AGENTS)
    first = play(bot)
    bot.__globals__["pick"] = 1
    assert (
        play(bot).report == play(load("# A comment.\n" + AGENTS)).report == first.report
    )


def test_a_file_that_it_reads_shows_in_its_play(tmp_path):
    def bot(view):
        return min(int((tmp_path / "choice").read_text()), view.menu_size - 1)

    (tmp_path / "choice").write_text("0")
    play(bot)
    (tmp_path / "choice").write_text("1")
    with pytest.raises(st.Error, match="no longer play game"):
        play(bot)
