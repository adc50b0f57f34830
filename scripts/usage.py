"""Running a command: its answer, and what it costs in time and memory on Linux."""

import json
import os
import resource
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple


class Usage(NamedTuple):
    seconds: float
    processor_seconds: float
    megabytes: float
    output: str


def ask(sandtable: str, *args: str) -> Any:
    return json.loads(subprocess.check_output([sandtable, "--json", *args]))


def measure(*command: str, status: int = 0) -> Usage:
    """Runs a command, which must end with this status."""
    started, peak = time.perf_counter(), 0
    with tempfile.TemporaryFile("w+") as output:
        child = subprocess.Popen(command, stdout=output, stderr=output)
        # A child's own account of its peak includes this interpreter's, from before it began.
        account = Path(f"/proc/{child.pid}/status")
        while (
            os.waitid(os.P_PID, child.pid, os.WEXITED | os.WNOHANG | os.WNOWAIT) is None
        ):
            lines = account.read_text().splitlines()
            peak = next(
                (int(line.split()[1]) for line in lines if "VmHWM" in line), peak
            )
            time.sleep(min(0.02, (time.perf_counter() - started) / 20))
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        child.wait()
        used = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - sum(before[:2])
        output.seek(0)
        usage = Usage(time.perf_counter() - started, used, peak / 1024, output.read())
    if child.returncode != status:
        raise SystemExit(
            f"{command} ended with {child.returncode}: {usage.output[:500]}"
        )
    return usage
