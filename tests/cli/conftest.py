import json
from typing import NamedTuple

import pytest

from refclf.cli.main import main


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


def refuse_constant(name):
    raise AssertionError(f"{name} is not JSON")


@pytest.fixture
def refclf(capsys, tmp_path, monkeypatch):
    """Run a command in an empty folder. Each argument is split at spaces, unless it is a path."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        words = [word for a in arguments for word in (a.split() if isinstance(a, str) else [str(a)])]
        return Outcome(main(words), *capsys.readouterr())

    return run


@pytest.fixture
def as_json(refclf):
    """Run a command that must succeed, and parse its strict JSON."""

    def run(*arguments):
        status, out, err = refclf(*arguments, "--json")
        assert status == 0, err
        return json.loads(out, parse_constant=refuse_constant)

    return run
