"""Spreads the shards of a tournament, a study or self-play over a Ray cluster.

Call `ray.init` first. Every machine needs this version of Sandtable, and none needs another's
disk: scenarios, models and results travel through Ray. A shard takes one core, and is played
again if its worker dies. The result is that of a single run, whatever the number of shards.
"""

import contextlib
import functools
import hashlib
import json
import os
import pathlib
import shutil
import tempfile
import tomllib
from collections.abc import Callable, Iterable, Iterator
from typing import Any, TypeVar

import ray

from .. import Agent, Error, Findings, Results, Scenario, _core, _harness
from .._harness import Entrant, Entrants, Scenarios, as_games
from .._numbers import whole
from .._parcel import Parcel, file_of, mirrored, pack, unpacked, with_file, write
from .._scenario import Path

__all__ = ["self_play", "study", "tournament"]

MOST_SHARDS = 100_000
RETRIES = 5

Shard = tuple[int, int]
T = TypeVar("T")


def _shards(count: int) -> list[Shard]:
    count = whole("shards", count, 1, MOST_SHARDS)
    return [(number, count) for number in range(1, count + 1)]


def _spread(
    work: Callable[..., T], shards: Iterable[Shard], *args: Any
) -> Iterator[tuple[Shard, T]]:
    """Each shard's result, as it comes. Those left over are cancelled."""
    if not ray.is_initialized():
        raise Error("there is no cluster yet; call `ray.init` first")
    task = ray.remote(num_cpus=1, max_retries=RETRIES)(work)
    shared = [ray.put(arg) for arg in args]
    waiting = {task.remote(shard, *shared): shard for shard in shards}
    try:
        while waiting:
            [done], _ = ray.wait(list(waiting))
            yield waiting.pop(done), ray.get(done)
    finally:
        for left in waiting:
            ray.cancel(left, force=True)


def _files(folder: pathlib.Path, shards: int) -> dict[Shard, pathlib.Path]:
    return {shard: folder / "{}-of-{}".format(*shard) for shard in _shards(shards)}


def _collect(
    work: Callable[..., bytes], shards: int, folder: pathlib.Path, *args: Any
) -> list[pathlib.Path]:
    """A file in the folder for each shard. Those that it has already are not played again."""
    files = _files(folder, shards)
    folder.mkdir(parents=True, exist_ok=True)
    wanted = [shard for shard, file in files.items() if not file.exists()]
    for shard, contents in _spread(work, wanted, *args):
        write(files[shard], contents)
    return list(files.values())


def _play_tournament(
    shard: Shard,
    scenarios: list[Scenario],
    entrants: list[Entrant],
    models: Parcel,
    settings: dict[str, Any],
) -> bytes:
    with unpacked(models) as folder:
        local = [
            one._replace(player=with_file(one.player, folder / str(number)))
            if isinstance(one.player, str)
            else one
            for number, one in enumerate(entrants)
        ]
        out = folder / "games.db"
        _harness.play(scenarios, local, shard=shard, threads=1, out=out, **settings)
        return out.read_bytes()


def tournament(
    scenarios: Scenarios,
    agents: Entrants,
    *,
    out: Path,
    shards: int,
    pairs: int = 100,
    seed: int = 1,
    gauntlet: bool = False,
    allow_changed_players: bool = False,
) -> Results:
    """As `sandtable.tournament`, merged into the database `out`.

    Until then the shards wait in a folder beside it, so that the same call resumes.
    """
    battles = _harness.scenario_list(scenarios)
    entrants = _harness.entrant_list(agents, kept=True)
    models: Parcel = {}
    for number, (_, player, _) in enumerate(entrants):
        if isinstance(player, str) and (model := file_of(player)) is not None:
            Agent(player)
            models[str(number)] = pathlib.Path(model).read_bytes()
    settings: dict[str, Any] = {"pairs": pairs, "seed": seed, "gauntlet": gauntlet}
    names = [(name, isinstance(one, str) and one) for name, one, _ in entrants]
    plan = repr(([one.toml for one in battles], names, models, settings, shards))
    folder = pathlib.Path(
        f"{os.fspath(out)}.shards-{hashlib.sha256(plan.encode()).hexdigest()[:12]}"
    )
    settings["allow_changed_players"] = allow_changed_players
    # Resuming a finished file plays nothing new, and refuses it if it is not of these players.
    resume = functools.partial(_harness.play, battles, entrants, threads=1, **settings)
    is_begun = os.path.isfile(out) and os.path.getsize(out) > 0
    if is_begun and _harness.read(out).report["complete"]:
        return Results(resume(shard=(1, 1), out=out), out)
    for shard, file in _files(folder, shards).items():
        if file.exists():
            resume(shard=shard, out=file)
            break
    files = _collect(
        _play_tournament, shards, folder, battles, entrants, models, settings
    )
    results = Results(_core.merge(files, out, allow_changed_players), out)
    shutil.rmtree(folder)
    return results


