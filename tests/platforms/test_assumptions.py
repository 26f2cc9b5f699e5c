"""Nothing assumes a UTF-8 locale, POSIX, fork, threads or subprocesses, except what needs them."""

import json
import sys
import textwrap

import pytest

from tests.platforms.support import COMPARISON, MAIN_JOB, ROOT, check_main_job, run, scores

ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0", "PYTHONIOENCODING": ""}
# From Python 3.10, an open() that leaves the encoding to the locale is an error under these options.
STRICT = ["-X", "warn_default_encoding", "-W", "error"]
TABLE = "größe,城市,résultat\n" + "".join(
    f"{i % 7},{'東京' if i % 2 else 'Zürich'},{'échec' if i % 3 else 'réussi'}\n" for i in range(42)
)

# What Windows or WebAssembly lacks. A module that is None in sys.modules cannot be imported.
SMALL_PLATFORM = """
import importlib.util  # in later releases of Python 3.11 this itself imports threading
import os, signal
for name in "fcntl grp pwd resource termios subprocess threading multiprocessing concurrent".split():
    sys.modules[name] = None
for name in "fork getuid geteuid killpg setsid fchmod chown uname sched_getaffinity O_NONBLOCK".split():
    vars(os).pop(name, None)
for name in "SIGPIPE SIGKILL SIGALRM SIGHUP alarm".split():
    vars(signal).pop(name, None)
"""
LAUNCHER = """
import sys
if __name__ == "__main__":
{setup}
    from refclf.cli.main import main
    sys.exit(main())
"""


def command(tmp_path, setup="pass", **variables):
    """The refclf command, in a Python that has run `setup` first."""
    launcher = LAUNCHER.format(setup=textwrap.indent(setup, "    "))
    (tmp_path / "launch.py").write_text(launcher, encoding="utf-8")
    python = [sys.executable, "-S", *STRICT, "launch.py"]
    return lambda *words, **options: run(
        *python, *words, cwd=tmp_path, PYTHONPATH=str(ROOT), **options, **variables
    )


@pytest.fixture
def in_ascii(tmp_path):
    (tmp_path / "table.csv").write_text(TABLE, encoding="utf-8")
    return command(tmp_path, **ASCII_LOCALE)


def test_names_pass_through_files_and_pipes_in_an_ascii_locale(in_ascii, tmp_path):
    summary = in_ascii(
        "fit", "-", "--target", "3", "-o", "m.json", "--report", "r.html", stdin=TABLE.encode()
    )
    for text in (summary.stdout.decode(), (tmp_path / "r.html").read_text(encoding="utf-8")):
        assert "größe" in text and "城市=東京" in text and "réussi" in text
    predictions = in_ascii("predict", "m.json", "table.csv").stdout.decode()
    in_ascii("predict", "m.json", "table.csv", "-o", "p.csv")
    assert "p_réussi" in predictions
    assert (tmp_path / "p.csv").read_bytes().decode().splitlines() == predictions.splitlines()
    assert "échec" in in_ascii("evaluate", "m.json", "table.csv").stdout.decode()
    assert "résultat" in in_ascii("compare", "table.csv", "--target", "3", "--folds", "2").stdout.decode()
    assert "résultat" in in_ascii("fit", "table.csv", "--target", "absent", status=2).stderr.decode()


def test_files_can_have_any_name_in_an_ascii_locale(in_ascii, tmp_path):
    (tmp_path / "table.csv").rename(tmp_path / "données.csv")
    words = ["données.csv", "--target", "3", "--ignore", "2", "-o", "modèle.json", "--report", "報告.html"]
    fit = json.loads(in_ascii("fit", *words, "--json").stdout)
    assert [row["term"] for row in fit["coefficients"]] == ["intercept", "größe"]
    assert (tmp_path / "報告.html").exists()
    assert "東京" in in_ascii("predict", "modèle.json", "données.csv", "--keep", "2").stdout.decode()


@pytest.mark.parametrize("name", ["fit", "predict", "evaluate", "compare", "conform"])
def test_help_prints_in_an_ascii_locale(in_ascii, name):
    assert in_ascii(name, "--help").stdout.decode().startswith(f"usage: refclf {name}")


def test_the_commands_need_no_posix_threads_or_subprocesses(tmp_path):
    refclf = command(tmp_path, SMALL_PLATFORM)
    (tmp_path / "m.json").write_bytes(b"an earlier file, to be replaced")
    check_main_job(refclf(*MAIN_JOB, "-o", "m.json", "--report", "r.html"))
    assert len(refclf("predict", "m.json", "sample:penguins").stdout.splitlines()) == 1 + 344
    assert b"92.5%" in refclf("evaluate", "m.json", "sample:penguins").stdout
    assert scores(refclf(*COMPARISON, "--report", "c.html"))


def test_jobs_are_refused_where_there_are_no_processes(tmp_path):
    result = command(tmp_path, SMALL_PLATFORM)(*COMPARISON, "--jobs", "2", status=2)
    assert b"cannot start processes" in result.stderr


def test_jobs_work_without_fork(tmp_path):
    refclf = command(tmp_path, "import multiprocessing; multiprocessing.set_start_method('spawn')")
    assert scores(refclf(*COMPARISON, "--jobs", "2")) == scores(refclf(*COMPARISON))
