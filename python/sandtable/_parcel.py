"""Files on their way between machines that share no disk."""

import contextlib
import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeAlias

from . import _core

# The path in an agent's name runs up to the next `key=`.
MODEL = re.compile(
    r"^(\s*(?:policy|zero)\s*:(?:.*,)?\s*model\s*=)(.*?)(,[^,]*=.*)?$", re.IGNORECASE
)

Parcel: TypeAlias = dict[str, bytes]
"""The contents of files, by their paths within some folder."""


def model_of(agent: str) -> str | None:
    """The file that an agent's name gives for its model."""
    found = MODEL.match(agent)
    return found[2].strip() if found else None


def with_model(agent: str, model: Path) -> str:
    return MODEL.sub(lambda found: f"{found[1]}{model}{found[3] or ''}", agent)


def mirrored(path: Path) -> str:
    """Where a path lies within a copy of the whole disk."""
    whole = Path(os.path.abspath(path))
    return whole.relative_to(whole.anchor).as_posix()


def pack(folder: Path, files: Iterable[Path]) -> Parcel:
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def write(path: Path, contents: bytes) -> None:
    """The file appears whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    _core.write(path, contents)


@contextlib.contextmanager
def unpacked(parcel: Parcel) -> Iterator[Path]:
    """A temporary folder that holds the parcel."""
    with tempfile.TemporaryDirectory(prefix="sandtable-") as name:
        for path, contents in parcel.items():
            Path(name, path).parent.mkdir(parents=True, exist_ok=True)
            Path(name, path).write_bytes(contents)
        yield Path(name)
