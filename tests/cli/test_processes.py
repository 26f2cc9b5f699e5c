"""What only a real process shows: pipes, terminals, signals and a full disk."""

import os
import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from refclf.cli.status import showing, status_line
from refclf.data.samples import sample_text
from refclf.progress import Progress, announce

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's terminals, signals and limits")
ROOT = Path(__file__).resolve().parents[2]
FIT = "fit sample:exams --target admitted"


def start(words, **how):
    how = {
        "stdout": subprocess.PIPE,
        "stderr": subprocess.PIPE,
        "env": {**os.environ, "PYTHONPATH": str(ROOT)},
        **how,
    }
    return subprocess.Popen([sys.executable, "-B", "-m", "refclf", *words.split()], **how)


@pytest.fixture
def model(refclf):
    assert refclf(FIT, "-o m.json").status == 0
    Path("many.csv").write_text("exam1,exam2\n" + "50,60\n" * 20_000, encoding="utf-8")


def test_standard_input_is_data_and_is_not_replaced(model):
    Path("exams.csv").write_text(sample_text("exams"), encoding="utf-8")
    for output, status in [("out.csv", 0), ("exams.csv", 2)]:
        with open("exams.csv", "rb") as file, start(f"predict m.json - -o {output}", stdin=file) as process:
            assert process.wait() == status
    assert Path("out.csv").read_bytes().count(b"\n") == 101
    assert Path("exams.csv").read_text("utf-8") == sample_text("exams")


@pytest.mark.parametrize(("option", "unbuffered"), [("", ""), ("", "1"), ("-o /dev/stdout", "")])
def test_a_closed_pipe_ends_the_command_quietly(model, monkeypatch, option, unbuffered):
    monkeypatch.setenv("PYTHONUNBUFFERED", unbuffered)
    with start(f"predict m.json many.csv {option}") as process:
        process.stdout.read(1)
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


def in_shell(line):
    """The status, output and error of a command line that has redirections."""
    command = ["sh", "-c", f'"$0" -B -m refclf {line}', sys.executable]
    done = subprocess.run(command, capture_output=True, env={**os.environ, "PYTHONPATH": str(ROOT)})
    return done.returncode, done.stdout, done.stderr


def test_an_output_that_is_a_stream_is_added_to(model, refclf):
    Path("log").write_bytes(b"earlier\n")
    assert in_shell("predict m.json sample:exams -o /dev/stdout >> log")[0] == 0
    assert Path("log").read_text("utf-8") == "earlier\n" + refclf("predict m.json sample:exams").out

    Path("log").write_bytes(b"earlier\n")
    assert in_shell(f"{FIT} -o /dev/stdout --report /dev/stderr > out 2>> log")[0] == 0
    assert Path("out").read_text("utf-8") == Path("m.json").read_text("utf-8") + refclf(FIT).out
    assert Path("log").read_bytes().lower().startswith(b"earlier\n<!doctype html>")


def test_the_descriptor_of_another_process_is_added_to(model):
    with open("log", "wb", buffering=0) as log:
        log.write(b"earlier\n")
        assert in_shell(f"predict m.json sample:exams -o /proc/{os.getpid()}/fd/{log.fileno()}")[0] == 0
    assert Path("log").read_bytes().startswith(b"earlier\nprediction,")


@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
def test_no_result_or_status_depends_on_standard_error(model, refclf, redirection):
    assert in_shell(f"{FIT} -o new.json {redirection}")[:2] == (0, refclf(FIT).out.encode())
    assert Path("new.json").read_bytes() == Path("m.json").read_bytes()
    assert in_shell(f"{FIT} --model svm --C inf {redirection}")[:2] == (1, b"")
    assert in_shell(f"{FIT} -o /dev/stderr {redirection}")[:2] == (2, b"")
    assert in_shell(redirection)[:2] == (2, b"")


@pytest.mark.parametrize("line", [f"{FIT} >&-", "predict m.json sample:exams <&- >&-", "--help >/dev/full"])
def test_a_result_that_cannot_be_printed_is_an_error(model, line):
    status, _, error = in_shell(line)
    assert (status, error.count(b"\n")) == (2, 1)
    assert error.startswith(b"refclf: Cannot write the output")


def test_a_command_that_prints_no_result_needs_no_standard_stream(model):
    assert in_shell("predict m.json sample:exams -o out.csv <&- >&- 2>&-")[0] == 0
    assert Path("out.csv").read_bytes().count(b"\n") == 101


