"""A port as a child process. A read or a write can block for ever, so threads do them."""

import contextlib
import os
import queue
import shutil
import signal
import subprocess
import sys
import threading
from collections.abc import Sequence
from typing import IO, Optional

from .runner import Breakdown

LONGEST_REPLY = 1_000_000  # bytes
KEPT_ERRORS = 2_000  # the last bytes of standard error
GRACE = 1.0  # seconds for a port to leave of its own accord


class Port:
    """Started by its first exchange. `stop` ends it and whatever it has started."""

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        self.command, self.timeout = command, timeout
        self.process: Optional[subprocess.Popen[bytes]] = None
        self.requests: queue.Queue[Optional[bytes]] = queue.Queue()
        self.replies: queue.Queue[bytes] = queue.Queue()
        self.threads: list[threading.Thread] = []
        self.errors = b""
        self.waiting = False

    def exchange(self, request: bytes) -> bytes:
        """Send one line and return the line that answers it."""
        process = self.process or self._start()
        self.waiting = True
        self.requests.put(request)
        try:
            reply = self.replies.get(timeout=self.timeout)
        except queue.Empty:
            if process.poll() is not None:
                raise _crash(process) from None
            raise Breakdown(
                "hung",
                f"The port gave no reply within {self.timeout:g} s. It must read a line at a time, end each "
                "reply with a newline and flush it. If it is only slow, raise --timeout.",
            ) from None
        if not reply:
            raise _crash(process)
        if len(reply) > LONGEST_REPLY:
            raise Breakdown("rubbish", f"The port wrote a line of more than {LONGEST_REPLY:,} bytes.")
        self.waiting = False
        return reply

    def stop(self) -> None:
        if self.process is None:
            return
        self.requests.put(None)
        try:
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.process.wait(0 if self.waiting else GRACE)
        finally:
            _kill_family(self.process)
        for thread in self.threads:
            thread.join(GRACE)

    def last_words(self) -> str:
        """The end of what the port wrote to standard error."""
        return self.errors.decode(errors="replace").strip()

    def _start(self) -> "subprocess.Popen[bytes]":
        name, pipe = self.command[0], subprocess.PIPE
        command = [shutil.which(name) or name, *self.command[1:]]  # Windows finds npx.cmd only this way
        try:
            process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True)
        except (OSError, ValueError) as error:
            reason = getattr(error, "strerror", error)
            raise Breakdown(
                "cannot start", f"{name!r} could not be started: {reason}. Check the command after --."
            ) from None
        self.process = process
        self.threads = [
            threading.Thread(target=self._converse, args=(process.stdin, process.stdout), daemon=True),
            threading.Thread(target=self._listen, args=(process.stderr,), daemon=True),
        ]
        for thread in self.threads:
            thread.start()
        return process

    def _converse(self, stdin: IO[bytes], stdout: IO[bytes]) -> None:
        """One line is read for each line written, so a port that floods only fills its own pipe."""
        with contextlib.suppress(OSError), stdout, stdin:
            for request in iter(self.requests.get, None):
                with contextlib.suppress(OSError):  # a port that has gone may still have left a line
                    stdin.write(request + b"\n")
                    stdin.flush()
                self.replies.put(stdout.readline(LONGEST_REPLY + 1))

    def _listen(self, stderr: IO[bytes]) -> None:
        with stderr:
            while chunk := os.read(stderr.fileno(), 65_536):
                self.errors = (self.errors + chunk)[-KEPT_ERRORS:]


def _crash(process: "subprocess.Popen[bytes]") -> Breakdown:
    try:
        status = process.wait(GRACE)
    except subprocess.TimeoutExpired:
        return Breakdown("crashed", "The port closed its standard output before it replied.")
    how = f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"
    return Breakdown("crashed", f"The port {how} before it replied.")


def _kill_family(process: "subprocess.Popen[bytes]") -> None:
    """A port is often run by a wrapper, such as a shell or `go run`, so its children must go too."""
    with contextlib.suppress(OSError):
        if sys.platform != "win32":
            os.killpg(process.pid, signal.SIGKILL)
        elif process.poll() is None:
            subprocess.run(["taskkill", "/T", "/F", "/PID", str(process.pid)], capture_output=True)
    process.kill()
    process.wait()
