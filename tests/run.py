"""Run ruff, mypy and pytest in a virtual environment of their own.

Arguments are passed to pytest, except that `--prepare` only makes the environment.
"""

import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
REQUIREMENTS = ROOT / "tests" / "requirements" / "dev.txt"
CORE = ["--line-length=88", "refclf/numerics", "refclf/optimize", "refclf/learn"]


def prepared_python():
    """The interpreter of an environment that holds the pinned tools, made on first use."""
    home = ROOT / f".venv-{sys.implementation.cache_tag}"
    python = home / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
    installed = home / "installed.txt"
    if not installed.exists() or installed.read_bytes() != REQUIREMENTS.read_bytes():
        print(f"Installing the development tools in {home.name}", flush=True)
        venv.create(home, with_pip=True, clear=True, symlinks=os.name != "nt")
        subprocess.run([python, "-m", "pip", "install", "--quiet", "-r", REQUIREMENTS], check=True)
        installed.write_bytes(REQUIREMENTS.read_bytes())
    return python


def main():
    try:
        python = prepared_python()
    except subprocess.CalledProcessError:
        return "The development tools could not be installed. The first run needs pip and its package index."
    if sys.argv[1:] == ["--prepare"]:
        return 0
    checks = [
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        ["ruff", "check", *CORE],
        ["ruff", "format", "--check", "--config=format.exclude=[]", *CORE],
        ["mypy", "--strict"],
        ["pytest", "-q", "--numprocesses=auto", "--maxprocesses=4", *sys.argv[1:]],
    ]
    failed = [check[0] for check in checks if subprocess.run([python, "-m", *check], cwd=ROOT).returncode]
    return f"Failed: {', '.join(failed)}" if failed else 0


if __name__ == "__main__":
    sys.exit(main())
