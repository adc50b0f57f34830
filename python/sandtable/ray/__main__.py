"""`python -m sandtable.ray`: a study or a tournament on a Ray cluster, in one command."""

import argparse
import contextlib
import pathlib
import shutil
import sys

import ray

from .. import Error, _core
from .. import ray as cluster


def parser() -> argparse.ArgumentParser:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument(
        "--address", help="the cluster [default: a running one, or else this machine]"
    )
    shared.add_argument("--shards", type=int, default=100, help="[default: 100]")
    shared.add_argument("--out", type=pathlib.Path, required=True)
    shared.add_argument("--allow-changed-players", action="store_true")
    shared.add_argument("--json", action="store_true")
    top = argparse.ArgumentParser(prog="python -m sandtable.ray", description=__doc__)
    commands = top.add_subparsers(dest="command", required=True)
    study = commands.add_parser("study", parents=[shared], help="into a folder")
    study.add_argument("file", type=pathlib.Path)
    study.add_argument("--games", type=int)
    study.add_argument("--force", action="store_true")
    games = commands.add_parser("tournament", parents=[shared], help="into a database")
    games.add_argument("--scenario", action="append", required=True)
    games.add_argument("--agent", action="append", required=True)
    games.add_argument("--pairs", type=int, default=100)
    games.add_argument("--seed", type=int, default=1)
    games.add_argument("--gauntlet", action="store_true")
    return top


def study(args: argparse.Namespace, flags: list[str]) -> int:
    """The shards wait in the folder until the report is written, so the same command resumes."""
    keep = args.out / f"shards-of-{args.shards}"
    cluster.study(
        args.file,
        shards=args.shards,
        games=args.games,
        keep=keep,
        allow_changed_players=args.allow_changed_players,
    )
    flags += [] if args.games is None else [f"--games={args.games}"]
    flags += ["--force"] * args.force
    flags += ["--allow-changed-players"] * args.allow_changed_players
    shards = map(str, keep.glob(f"*-of-{args.shards}"))
    status = _core.main(
        [
            "sandtable",
            "study",
            str(args.file),
            f"--out={args.out}",
            *flags,
            "--merge",
            *shards,
        ]
    )
    if status == 0:
        shutil.rmtree(keep)
    return status


def tournament(args: argparse.Namespace, flags: list[str]) -> int:
    cluster.tournament(
        args.scenario,
        args.agent,
        out=args.out,
        shards=args.shards,
        pairs=args.pairs,
        seed=args.seed,
        gauntlet=args.gauntlet,
        allow_changed_players=args.allow_changed_players,
    )
    return _core.main(["sandtable", "rate", str(args.out), *flags])


def main(arguments: list[str]) -> int:
    args = parser().parse_args(arguments)
    if not ray.is_initialized():
        ray.init(address=args.address)
    try:
        run = study if args.command == "study" else tournament
        # Ray prints its news of the workers. The results are written by the core, which this does not touch.
        with contextlib.redirect_stdout(sys.stderr):
            return run(args, ["--json"] * args.json)
    except (Error, OSError) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2 if isinstance(error, Error) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
