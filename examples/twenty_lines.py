"""A bot in twenty lines: fight when it pays, and otherwise make for an objective."""

import math

import sandtable as st


def forager(view: st.View) -> st.Action:
    goals = [objective["at"] for objective in view.objectives]
    places = {unit["id"]: unit["at"] for unit in view.units}

    def merit(action: st.Action) -> float:
        at = action.ends_at or places.get(action.unit) or (0, 0)
        return action.kills - action.losses - min(math.dist(at, g) for g in goals) / 5e3

    return max(view.legal_actions(), key=merit)


results = st.tournament("scruby-outpost", [forager, "random", "doctrine"], pairs=50)
print(results.pairings()[["a", "b", "score", "low", "high"]])
