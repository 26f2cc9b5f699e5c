import io
import sys
from types import SimpleNamespace

import pytest

from refclf import limits, read_table
from refclf.errors import LimitError
from tests.data.files import dataset_of, encoded, encoding_of, new_rows, table_of, with_labels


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


def test_the_zeros_of_levels_do_not_count(monkeypatch):
    text = with_labels(c=[f"level{i % 10}" for i in range(50)])
    monkeypatch.setattr(limits, "CELLS", 100)
    assert table_of(text + "\n" * 100).row_count == 50
    with past_limit("51 rows of 2 columns"):
        table_of(text + "level1,0\n")
    assert len(new_rows(encoding_of(text), text).rows) == 50
    monkeypatch.setattr(limits, "COLUMNS", 8)
    with past_limit("9 columns.*min_level="):
        encoding_of(text)


WORDS = "".join(f"{i % 2} {i % 30 + 1}:2\n" for i in range(60))  # 60 cells of 1,800 are not zero


def test_the_zeros_of_a_sparse_file_do_not_count(monkeypatch):
    monkeypatch.setattr(limits, "CELLS", 60)
    for scale in ("auto", "none"):
        assert len(encoded(dataset_of(WORDS, None), scale)) == 60
    with past_limit("61 non-zero cells; the limit is 60"):
        table_of(WORDS + "1 1:1\n")
    with past_limit("non-zero cells; the limit is 60"):
        table_of("@attribute x real\n@attribute y real\n@data\n" + "{0 1,1 1}\n" * 31)


def test_what_is_really_dense_counts_in_full(monkeypatch):
    monkeypatch.setattr(limits, "CELLS", 1799)
    for scale in ("standard", "range"):
        with past_limit("1,800 non-zero cells.*scale='auto'"):
            encoded(dataset_of(WORDS, None), scale)
    with past_limit("60 rows of 495 columns.*Lower degree="):
        dataset_of(WORDS, None, degree=2)
    with past_limit("makes gaps.*60 rows of 31 columns"):
        dataset_of(WORDS, None, na="0")
