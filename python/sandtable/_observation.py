"""The tables within an observation."""

from typing import Any, Final, Generic, NamedTuple, TypeVar

from . import _core
from ._numbers import whole

Array = TypeVar("Array")

MOST_ROWS = 4096


class Tables(NamedTuple, Generic[Array]):
    """The parts of an observation. All but the facts have a row for each thing."""

    facts: Array
    units: Array
    objectives: Array
    actions: Array


*_NAMES, _GROUND = map(tuple, _core.features())

COLUMNS: Final = Tables(*_NAMES)
"""The names of each table's columns. A calibration game's own facts follow those named."""


class Layout:
    """The shape of observations: one that serves every battle with no more units and objectives.

    With `ground`, the row of each unit and action goes on to describe the place where it stands
    or ends.
    """

    columns: Tables[tuple[str, ...]]
    """The names of each table's columns."""
    size: int
    """The numbers in an observation."""

    def __init__(
        self,
        units: int = 64,
        objectives: int = 8,
        *,
        ground: bool = False,
        facts: int = len(COLUMNS.facts),
    ) -> None:
        self.units = whole("units", units, 0, MOST_ROWS)
        self.objectives = whole("objectives", objectives, 0, MOST_ROWS)
        self.facts = whole("facts", facts, len(COLUMNS.facts), MOST_ROWS)
        self.ground = bool(ground)
        more = _GROUND if ground else ()
        self.columns = COLUMNS._replace(
            units=COLUMNS.units + more, actions=COLUMNS.actions + more
        )
        rows = (self.units, self.objectives, _core.MENU_CAP)
        tables = list(zip(rows, map(len, self.columns[1:]), strict=True))
        self._shapes: list[tuple[int, ...]] = [(self.facts,), *tables]
        self._sizes = [self.facts, *(count * width for count, width in tables)]
        self.size = sum(self._sizes)

    def split(self, numbers: Any) -> Tables[Any]:
        """The tables in an observation or a batch of them, from NumPy or PyTorch."""
        *batch, size = numbers.shape
        if size != self.size:
            raise _core.Error(
                f"these observations have {self.size} numbers, not {size}"
            )
        tables, start = [], 0
        for shape, length in zip(self._shapes, self._sizes, strict=True):
            tables.append(numbers[..., start : start + length].reshape(*batch, *shape))
            start += length
        return Tables(*tables)
