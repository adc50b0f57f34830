"""What a Python agent is made of, so that a stored tournament can tell when it has changed."""

import collections
import dis
import functools
import hashlib
import inspect
import site
import sys
import sysconfig
import types
from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

import numpy as np

PLAIN = (type(None), bool, int, float, complex, str, bytes, np.generic)
# What lies deeper than this is counted with the attribute that holds it.
LONGEST_NAME = 3
LIBRARIES = (
    sysconfig.get_path("stdlib"),
    site.getusersitepackages(),
    *site.getsitepackages(),
)

Name: TypeAlias = tuple[str, ...]
Found: TypeAlias = tuple[Name, Any, frozenset[str]]
"""A value, with its name and the attributes that the code which reached it mentions."""


def package_of(module: str | None) -> str:
    return (module or "").partition(".")[0]


def mentioned(code: types.CodeType) -> frozenset[str]:
    inner = (one for one in code.co_consts if isinstance(one, types.CodeType))
    return frozenset(code.co_names).union(*map(mentioned, inner))


def globals_read(code: types.CodeType) -> set[str]:
    inner = (one for one in code.co_consts if isinstance(one, types.CodeType))
    reads = (one for one in dis.get_instructions(code) if one.opname == "LOAD_GLOBAL")
    return {one.argval for one in reads}.union(*map(globals_read, inner))


def contents(value: Any) -> bytes:
    """The value itself, without what it refers to."""
    if isinstance(value, PLAIN):
        return (hex(value) if isinstance(value, int) else repr(value)).encode() + b","
    if isinstance(value, types.CodeType):
        return value.co_code + repr(value.co_names).encode()
    if isinstance(value, set | frozenset):
        return b"".join(sorted(contents(one) for one in value))
    torch = sys.modules.get("torch")
    if torch and isinstance(value, torch.Tensor):
        return contents(value.detach().to_dense().cpu().double().numpy())
    if isinstance(value, np.ndarray) and not value.dtype.hasobject:
        return repr(value.shape).encode() + value.tobytes()
    return b""


class Walk:
    """Follows an agent into its user's own code and data, but not into the code of libraries."""

    def __init__(self, agent: object) -> None:
        inner = agent.func if isinstance(agent, functools.partial) else agent
        self.home = package_of(getattr(inner, "__module__", None))

    def is_own(self, module: str | None) -> bool:
        package = package_of(module)
        if package in (self.home, "__main__"):
            return package not in (__package__, "builtins")
        file = getattr(sys.modules.get(package), "__file__", None)
        return bool(file and package != __package__ and not file.startswith(LIBRARIES))

    def of_function(self, name: Name, function: types.FunctionType) -> Iterator[Found]:
        code, names = function.__code__, mentioned(function.__code__)
        yield name, [code, function.__defaults__, function.__kwdefaults__], names
        known = {
            key: function.__globals__.get(key) for key in sorted(globals_read(code))
        }
        for key, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
            if cell != types.CellType():
                known[key] = cell.cell_contents
        yield from (
            ((key,), one, names) for key, one in known.items() if one is not None
        )

    def of_object(
        self, name: Name, value: Any, names: frozenset[str]
    ) -> Iterator[Found]:
        kind = value if isinstance(value, type) else type(value)
        if isinstance(value, types.ModuleType):
            own, keys = False, names if self.is_own(value.__name__) else frozenset()
        else:
            own, keys = self.is_own(kind.__module__), names
        members = dict(getattr(value, "__dict__", {}))
        for key in getattr(kind, "__slots__", ()) if own and value is not kind else ():
            members[key] = getattr(value, key, None)
        if own:
            methods = filter(inspect.isfunction, vars(kind).values())
            names = names.union(*(mentioned(one.__code__) for one in methods))
            yield (kind.__name__,), kind.__bases__ if value is kind else kind, names
        for key, member in members.items():
            if key in keys or (own and (callable(member) or not key.startswith("__"))):
                yield (*name, key)[:LONGEST_NAME], member, names
        torch = sys.modules.get("torch")
        if torch and isinstance(value, torch.nn.Module):
            yield name, value.state_dict(), names

    def beyond(self, name: Name, value: Any, names: frozenset[str]) -> Iterator[Found]:
        """What a value refers to."""
        within: list[Any] = []
        if isinstance(value, types.CodeType):
            within = list(value.co_consts)
        elif isinstance(value, list | tuple | collections.deque):
            within = list(value)
        elif isinstance(value, Mapping):
            within = list(value.items())
        elif isinstance(value, functools.partial):
            within = [value.func, value.args, value.keywords]
        elif isinstance(value, types.MethodType):
            within = [value.__func__, value.__self__]
        elif isinstance(value, staticmethod | classmethod):
            within = [value.__func__]
        elif isinstance(value, property):
            within = [value.fget]
        elif isinstance(value, types.FunctionType) and self.is_own(value.__module__):
            yield from self.of_function(name, value)
        else:
            # A library's decorator may wrap the user's function.
            yield from self.of_object(name, value, names | {"__wrapped__"})
        yield from ((name, one, names) for one in within)


def parts_of(name: str, agent: object) -> dict[str, bytes]:
    """A hash of the agent's code, and of each variable that it reads, by name.

    An empty container is no part, so a cache that the agent fills as it plays is no change.
    """
    walk, hashes = Walk(agent), collections.defaultdict[str, Any](hashlib.sha256)
    waiting = collections.deque[Found]([((name,), agent, frozenset())])
    # Each value is kept, so that no other can take its address.
    seen: dict[tuple[int, frozenset[str]], object] = {}
    while waiting:
        part, value, names = waiting.popleft()
        if not isinstance(value, PLAIN):
            # Each function may draw on other parts of a module.
            key = id(value), names if inspect.ismodule(value) else frozenset()
            if key in seen:
                continue
            seen[key] = value
            waiting.extend(walk.beyond(part, value, names))
        if found := contents(value):
            hashes[".".join(part)].update(found)
    return {part: digest.digest() for part, digest in hashes.items()}
