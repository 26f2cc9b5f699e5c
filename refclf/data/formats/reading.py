"""Read a table from wherever it is, in whichever format it has."""

import os
from collections.abc import Iterable, Mapping
from typing import Any, Optional, Union

from ...errors import InputError
from ...spelling import either
from ...text import quote
from ..output import Path
from ..table import Table
from ..text import read_text
from .arff import looks_like_arff, read_arff
from .delimited import read_delimited
from .frames import table_from_python
from .layout import Known
from .libsvm import looks_like_libsvm, read_libsvm

FORMATS = ("csv", "libsvm", "arff")
NOTHING_KNOWN = Known()

Data = Union[Path, Table, Mapping[str, Any], Iterable[Mapping[str, Any]]]


def read_table(
    source: Data,
    *,
    format: Optional[str] = None,
    delimiter: Optional[str] = None,
    encoding: str = "utf-8",
    header: Optional[bool] = None,
    known: Known = NOTHING_KNOWN,
) -> Table:
    """Read a path, "-" for standard input, or "sample:NAME". What is None is told from the content.

    It also takes Python's tables, as `refclf.fit` does. `known` is how `Model.read` says what it expects.

    >>> read_table("sample:penguins").names[:2]
    ['species', 'island']
    """
    if not isinstance(source, (str, os.PathLike)):
        return source if isinstance(source, Table) else table_from_python(source)
    if format not in (None, *FORMATS):
        subject = either("--format", "format=")
        raise InputError(f"{subject} must be csv, libsvm or arff, not {quote(str(format))}.")
    is_delimited = delimiter is not None or header
    if is_delimited and format not in (None, "csv"):
        subject = either(f"--format {format}", f"format={format!r}")
        extras = either("--delimiter and --header", "delimiter= and header=")
        raise InputError(f"{subject} has no delimiter or header. Leave out {extras}.")
    text = read_text(source, encoding)
    is_open, sample = format is None and not is_delimited, text.sample()
    if format == "arff" or (is_open and looks_like_arff(sample)):
        return read_arff(text)
    if format == "libsvm" or (is_open and looks_like_libsvm(sample, len(known.indices or ()) > 1)):
        return read_libsvm(text, known.indices)
    return read_delimited(text, delimiter, header, known)


def paths_of(*sources: object) -> list[Path]:
    """The files that these sources may have come from."""
    names = [source.source if isinstance(source, Table) else source for source in sources]
    return [os.path.abspath(name) for name in names if isinstance(name, (str, os.PathLike))]
