"""What only a real process shows: pipes, terminals, signals and a full disk."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from refclf.data.samples import sample_text

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's terminals, signals and limits")
ROOT = Path(__file__).resolve().parents[2]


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
    assert refclf("fit sample:exams --target admitted -o m.json").status == 0
    Path("many.csv").write_text("exam1,exam2\n" + "50,60\n" * 20_000, encoding="utf-8")


def test_standard_input_is_data_and_is_not_replaced(model):
    Path("exams.csv").write_text(sample_text("exams"), encoding="utf-8")
    for output, status in [("out.csv", 0), ("exams.csv", 2)]:
        with open("exams.csv", "rb") as file, start(f"predict m.json - -o {output}", stdin=file) as process:
            assert process.wait() == status
    assert Path("out.csv").read_bytes().count(b"\n") == 101
    assert Path("exams.csv").read_text("utf-8") == sample_text("exams")


def test_a_closed_pipe_ends_the_command_quietly(model):
    with start("predict m.json many.csv") as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 141)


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
