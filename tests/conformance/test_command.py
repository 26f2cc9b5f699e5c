"""`refclf conform` against real processes, well and badly behaved."""

import json
import os
import re
import select
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from refclf.cli.main import main
from refclf.conformance import check_command, load_cases
from refclf.conformance.process import Port
from refclf.conformance.runner import Breakdown
from tests.conformance.reruns import RERUN

ROOT = Path(__file__).parents[2]
REFERENCE = [sys.executable, "-m", "refclf.conformance"]
PATIENT = "120"  # for ports that end the run themselves, so that a slow machine changes no verdict
UNSUPPORTED = """for line in sys.stdin:
    print(json.dumps({'id': json.loads(line)['id'], 'unsupported': True}), flush=True)"""


@pytest.fixture(autouse=True)
def in_the_clone(monkeypatch):
    monkeypatch.chdir(ROOT)
    threads = set(threading.enumerate())
    yield
    assert set(threading.enumerate()) <= threads


def python(program):
    return [sys.executable, "-S", "-c", f"import json, os, sys, time\n{program}"]


def conform(capsys, command, *options):
    status = main(["conform", *options, "--", *command])
    return status, capsys.readouterr().out


def test_the_reference_passes_every_stage(capsys):
    stages = [f"--stage={stage}" for stage in RERUN]
    status, output = conform(capsys, REFERENCE, *stages, "--json", "--timeout", PATIENT)
    report = json.loads(output)
    assert (status, report["verdict"], report["passed"]) == (0, "passed", len(load_cases(RERUN)))
    assert len(report["stages"]) == len(RERUN) and report["failures"] == []


def test_a_failure_says_how_to_rerun_it_and_that_works(capsys):
    port = python(UNSUPPORTED.replace("'unsupported': True", "'result': 'wrong'"))
    _, output = conform(capsys, port, "--level", "predict", "--stage", "words", "--timeout", PATIENT)
    options = re.search(r"^Rerun +with (--case \S+),", output, re.M)[1].split()
    status, output = conform(capsys, port, *options, "--timeout", PATIENT)
    assert status == 1 and '  texts: ["Win, WIN' in output and '"result": "wrong"' in output


def test_the_ports_own_options_reach_it(capsys):
    port = [*python(f"assert sys.argv[1:] == ['--json', '--', 'a b']\n{UNSUPPORTED}"), "--json", "--", "a b"]
    status, output = conform(capsys, port, "--stage", "multiclass", "--stage", "positive-only")
    assert status == 1 and "Verdict: incomplete. 0 of 17 cases passed" in output


@pytest.mark.parametrize(
    ("program", "timeout", "verdict", "reason"),
    [
        ("pass", PATIENT, "crashed", "exited with status 0"),
        ("input(); sys.exit(3)", PATIENT, "crashed", "exited with status 3"),
        ("os.close(1); time.sleep(600)", PATIENT, "crashed", "closed its standard output"),
        ("time.sleep(600)", "0.3", "hung", "no reply within 0.3 s"),
        ("sys.stdin.read()", "0.3", "hung", "a line at a time"),
        ("print('{', end='', flush=True); time.sleep(600)", "0.3", "hung", "newline"),
        ("while True: os.write(2, b'e' * 9999); time.sleep(0.001)", "0.3", "hung", "no reply"),
        ("while True: print('y')", PATIENT, "rubbish", "The line begins: 'y'"),
        ("while True: os.write(1, b'y' * 9999)", PATIENT, "rubbish", "more than 1,000,000 bytes"),
        ("print('usage: port FILE')", PATIENT, "rubbish", "usage: port FILE"),
    ],
)
def test_a_port_that_breaks_down_gets_its_verdict(capsys, program, timeout, verdict, reason):
    status, output = conform(capsys, python(program), "--json", "--stage", "multiclass", "--timeout", timeout)
    report = json.loads(output)
    assert (status, report["verdict"], report["not_run"]) == (1, verdict, 7)
    assert reason in report["reason"] and report["stopped_at"] == "multiclass/contests/four"
    assert len(output) < 4000


@pytest.mark.parametrize("name", ["no-such-port", "", "docs", "a\0b"])
def test_a_port_that_cannot_start(capsys, name):
    status, output = conform(capsys, [name])
    assert status == 1 and "could not be started" in output and "Verdict: cannot start." in output


def test_a_crash_keeps_what_went_before_and_shows_standard_error(capsys):
    program = (
        "from refclf.conformance import answer\n"
        "for _ in range(2): print(json.dumps(answer(json.loads(input()))), flush=True)\n"
        "sys.exit('out of cheese')"
    )
    _, output = conform(capsys, python(program), "--stage", "multiclass", "--timeout", PATIENT)
    assert "Stopped at  multiclass/vote/cycle" in output and "| out of cheese" in output
    assert "Verdict: crashed. 2 of 7 cases passed" in output


def test_a_port_that_never_reads_cannot_block_a_long_request():
    port = Port(python("time.sleep(600)"), 0.3)
    try:
        with pytest.raises(Breakdown, match="no reply"):
            port.exchange(b" " * 5_000_000)
    finally:
        port.stop()
    assert port.process.returncode is not None