@pytest.mark.parametrize("option", ["-o", "--report"])
def test_a_folder_that_cannot_be_written_is_found_before_the_fit(refclf, monkeypatch, option):
    monkeypatch.setattr("refclf.cli.fit.fit", None)
    refclf("fit --help")  # the other user may not be able to import what the command needs
    user = os.geteuid()
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o555)
        os.seteuid(user or 65534)  # root can write anywhere
        try:
            status, _, error = refclf(FIT, option, Path(folder, "out"))
        finally:
            os.seteuid(user)
    assert (status, "its folder is not writable" in error) == (2, True)


def test_a_full_device_is_an_error(model):
    with open("/dev/full", "wb") as full, start("evaluate m.json sample:exams", stdout=full) as process:
        assert (process.stderr.read(), process.wait()) == (
            b"refclf: Cannot write the output: No space left on device.\n",
            2,
        )


def test_a_file_that_cannot_grow_leaves_the_earlier_one_whole(model):
    import resource

    Path("out.csv").write_bytes(b"earlier")
    with start(
        "predict m.json many.csv -o out.csv",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (4096, 4096)),
    ) as process:
        assert (b"Cannot write out.csv" in process.stderr.read(), process.wait()) == (True, 2)
    assert Path("out.csv").read_bytes() == b"earlier"
    assert sorted(os.listdir()) == ["m.json", "many.csv", "out.csv"]


@pytest.mark.parametrize(
    "command",
    [
        "fit sample:rings --target label --model perceptron --epochs 100000000 -o out",
        "compare sample:positive-only --target y --folds 100 --jobs 2 --report out",
    ],
)
def test_a_terminal_shows_progress_and_ctrl_c_ends_everything(refclf, command):
    Path("out").write_bytes(b"earlier")
    screen, terminal = os.openpty()
    with start(
        command,
        stderr=terminal,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(terminal)
        shown = b""
        while b"Ctrl-C stops" not in shown:
            shown += os.read(screen, 1000)
        os.killpg(process.pid, signal.SIGINT)
        assert (process.stdout.read(), process.wait()) == (
            b"",
            130,
        )  # the read ends once every worker has gone
    shown += os.read(screen, 100_000)
    os.close(screen)
    assert shown.endswith(b"\rrefclf: Interrupted.\r\n")
    assert b"Traceback" not in shown
    assert Path("out").read_bytes() == b"earlier"


def watch(command, until, columns=200):
    """What a terminal of that width is sent until the pattern appears. The command is then interrupted."""
    import fcntl
    import struct
    import termios

    screen, terminal = os.openpty()
    fcntl.ioctl(terminal, termios.TIOCSWINSZ, struct.pack("4H", 24, columns, 0, 0))
    with start(
        command, stderr=terminal, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as run:
        os.close(terminal)
        shown = ""
        while not re.search(until, shown):
            shown += os.read(screen, 1000).decode()
        run.send_signal(signal.SIGINT)
    os.close(screen)
    return shown


def test_progress_stays_within_the_width_of_the_terminal():
    command = "fit sample:rings --target label --model perceptron --epochs 100000000"
    assert watch(command, r"\r.*\r.", columns=7).split("\r")[:3] == ["Fittin", " " * 6, "Fittin"]


def test_a_terminal_shows_how_near_the_certificate_is(monkeypatch):
    screen, terminal = os.openpty()
    with open(terminal, "w", encoding="utf-8") as stream:
        monkeypatch.setattr(sys, "stderr", stream)
        with showing("Fitting") as status:
            announce(Progress("SMO", 12000, "KKT violation", 0.0312, 1e-6))
            status.draw()
        assert b" s: SMO step 12,000, KKT violation 0.031, goal 1e-06" in os.read(screen, 1000)
    os.close(screen)


@pytest.mark.parametrize("room", range(30, 150, 7))
def test_a_narrow_terminal_loses_words_and_keeps_the_numbers_whole(room):
    latest = Progress("the interior-point method", 1234, "relative duality gap", 3.1e-5, 1e-11, "pair 3/36")
    line = status_line("Fitting", 12.0, latest, room)
    assert len(line) <= room
    assert re.search(r"step 1,234, [a-z ]*gap 3.1e-05(, goal 1e-11( \(Ctrl-C stops\))?)?$", line)
    assert room < 79 or ("pair 3/36" in line and "goal" in line)


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_terminal_gets_each_model_of_a_comparison_before_the_others_are_done(jobs):
    command = f"compare sample:positive-only --target y --folds 2 --jobs {jobs} --json"
    shown = watch(command, r"(perceptron|lp): accuracy [\d.]+%, in [\d.]+ s\r\n")
    assert "logistic" not in shown
