"""Build refclf.pyz: the package, its samples and its conformance cases in one file that Python can run."""

import argparse
import ast
import io
import re
import tokenize
import zipfile
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[2] / "refclf"
SUFFIXES = (".py", ".typed", ".json", ".csv", ".txt")
# The files of the names in the API reference, about which users call `help`.
DOCUMENTED = re.compile(
    r"(__init__|errors|model|training|evaluation/(comparison|metrics)|data/formats/reading"
    r"|estimators/(base|logistic|lp|multiclass|perceptron|positive_unlabeled|svm)"
    r"|report/figures/(?!contours|geometry|inputs|score|style|svg)\w+)\.py"
)

# `python -m zipapp` would pack bytecode caches too, and the launcher that it writes drops the exit status.
LAUNCHER = b"""\
import sys

from refclf.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
"""


def content_of(path):
    """To save room, Python loses its comments and most of its spaces."""
    source = path.read_bytes()
    if path.suffix != ".py":
        return source
    if not DOCUMENTED.fullmatch(path.relative_to(PACKAGE).as_posix()):
        source = undocumented(source)
    lines, indented = source.decode().split("\n"), []
    for token in tokenize.tokenize(io.BytesIO(source).readline):
        row, column = token.start[0] - 1, token.start[1]
        if token.type == tokenize.COMMENT:
            lines[row] = lines[row].removesuffix(token.string).rstrip()
        elif token.string.strip() and token.line[:column].isspace():
            lines[row] = " " * (column // 4) + lines[row].lstrip()
            indented.append(row)
    for row in indented:
        if not re.search("['\"]", lines[row]):  # the spaces in a string must stay
            lines[row] = lines[row].replace(", ", ",").replace(" = ", "=")
    text = "\n".join(lines)
    # Blank lines go too, unless a long string could hold some.
    return (text if '"""' in text else re.sub("\n+", "\n", text)).encode()


def undocumented(source):
    """The source with its docstrings emptied, and with no types on its functions."""
    lines, cuts = source.split(b"\n"), []
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, (ast.Module, ast.FunctionDef, ast.ClassDef)) and ast.get_docstring(node):
            cuts.append((node.body[0], b"", b'""'))
        if isinstance(node, ast.FunctionDef) and node.returns:
            cuts.append((node.returns, b" -> ", b""))
        if isinstance(node, ast.arg) and node.annotation:
            cuts.append((node.annotation, b": ", b""))
    for node, before, new in sorted(cuts, key=lambda cut: (cut[0].lineno, cut[0].col_offset), reverse=True):
        first, last = node.lineno - 1, node.end_lineno - 1
        line = lines[first][: node.col_offset].removesuffix(before) + new + lines[last][node.end_col_offset :]
        lines[first : last + 1] = [line] + [b""] * (last - first)
    return b"\n".join(lines)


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
