"""Short ways from the text of a file to what refclf makes of it."""

import io
import sys
from collections import namedtuple
from unittest import mock

import pytest

from refclf import read_table
from refclf.data.dataset import prepare
from refclf.data.encoding import encode, learn_encoding
from refclf.data.new_rows import encode_table, read_for
from refclf.errors import InputError
from refclf.numerics.columns import dense_rows

NewRows = namedtuple("NewRows", "rows problems messages")


def piped(content):
    """Put text or bytes on standard input."""
    data = content.encode("utf-8") if isinstance(content, str) else content
    return mock.patch.object(sys, "stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))


def table_of(content, **options):
    with piped(content):
        return read_table("-", **options)


def rows_of(table):
    return [list(row) for row in zip(*(table.texts(j + 1) for j in range(len(table.names))))]


def with_labels(delimiter=",", **columns):
    """A file of these columns, and then a target `y` that alternates between 0 and 1."""
    rows = [[*columns, "y"]] + [[*row, i % 2] for i, row in enumerate(zip(*columns.values()))]
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


def dataset_of(content, target="y", **options):
    return prepare(table_of(content), target=target, **options)


def encoding_of(content, target="y", **options):
    return learn_encoding(dataset_of(content, target, **options), scale="none")


def encoded(dataset, scale="none"):
    return dense_rows(encode(dataset, learn_encoding(dataset, scale=scale)))


def new_table(encoding, content, **options):
    with piped(content):
        return read_for(encoding, "-", **options)


def written_out(encoding, table):
    """Every row in full, or None, with its problems; and the messages."""
    matrix, usable, problems, findings = encode_table(encoding, table)
    rows, every = dict(zip(usable, dense_rows(matrix))), range(table.row_count)
    messages = findings.messages(encoding, table.source)
    return NewRows(list(map(rows.get, every)), [problems.get(i, []) for i in every], messages)


def new_rows(encoding, content, **options):
    return written_out(encoding, new_table(encoding, content, **options))


def refused(pattern):
    return pytest.raises(InputError, match=pattern)
