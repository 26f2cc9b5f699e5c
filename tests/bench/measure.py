"""Run whole processes, time them, and print Markdown tables."""

import os
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path
from typing import NamedTuple

HERE = Path(__file__).resolve().parent
# Users' Pythons keep their bytecode, and choose their own BLAS kernels.
UNSET = ("PYTHONDONTWRITEBYTECODE", "OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")
ENVIRONMENT = {name: value for name, value in os.environ.items() if name not in UNSET}
ENVIRONMENT |= {"PYTHONPATH": str(HERE.parents[1]), "PYTHONWARNINGS": "ignore"}
MAX_SECONDS = 120
ENOUGH_SECONDS = 6  # a job is not repeated once its turns have taken this long


class Run(NamedTuple):
    failure: str  # empty if it succeeded, so that the least of several runs is the quickest success
    seconds: float
    megabytes: float
    output: bytes

    def time(self):
        return self.failure or f"{self.seconds:.2f} s"


def refclf(*words):
    return [sys.executable, "-m", "refclf", *words]


def script(name, *words):
    return [sys.executable, HERE / f"{name}.py", *words]


def run(command, cap=MAX_SECONDS):
    started = time.perf_counter()
    how = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "env": ENVIRONMENT}
    with subprocess.Popen(list(map(str, command)), **how) as process:
        timer = threading.Timer(cap, os.kill, [process.pid, signal.SIGKILL])
        timer.start()
        output = process.stdout.read()
        timer.cancel()
        _, status, usage = os.wait4(process.pid, 0)
    seconds, unit = time.perf_counter() - started, 1 if sys.platform == "darwin" else 1024
    failure = "" if not status else f"over {cap:.1f} s" if seconds >= cap else "failed"
    return Run(failure, seconds, usage.ru_maxrss * unit / 1e6, output)


class Bench:
    def __init__(self, folder, repeats, is_quick, rbf_table):
        self.folder, self.repeats, self.is_quick, self.rbf_table = Path(folder), repeats, is_quick, rbf_table
        self.has_failed = False

    def best(self, *commands):
        """The quickest run of each. They run in turn, so that all meet the same load."""
        turns, started = [], time.perf_counter()
        while len(turns) < self.repeats and time.perf_counter() - started < ENOUGH_SECONDS:
            turns.append(list(map(run, commands)))
        runs = [min(each) for each in zip(*turns)]
        for command, result in zip(commands, runs):
            if result.failure:
                self.has_failed = True
                print(result.failure, *command, result.output.decode()[-500:], file=sys.stderr)
        return runs

    def table(self, name):
        """The path of a table that tables.py writes."""
        path = self.folder / name
        if not path.exists():
            subprocess.run(script("tables", path), check=True)
        return path

    def chosen(self, jobs):
        """The first job of every section is a small one."""
        return list(jobs)[: 1 if self.is_quick else None]


def ratio(ours, theirs):
    return "" if ours.failure or theirs.failure else f"{ours.seconds / theirs.seconds:.2f}"


def side_by_side(ours, peer):
    """The cells under COLUMNS."""
    return ours.time(), peer.time(), ratio(ours, peer), f"{ours.megabytes:.0f} / {peer.megabytes:.0f} MB"


COLUMNS = ("refclf", "scikit-learn", "ratio", "memory")


def print_row(*cells):
    print("| " + " | ".join(cells) + " |", flush=True)


def print_header(*cells):
    print()
    print_row(*cells)
    print("|---" + "|--:" * (len(cells) - 1) + "|")
