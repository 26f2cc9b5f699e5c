"""Write a file whole or not at all, and never over an input."""

import os
import shutil
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import Union

from ..errors import InputError
from ..text import printable

Path = Union[str, "os.PathLike[str]"]


def write_text(path: Path, text: str) -> None:
    """Write beside the file and then rename, so that a full disk or Ctrl-C leaves an earlier file whole."""
    content = text.encode("utf-8", "backslashreplace")
    try:
        if os.path.exists(path) and not os.path.isfile(path):
            with open(path, "wb") as device:  # a pipe or a device must be written to, not replaced
                device.write(content)
        else:
            _replace(os.path.realpath(path), content)
    except OSError as error:
        raise _unwritable(path, error.strerror or str(error)) from None


def _replace(path: str, content: bytes) -> None:
    draft = os.path.join(os.path.dirname(path), f".refclf-{os.urandom(8).hex()}.tmp")
    try:
        with open(draft, "xb") as file:
            if os.path.exists(path):
                shutil.copymode(path, draft)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        with suppress(FileNotFoundError):
            os.remove(draft)


def check_output(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse, before any work is done, a path that cannot be written or that is one of the inputs."""
    if path == "-":
        raise _unwritable(path, "this output needs a file")
    if os.path.isdir(path) or not os.path.basename(path):
        raise _unwritable(path, "it is a folder")
    if not os.path.exists(path) and not os.path.isdir(os.path.dirname(os.path.realpath(path))):
        raise _unwritable(path, "its folder does not exist")
    if os.path.isfile(path) and not os.access(path, os.W_OK):
        raise _unwritable(path, "it is read-only")
    if os.path.isfile(path) and any(_is_same_file(path, source) for source in inputs):
        raise _unwritable(path, "it is also an input, which would be lost")


def _is_same_file(path: Path, source: Path) -> bool:
    try:
        return os.path.samestat(os.stat(path), os.stat(sys.stdin.fileno() if source == "-" else source))
    except (OSError, ValueError, AttributeError):  # a sample, a missing file, or no standard input
        return False


def _unwritable(path: Path, reason: str) -> InputError:
    return InputError(f"Cannot write {printable(os.fspath(path))}: {reason}. Choose another path.")
