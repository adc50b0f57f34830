"""At what odds do spearmen break regulars? Usage: tactics.py [PLOT] [GAMES]."""

import sys
from pathlib import Path

import sandtable as st
from matplotlib.figure import Figure

STUDY = Path(__file__).parents[1] / "studies" / "spearmen.toml"


def main(plot: str = "tactics.png", games: str = "400") -> None:
    if Path(plot).exists():
        sys.exit(f"{plot} already exists: name another file")
    cells = st.study(STUDY, games=int(games)).cells().astype({"odds": float})
    figure = Figure(figsize=(7, 4), layout="constrained")
    axes = figure.subplots()
    for formation, rows in cells.groupby("formation", sort=False):
        axes.plot(rows["odds"], rows["score"], marker="o", label=formation)
        axes.fill_between(
            rows["odds"], rows["score_low"], rows["score_high"], alpha=0.2
        )
        needed = rows["odds"][rows["score_low"] > 0.5].min()
        print(f"{formation}: the rush usually succeeds from {needed:g} to 1")
    axes.set_xlabel("stands of spearmen to each of regulars")
    axes.set_ylabel("how often the rush succeeds (95% interval)")
    axes.legend(title="the regulars' formation")
    figure.savefig(plot)


if __name__ == "__main__":
    main(*sys.argv[1:])