def test_a_port_that_chatters_on_standard_error_and_ends_lines_as_windows_does_is_heard():
    program = "sys.stdout.reconfigure(newline='\\r\\n'); sys.stderr.write('e' * 1_000_000)\n" + UNSUPPORTED
    assert check_command(python(program), ["multiclass"], float(PATIENT)).verdict == "incomplete"


@pytest.mark.parametrize("field", ["result", "error", None])
def test_the_ports_text_cannot_drive_the_terminal(capsys, field):
    reply = f"json.dumps({{'id': json.loads(line)['id'], {field!r}: text}})" if field else "text"
    program = (
        "text = '\\x1b[2J\\x07\\b!'; print(text, file=sys.stderr, flush=True)\n"
        f"for line in sys.stdin: print({reply}, flush=True)"
    )
    _, output = conform(capsys, python(program), "--stage", "multiclass", "--timeout", PATIENT)
    assert output.count("[2J") == 2 and output.replace("\n", "").isprintable()


@pytest.mark.skipif(os.name != "posix", reason="an orphan can be reached only through a process group")
@pytest.mark.parametrize("then", ["print('rubbish', flush=True)", UNSUPPORTED], ids=["breaks", "finishes"])
@pytest.mark.parametrize("finally_", ["time.sleep(600)", "pass"], ids=["stays", "exits"])
def test_no_process_is_left_behind(tmp_path, then, finally_):
    """The port and its child hold a pipe open, so it reads as ended only when both have gone."""
    fifo = tmp_path / "fifo"
    os.mkfifo(fifo)
    watcher = os.open(fifo, os.O_RDONLY | os.O_NONBLOCK)
    program = (
        f"os.write(os.open({str(fifo)!r}, os.O_WRONLY), b'here')\n"
        f"if not os.fork(): time.sleep(600)\n{then}\n{finally_}"
    )
    try:
        check_command(python(program), ["multiclass"], float(PATIENT))
        assert os.read(watcher, 10) == b"here"
        assert select.select([watcher], [], [], 30)[0] and os.read(watcher, 10) == b""
    finally:
        os.close(watcher)


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such signals")
@pytest.mark.parametrize(("name", "status"), [("SIGTERM", 143), ("SIGINT", 130)])
def test_a_runner_that_is_told_to_end_stops_the_port(tmp_path, name, status):
    note = tmp_path / "pid"
    program = (
        f"import pathlib, signal; input(); pathlib.Path({str(note)!r}).write_text(str(os.getpid()))\n"
        f"os.kill(os.getppid(), signal.{name}); time.sleep(60)"
    )
    # A background job starts with SIGINT ignored, so the runner is given the usual handler first.
    runner = python(
        "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "from refclf.cli.main import main; sys.exit(main())"
    )
    words = ["conform", "--timeout", PATIENT, "--", *python(program)]
    assert subprocess.run([*runner, *words], capture_output=True).returncode == status
    with pytest.raises(ProcessLookupError):
        os.kill(int(note.read_text()), 0)


def test_on_windows_the_tree_is_ended_by_taskkill(monkeypatch):
    port, calls = Port(python("time.sleep(600)"), 0.1), []
    with pytest.raises(Breakdown):
        port.exchange(b"{}")
    monkeypatch.setattr(sys, "platform", "win32")
    monkeypatch.setattr(subprocess, "run", lambda command, **_: calls.append(command))
    port.stop()
    assert calls == [["taskkill", "/T", "/F", "/PID", str(port.process.pid)]]
    assert port.process.returncode is not None


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ([], "Give the port's command"),
        (["--"], "Give the port's command"),
        (["--stage", "svn", "--", "port"], "no stage called 'svn'"),
        (["--level", "all", "--", "port"], "no level called 'all'. Choose from predict, book, exact."),
        (["--level", "predict", "--stage", "lp", "--", "port"], "No case of the stage lp has the level"),
        (["--case", "losses/sigmod/extreme", "--", "port"], "The nearest: losses/sigmoid/extreme"),
        (["--case", "vote", "--", "port"], "multiclass/vote/clear, multiclass/vote/cycle"),
        (["--case", "?", "--", "port"], "An id is like arithmetic/"),
        (["--case", "losses/logit/ends", "--stage", "lp", "--", "port"], "has the stage losses"),
        (["--timeout", "0", "--", "port"], "--timeout must be above 0"),
        (["--timeout", "nan", "--", "port"], "--timeout must be above 0"),
        (["--timeout", "inf", "--", "port"], "--timeout must be above 0"),
    ],
)
def test_bad_usage(capsys, words, message):
    assert main(["conform", *words]) == 2
    assert message in capsys.readouterr().err


def test_the_reference_adapter_refuses_a_line_that_is_no_request():
    lines = '{"id": 1, "operation": "norm", "input": {"v": [3, 4]}}\nhello\n'
    done = subprocess.run(REFERENCE, input=lines, capture_output=True, text=True)
    assert (done.returncode, json.loads(done.stdout)) == (2, {"id": 1, "result": 5})
    assert done.stderr.startswith("Line 2 must be a JSON object")
