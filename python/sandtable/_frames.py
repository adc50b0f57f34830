"""Data frames, for those who have pandas."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from pandas import DataFrame


def frame(rows: Iterable[Any], columns: list[str] | None = None) -> "DataFrame":
    try:
        import pandas as pd
    except ImportError as missing:
        raise ImportError(
            "data frames need pandas: pip install 'sandtable[pandas]'. "
            "`report` has the same figures without it"
        ) from missing
    return pd.DataFrame(list(rows), columns=columns)
