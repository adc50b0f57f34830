"""The tables within an observation."""

from typing import Any, Final, Generic, NamedTuple, TypeVar

from . import _core

Array = TypeVar("Array")


class Tables(NamedTuple, Generic[Array]):
    """The parts of an observation. All but the facts have a row for each thing."""

    facts: Array
    units: Array
    objectives: Array
    actions: Array


COLUMNS: Final = Tables(*map(tuple, _core.features()))
"""The names of each table's columns. A calibration game's own facts follow those named."""


class Layout:
    """Where the tables lie in one scenario's observations."""

    def __init__(self, facts: int, units: int, objectives: int) -> None:
        self.shapes: list[tuple[int, ...]] = [
            (facts,),
            (units, len(COLUMNS.units)),
            (objectives, len(COLUMNS.objectives)),
            (_core.MENU_CAP, len(COLUMNS.actions)),
        ]
        self.sizes = [facts, *(rows * width for rows, width in self.shapes[1:])]
        self.size = sum(self.sizes)

    def split(self, numbers: Any) -> Tables[Any]:
        *batch, size = numbers.shape
        if size != self.size:
            raise _core.Error(
                f"this scenario's observations have {self.size} numbers, not {size}"
            )
        tables, start = [], 0
        for shape, length in zip(self.shapes, self.sizes, strict=True):
            tables.append(numbers[..., start : start + length].reshape(*batch, *shape))
            start += length
        return Tables(*tables)
