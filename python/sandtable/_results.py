"""What tournaments and studies found, as data frames."""

import json
import os
from typing import TYPE_CHECKING, Any

from . import _core
from ._frames import frame
from ._replay import Replay
from ._scenario import Path

if TYPE_CHECKING:
    from pandas import DataFrame


def means(row: dict[str, Any], measures: list[str]) -> dict[str, float]:
    """A row's score, lead and measures, each with the ends of its interval."""
    parts = {"mean": "", "low": "_low", "high": "_high"}
    figures = [row["score"], row["lead"], *row["measures"]]
    return {
        name + ending: figure[part]
        for name, figure in zip(["score", "lead", *measures], figures, strict=True)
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

    def _kept(self) -> str:
        if self._path is None:
            raise _core.Error("games are kept only if the tournament is given `out`")
        return self._path

    def games(self) -> "DataFrame":
        """For each game, the columns of `sandtable export`."""
        return frame(json.loads(_core.stored_games(self._kept())))

    def replay(self, game: int) -> Replay:
        """One of those, by its number."""
        return Replay(self._kept(), game)

    def turns(self) -> "DataFrame":
        """For each game, a row for each unit in each turn. All is held in memory."""
        return self._table("turns")

    def losses(self) -> "DataFrame":
        """For each game, a row for each loss."""
        return self._table("losses")

    def _table(self, name: str) -> "DataFrame":
        columns, rows = json.loads(_core.stored_table(self._kept(), name))
        return frame(rows, columns)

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
            row[name] = float(level) if factor.get("is_range") else level
        return row | beside

    def cells(self) -> "DataFrame":
        """For each cell: its level of each factor, its figures, and what any search found."""

        def figures(cell: dict[str, Any]) -> dict[str, Any]:
            row = means(cell, self.report["measures"]) | {"forfeits": cell["forfeits"]}
            if found := cell.get("crossing"):
                row |= {f"value_{key}": found[key] for key in ("found", "low", "high")}
                row["value"] = found["value"]
            return row

        return frame(self._levels(cell, figures(cell)) for cell in self.report["cells"])

    def effects(self) -> "DataFrame":
        """What each `level` of each `factor` changes, `against` the first."""
        return frame(
            {key: effect[key] for key in ("factor", "level", "against", "within")}
            | means(effect, self.report["measures"])
            for effect in self.report["effects"]
        )

    def shares(self) -> "DataFrame":
        """Among samples, each `factor`'s share of the variance `of` each figure."""
        return frame(self.report["shares"])

    def losses(self) -> "DataFrame":
        """For each cell, `side` and `cause`: the `mean` loss in a game."""
        cells = self.report["cells"]
        return frame(
            self._levels(cell, loss) for cell in cells for loss in cell["losses"]
        )

    def __repr__(self) -> str:
        return f"<Findings: {self.report['title']}>"
