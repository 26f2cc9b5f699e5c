"""Write a file whole or not at all, and never over an input. A stream, such as /dev/stdout, is added to."""

import os
import re
import stat
from collections.abc import Iterable
from contextlib import suppress
from typing import Union

from ..errors import InputError
from ..text import printable

Path = Union[str, "os.PathLike[str]"]
REASONS = {FileNotFoundError: "its folder does not exist", PermissionError: "its folder is not writable"}


def write_text(path: Path, text: Union[str, Iterable[str]]) -> None:
    """Write beside the file and then rename, so that a full disk or Ctrl-C leaves an earlier file whole."""
    parts = [text] if isinstance(text, str) else text
    content = (part.encode("utf-8", "backslashreplace") for part in parts)
    try:
        if (stream := _stream(path)) is None:
            return _replace(os.path.realpath(path), content)
        with open(os.dup(stream), "wb") if isinstance(stream, int) else open(stream, "ab") as file:
            file.writelines(content)
    except BrokenPipeError:  # the reader has left, which is no fault of the path
        raise
    except OSError as error:  # Windows denies permission to replace a file that is open
        raise _unwritable(path, error.strerror, may_be_open=isinstance(error, PermissionError)) from None


def _stream(path: Path) -> Union[int, Path, None]:
    """This process's descriptor that the path names, or else the path if it is no ordinary file, or None."""
    folder, name = os.path.realpath(os.path.dirname(path)), os.path.basename(path)
    if found := re.fullmatch(r"(/dev|/proc/\d+)(/task/\d+)?/fd/(\d{1,9})", f"{folder}/{name}"):
        return int(found[3]) if found[1] in ("/dev", os.path.realpath("/proc/self")) else path
    with suppress(FileNotFoundError):
        os.stat(path)  # refuses a loop of links, or a name that is too long
    if os.path.islink(path):
        return _stream(os.path.join(folder, os.readlink(path)))
    return path if os.path.exists(path) and not os.path.isfile(path) else None


def _replace(path: str, content: Iterable[bytes], is_trial: bool = False) -> None:
    draft = os.path.join(os.path.dirname(path), f".refclf-{os.urandom(8).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if os.path.exists(path):
                os.chmod(draft, stat.S_IMODE(os.stat(path).st_mode))
            file.writelines(content)
            file.flush()
            os.fsync(file.fileno())
        if not is_trial:
            os.replace(draft, path)
    finally:
        with suppress(OSError):
            os.remove(draft)


def check_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse, before any work is done, a path that cannot be written or that is one of the inputs."""
    if path == "-" or os.path.isdir(path) or not os.path.basename(path):
        raise _unwritable(path, "this output needs a file" if path == "-" else "it is a folder")
    sources = [0 if source == "-" else source for source in inputs]  # descriptor 0 is standard input
    if os.path.isfile(path) and any(os.path.exists(s) and os.path.samefile(path, s) for s in sources):
        raise _unwritable(path, "it is also an input, which would be lost")
    try:
        if isinstance(stream := _stream(path), int):
            os.write(stream, b"")  # fails unless it is open for writing
        elif os.path.exists(path) and not os.access(path, os.W_OK):
            raise _unwritable(path, "it is read-only")
        elif stream is None:
            _replace(os.path.realpath(path), [], is_trial=True)
    except OSError as error:
        raise _unwritable(path, REASONS.get(type(error), error.strerror)) from None


def _unwritable(path: Path, reason: object, may_be_open: bool = False) -> InputError:
    remedy = "If another program has it open, close it." if may_be_open else "Choose another path."
    return InputError(f"Cannot write {printable(os.fspath(path))}: {reason}. {remedy}")