def _play_study(
    shard: Shard, parcel: Parcel, path: str, here: str | None, games: int | None
) -> bytes:
    with unpacked(parcel) as root:
        place = pathlib.Path.cwd() if here is None else root / here
        place.mkdir(parents=True, exist_ok=True)
        with contextlib.chdir(place):
            return _core.study_shard(root / path, games, shard, 1).encode()


def study(
    path: Path,
    *,
    shards: int,
    games: int | None = None,
    keep: Path | None = None,
    allow_changed_players: bool = False,
) -> Findings:
    """As `sandtable.study`. With `keep`, the shards stay in that folder, and the call resumes.

    The study must name the files of its scenarios, models and plans by relative paths.
    """
    path, games = pathlib.Path(path), as_games(games)
    names, agents = _core.study_names(path)
    models = [model for agent in agents if (model := file_of(agent)) is not None]
    # A plan may lie beside the study, as a scenario does.
    named = [name for name in names + models if (path.parent / name).is_file()]
    models = [model for model in models if os.path.isfile(model)]
    for name in filter(os.path.isabs, named + models):
        raise Error(f"{path} names {name}; other machines need a relative path")
    files = [path, *(path.parent / name for name in named), *map(pathlib.Path, models)]
    parcel = {mirrored(file): file.read_bytes() for file in files}
    here = mirrored(pathlib.Path.cwd()) if models else None
    with tempfile.TemporaryDirectory(prefix="sandtable-") as spare:
        folder = pathlib.Path(spare if keep is None else keep)
        parts = _collect(
            _play_study, shards, folder, parcel, mirrored(path), here, games
        )
        return Findings(_core.study_merge(path, games, parts, allow_changed_players))


def _play_battles(shard: Shard, parcel: Parcel) -> Parcel:
    with unpacked(parcel) as folder, contextlib.chdir(folder):
        _core.self_play(folder, shard, 1)
        lessons = folder.glob("lessons/*/*.lessons")
        return pack(folder, (file for file in lessons if file.stat().st_size))


def _with_those_it_extends(book: pathlib.Path) -> Iterator[pathlib.Path]:
    """The files of a sound book. One that is built in has none."""
    while book.suffix.lower() == ".toml":
        yield book
        table = tomllib.loads(_core.read_text(book))
        book = book.parent / table.get("extends", "built-in").strip()


def self_play(folder: Path, *, shards: int) -> int:
    """Plays the next generation's battles of a run of `sandtable train`, into its folder.

    Training then goes straight on to learn from them. This gives the number of battles played.
    """
    folder = pathlib.Path(folder)
    # A shard that there is not: this plays nothing, and finds any fault in the run.
    _core.self_play(folder, (0, 1), 1)
    parcel = pack(folder, folder.glob("models/*.safetensors"))
    journal = json.loads((folder / "run.json").read_bytes())
    names = journal["plan"]["scenarios"]
    for number, name in enumerate(names):
        names[number] = f"scenarios/{number}.toml"
        parcel[names[number]] = _core.Scenario.toml_of(name).encode()
    books = journal["plan"].get("books", [])
    for number, book in enumerate(books):
        files = list(_with_those_it_extends(pathlib.Path(book)))
        parcel |= {f"books/{mirrored(file)}": file.read_bytes() for file in files}
        books[number] = f"books/{mirrored(files[0])}" if files else book
    parcel["run.json"] = json.dumps(journal).encode()
    # A battle whose file is there is passed over, even if the file is empty.
    for file in folder.glob("lessons/*/*.lessons"):
        parcel[file.relative_to(folder).as_posix()] = b""
    battles = 0
    for _, lessons in _spread(_play_battles, _shards(shards), parcel):
        for name, contents in lessons.items():
            write(folder / name, contents)
        battles += len(lessons)
    return battles
