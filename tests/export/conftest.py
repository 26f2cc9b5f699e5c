"""A fixture for each runtime, which gives a function from jobs to their results."""

import os
import shutil
import tempfile
from functools import partial
from pathlib import Path

import pytest

from tests.export import runners
from tests.platforms.support import installed, program


def system_program(name):
    """These runs are too slow for the quick tests, so they wait for .ci/run even if the program is there."""
    installed(name)
    return program(name)


@pytest.fixture(scope="session")
def cpython():
    return runners.cpython


@pytest.fixture(scope="session")
def micropython(tmp_path_factory):
    folder = tmp_path_factory.mktemp("micropython")
    return partial(runners.micropython, installed("micropython/bin/micropython"), folder)


@pytest.fixture(scope="session")
def node(tmp_path_factory):
    return partial(runners.node, system_program("node"), tmp_path_factory.mktemp("node"))


@pytest.fixture(scope="session")
def gcc(tmp_path_factory):
    return partial(runners.gcc, system_program("gcc"), tmp_path_factory.mktemp("gcc"))


@pytest.fixture(scope="session")
def sqlite():
    if runners.sqlite3.sqlite_version_info < (3, 35):
        pytest.skip("needs SQLite 3.35, which brought exp and ln")
    return runners.sqlite


@pytest.fixture(scope="session")
def duckdb():
    return partial(runners.duckdb, pytest.importorskip("duckdb", reason="it is in requirements/oracle.txt"))


@pytest.fixture(scope="session")
def postgresql():
    """Debian's server, with its data and its only socket in a folder that no other user can open."""
    installed("postgresql")
    programs = max(Path("/usr/lib/postgresql").glob("*/bin/initdb")).parent
    user = "postgres" if os.geteuid() == 0 else None  # it refuses to run as root
    with tempfile.TemporaryDirectory() as folder:  # pytest's own are closed to that user
        if user:
            shutil.chown(folder, user)
        run = partial(runners.output_of, cwd=folder, user=user, group=user, env={})
        run(
            programs / "initdb", "-D", "data", "-U", "tests", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"
        )
        settings = f"-c listen_addresses='' -c unix_socket_directories='{folder}' -c fsync=off"
        run(programs / "pg_ctl", "start", "--wait", "-D", "data", "-l", "log", "-o", settings)
        try:
            address = f"host='{folder}' port=5432 user=tests dbname=postgres client_encoding=UTF8"
            yield partial(runners.postgresql, [programs / "psql", "--no-psqlrc", address])
        finally:
            run(programs / "pg_ctl", "stop", "--wait", "-D", "data", "-m", "immediate")
