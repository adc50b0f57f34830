"""What tournaments and studies found, as data frames."""

import json
import os
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from . import _core
from ._scenario import Path

if TYPE_CHECKING:
    from pandas import DataFrame


def frame(rows: Iterable[dict[str, Any]]) -> "DataFrame":
    try:
        import pandas as pd
    except ImportError as missing:
        raise ImportError(
            "data frames need pandas: pip install 'sandtable[pandas]'. "
            "`report` has the same figures without it"
        ) from missing
    return pd.DataFrame(list(rows))


def means(row: dict[str, Any]) -> dict[str, float]:
    """A row's score and lead, each with the ends of its interval."""
    parts = {"mean": "", "low": "_low", "high": "_high"}
    return {
        name + ending: row[name][part]
        for name in ("score", "lead")
        for part, ending in parts.items()
    }


class Results:
    """A tournament's results."""

    report: dict[str, Any]
    """All that `sandtable tournament --json` prints."""

    def __init__(self, report: str, path: Path | None) -> None:
        self.report = json.loads(report)
        self._path = None if path is None else os.path.abspath(path)

    @property
    def digest(self) -> str:
        """The hash of every game."""
        return str(self.report["digest"])

    def pairings(self) -> "DataFrame":
        """For each scenario and two agents: `a`'s `score`, from `low` to `high`."""
        return frame(self.report["pairings"])

    def ratings(self) -> "DataFrame":
        """For each agent: its `elo`, from `low` to `high`."""
        return frame(self.report["ratings"])

    def games(self) -> "DataFrame":
        """For each game, the columns of `sandtable export`."""
        if self._path is None:
            raise _core.Error("games are kept only if the tournament is given `out`")
        return frame(json.loads(_core.stored_games(self._path)))

    def __str__(self) -> str:
        lines = [f"{self.report['games']} games, {self.report['forfeits']} forfeited"]
        for row in self.report["pairings"]:
            line = "{scenario}: {a} against {b}, {score:.3f} ({low:.3f} to {high:.3f})"
            lines.append(line.format(**row))
        return "\n".join(lines)

    def __repr__(self) -> str:
        return f"<Results of {self}>"


class Findings:
    """A study's results. Scores and leads are the first side's."""

    report: dict[str, Any]
    """All that `sandtable study --json` prints."""

    def __init__(self, report: str) -> None:
        self.report = json.loads(report)

    @property
    def digest(self) -> str:
        """The hash of every game."""
        return str(self.report["digest"])

    def _levels(self, cell: dict[str, Any], beside: dict[str, Any]) -> dict[str, Any]:
        """A row that begins with a cell's levels. No factor's name hides another column."""
        row: dict[str, Any] = {}
        for factor, level in zip(self.report["factors"], cell["levels"], strict=True):
            name = factor["name"]
            while name in row or name in beside:
                name += "_"
            row[name] = level
        return row | beside

    def cells(self) -> "DataFrame":
        """For each cell: its level of each factor, and its `score` and `lead`."""
        return frame(
            self._levels(cell, means(cell) | {"forfeits": cell["forfeits"]})
            for cell in self.report["cells"]
        )

    def effects(self) -> "DataFrame":
        """What each `level` of each `factor` changes, `against` the first."""
        return frame(effect | means(effect) for effect in self.report["effects"])

    def losses(self) -> "DataFrame":
        """For each cell, `side` and `cause`: the `mean` loss in a game."""
        cells = self.report["cells"]
        return frame(
            self._levels(cell, loss) for cell in cells for loss in cell["losses"]
        )

    def __repr__(self) -> str:
        return f"<Findings: {self.report['title']}>"
