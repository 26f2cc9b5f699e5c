"""Build refclf.pyz: the package, its samples and its conformance cases in one file that Python can run."""

import argparse
import ast
import io
import tokenize
import zipfile
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[2] / "refclf"
SUFFIXES = (".py", ".typed", ".json", ".csv", ".txt")
UNDOCUMENTED = ("numerics", "optimize", "learn", "conformance", "cli")  # which `help` is not asked about

# `python -m zipapp` would pack bytecode caches too, and the launcher that it writes drops the exit status.
LAUNCHER = b"""\
import sys

from refclf.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
"""


def content_of(path):
    """To save room, Python loses its comments and some docstrings, and is indented by single spaces."""
    if path.suffix != ".py":
        return path.read_bytes()
    lines = path.read_text("utf-8").split("\n")
    for token in tokenize.tokenize(io.BytesIO(path.read_bytes()).readline):
        row, column = token.start[0] - 1, token.start[1]
        if token.type == tokenize.COMMENT:
            lines[row] = lines[row].removesuffix(token.string).rstrip()
        elif token.string.strip() and token.line[:column].isspace():
            lines[row] = " " * (column // 4) + lines[row].lstrip()
    if path.relative_to(PACKAGE).parts[0] in UNDOCUMENTED:
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, (ast.Module, ast.FunctionDef, ast.ClassDef)) and ast.get_docstring(node):
                text = node.body[0]
                blanks = [""] * (text.end_lineno - text.lineno)  # so that tracebacks keep their line numbers
                lines[text.lineno - 1 : text.end_lineno] = [" " * (text.col_offset // 4) + '""', *blanks]
    return "\n".join(lines).encode()


def archive():
    """The file's bytes. They hold no date, so the same source gives the same file."""
    paths = [path for path in PACKAGE.rglob("*") if path.suffix in SUFFIXES]
    files = {path.relative_to(PACKAGE.parent).as_posix(): content_of(path) for path in paths}
    buffer = io.BytesIO()
    buffer.write(b"#!/usr/bin/env python3\n")
    with zipfile.ZipFile(buffer, "w") as packed:
        for name, content in sorted({**files, "__main__.py": LAUNCHER}.items()):
            packed.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED, compresslevel=9)
    return buffer.getvalue()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", nargs="?", type=Path, default="refclf.pyz", help="default: %(default)s")
    path = parser.parse_args().path
    try:
        size = path.write_bytes(archive())
        path.chmod(0o755)
    except OSError as error:
        parser.error(f"cannot write {path}: {error.strerror}")
    print(f"Wrote {path} ({size / 1000:.0f} kB)")


if __name__ == "__main__":
    main()
