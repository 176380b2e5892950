"""Time commands and functions. The best of a few runs counts, as noise only ever adds."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

POLYWER = [sys.executable, "-m", "polywer"]


class Run(NamedTuple):
    seconds: float
    megabytes: float
    """The peak of the largest process."""
    output: str


def arguments(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", nargs="?", type=Path, help="see docs/performance.md; default: corpora/")
    parser.add_argument("--repeat", type=int, default=3)
    parser.add_argument("--scale", type=float, default=1, help="shrinks or grows every input")
    parser.add_argument("--only", help="for breadth.py: some of its sections, such as readers,memory")
    return parser.parse_args()


def run(*command: object, repeat: int = 1) -> Run:
    return min(_run_once([str(part) for part in command]) for _ in range(repeat))


def _run_once(command: list[str]) -> Run:
    # A child's peak starts from its parent's size, so a small process stands between.
    measure = (
        "import resource, subprocess, sys, time; start = time.perf_counter(); subprocess.run(sys.argv[2:], check=True);"
        "print(time.perf_counter() - start, resource.getrusage(-1).ru_maxrss, file=open(sys.argv[1], 'w'))"
    )
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.NamedTemporaryFile("r") as figures:
        done = subprocess.run(
            [sys.executable, "-c", measure, figures.name, *command], capture_output=True, text=True, env=environment
        )
        if done.returncode:
            raise SystemExit(f"{' '.join(command)} failed:\n{done.stderr}")
        seconds, kilobytes = map(float, figures.read().split())
    return Run(seconds, kilobytes / 1024, done.stdout)


def seconds_of(function: Callable[[], object], repeat: int) -> float:
    times = []
    for _ in range(repeat):
        start = time.perf_counter()
        function()
        times.append(time.perf_counter() - start)
    return min(times)


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*cells: str) -> None:
    print()
    print_row(*cells)
    print_row(*["---"] * len(cells))
