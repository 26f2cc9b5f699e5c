import io
import sys
from types import SimpleNamespace

import pytest

from refclf import limits, read_table
from refclf.errors import LimitError
from tests.data.files import dataset_of, encoding_of, new_rows, table_of, with_labels


def past_limit(pattern):
    return pytest.raises(LimitError, match=pattern)


class Endless(io.RawIOBase):
    def __init__(self, unit):
        self.unit = unit

    def readable(self):
        return True

    def readinto(self, buffer):
        data = self.unit * (len(buffer) // len(self.unit))
        buffer[: len(data)] = data
        return len(data)


@pytest.mark.parametrize(("unit", "message"), [(b"1,", "line 1: longer than"), (b"1\n", "lines.*Split it")])
def test_endless_input(monkeypatch, unit, message):
    monkeypatch.setattr(sys, "stdin", SimpleNamespace(buffer=io.BufferedReader(Endless(unit))))
    with past_limit(message):
        read_table("-")


def test_a_libsvm_index_of_two_billion():
    with past_limit("line 2: index 2000000000.*Renumber"):
        table_of("1 1:1\n0 2000000000:1\n")


def test_degree_30_on_50_columns():
    with past_limit("over a trillion columns.*Lower degree="):
        dataset_of(with_labels(**{f"c{j}": [j, 2 * j + 2] for j in range(50)}), degree=30)


def test_too_many_columns():
    with past_limit("100,001 columns"):
        table_of("1," * limits.COLUMNS + "1\n")


def test_too_many_classes():
    with past_limit("1,001 different values.*merge rare classes"):
        dataset_of("x,y\n" + "".join(f"{i},c{i % 1001}\n" for i in range(3003)))


def test_cells_are_counted_as_read_and_as_encoded(monkeypatch):
    text = with_labels(c=[f"level{i % 10}" for i in range(50)])
    model = encoding_of(text)
    monkeypatch.setattr(limits, "CELLS", 100)
    assert table_of(text + "\n" * 100).row_count == 50
    with past_limit("51 rows of 2 columns"):
        table_of(text + "level1,0\n")
    with past_limit("50 rows of 9 columns.*min_level="):
        encoding_of(text)
    with past_limit("Split the file"):
        new_rows(model, text)
