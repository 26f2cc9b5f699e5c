"""What Windows does differently, imitated with mocks."""

import concurrent.futures
import errno
import io
import os
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest

from refclf import InputError
from refclf.estimators import parallel

FIT = "fit sample:exams --target admitted -o m.json"


@pytest.mark.parametrize(("platform", "status"), [("win32", 141), ("linux", 2)])
def test_a_closed_pipe_is_an_invalid_argument_there(refclf, monkeypatch, platform, status):
    class Pipe(io.StringIO):
        def write(self, text):
            raise OSError(errno.EINVAL, "Invalid argument")

    refclf(FIT)
    with monkeypatch.context() as patch:
        patch.setattr("refclf.cli.main.sys", Mock(platform=platform, stdout=Pipe()))
        patch.setattr(sys, "stdout", Pipe())
        outcome = refclf("predict m.json sample:exams")
    assert (outcome.status, outcome.err == "") == (status, platform == "win32")


@pytest.mark.parametrize(("platform", "workers"), [("win32", 61), ("linux", 100)])
def test_a_pool_has_at_most_61_workers_there(monkeypatch, platform, workers):
    pool = Mock(side_effect=NotImplementedError)
    monkeypatch.setattr(concurrent.futures, "ProcessPoolExecutor", pool)
    monkeypatch.setattr(os, "cpu_count", lambda: 128)
    monkeypatch.setattr(parallel, "sys", Mock(platform=platform))
    with pytest.raises(InputError):
        next(parallel.results_of(max, 0, range(200), jobs=100))
    assert pool.call_args.args == (workers,)


def test_an_open_file_cannot_be_replaced_there(refclf, monkeypatch):
    Path("m.json").write_bytes(b"earlier")
    monkeypatch.setattr(os, "replace", Mock(side_effect=PermissionError(errno.EACCES, "Access is denied")))
    advice = "refclf: Cannot write m.json: Access is denied. If another program has it open, close it.\n"
    assert refclf(FIT) == (2, "", advice)
    assert (os.listdir(), Path("m.json").read_bytes()) == (["m.json"], b"earlier")


def test_standard_output_has_the_line_ends_of_a_file(refclf, monkeypatch):
    refclf(FIT)
    refclf("predict m.json sample:exams -o p.csv")
    with monkeypatch.context() as patch, io.TextIOWrapper(io.BytesIO(), "cp1252", newline="\r\n") as pipe:
        patch.setattr(sys, "stdout", pipe)
        refclf("predict m.json sample:exams")
        assert pipe.buffer.getvalue() == Path("p.csv").read_bytes()
