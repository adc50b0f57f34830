"""Sandtable's engine, agents and harness.

The adapters are modules of their own, each with an extra of the same name:
`sandtable.pettingzoo`, `sandtable.gymnasium`, `sandtable.openspiel` and `sandtable.ray`.
"""

import sys
from typing import Final

from . import _core
from ._core import Error, IllegalAction
from ._game import Action, Game, View
from ._harness import read, study, tournament
from ._observation import COLUMNS, Layout, Tables
from ._players import Agent, Player, agents, battle
from ._replay import Replay
from ._results import Findings, Results
from ._scenario import Scenario, scenarios
from ._session import Session

__all__ = [
    "COLUMNS",
    "MENU_CAP",
    "Action",
    "Agent",
    "Error",
    "Findings",
    "Game",
    "IllegalAction",
    "Layout",
    "Player",
    "Replay",
    "Results",
    "Scenario",
    "Session",
    "Tables",
    "View",
    "agents",
    "battle",
    "read",
    "scenarios",
    "study",
    "tournament",
]
__version__: Final = _core.VERSION

MENU_CAP: Final = _core.MENU_CAP
"""No menu has more actions than this."""

if sys.executable:
    _core.watch_with(sys.executable)
