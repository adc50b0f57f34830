"""Files on their way between machines that share no disk."""

import contextlib
import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypeAlias

from . import _core

# The path of a model or a plan in an agent's name runs up to the next `key=`, or after `plan:`, to the end.
FILE = re.compile(
    r"^(\s*(?:policy|zero|commander)\s*:(?:.*,)?\s*(?:model|plan)\s*=)(.*?)(,[^,]*=.*)?$",
    re.IGNORECASE,
)
PLAN = re.compile(r"^(\s*plan\s*:)(.*)()$", re.IGNORECASE)

Parcel: TypeAlias = dict[str, bytes]
"""The contents of files, by their paths within some folder."""


def file_of(agent: str) -> str | None:
    """The file that an agent's name gives for its model or its plan."""
    found = FILE.match(agent) or PLAN.match(agent)
    return found[2].strip() if found else None


def with_file(agent: str, file: Path) -> str:
    found = FILE.match(agent) or PLAN.match(agent)
    return f"{found[1]}{file}{found[3] or ''}" if found else agent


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
