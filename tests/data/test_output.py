import csv
import io
import os
import stat
import sys

import pytest

from refclf import InputError, fit
from refclf.data.output import check_output, write_text
from refclf.data.predictions import Predictions
from refclf.data.samples import sample_text

posix = pytest.mark.skipif(os.name != "posix", reason="uses links and modes")


def test_an_interrupted_write_leaves_the_earlier_file_and_no_other(tmp_path, monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    write_text(tmp_path / "out", "earlier")
    monkeypatch.setattr(os, "fsync", interrupt)
    with pytest.raises(KeyboardInterrupt):
        write_text(tmp_path / "out", "later")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("out", b"earlier")]


@posix
def test_a_private_file_stays_private_and_a_link_stays_a_link(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    write_text(link, "é")
    assert (link.is_symlink(), real.read_bytes(), stat.S_IMODE(real.stat().st_mode)) == (
        True,
        b"\xc3\xa9",
        0o600,
    )
    with pytest.raises(InputError, match="also an input"):
        check_output(link, [real])


@pytest.mark.parametrize(("name", "cause"), [(".", "is a folder"), ("absent/out", "folder does not exist")])
def test_a_hopeless_path_is_refused_before_the_work(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        check_output(tmp_path / name)


def test_the_python_calls_do_not_replace_their_inputs_either(tmp_path):
    path = tmp_path / "exams.csv"
    write_text(path, sample_text("exams"))
    model, other = fit(path, target="admitted"), fit("sample:exams", target="admitted")
    for write in (model.save, model.report, other.predict(path).save):
        with pytest.raises(InputError, match="also an input"):
            write(path)


@posix
@pytest.mark.parametrize(("name", "cause"), [("loop", "symbolic links"), ("x" * 300, "too long")])
def test_a_name_that_the_system_refuses_is_found_before_the_work(tmp_path, name, cause):
    (tmp_path / "loop").symlink_to("loop")
    with pytest.raises(InputError, match=cause):
        check_output(tmp_path / name)


def test_the_check_leaves_the_folder_as_it_was(tmp_path):
    write_text(tmp_path / "old", "earlier")
    check_output(tmp_path / "old")
    check_output(tmp_path / "new")
    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("old", b"earlier")]


@pytest.mark.skipif(sys.platform != "linux", reason="uses Linux's names for descriptors")
@pytest.mark.parametrize("folder", ["/dev/fd", "/proc/self/fd", "/proc/thread-self/fd", "descriptors"])
def test_a_descriptor_is_written_where_it_stands_under_any_name(tmp_path, monkeypatch, folder):
    monkeypatch.chdir(tmp_path)
    os.symlink("/dev/fd", "descriptors")
    with open("log", "wb", buffering=0) as log, open("log", "rb") as reader:
        os.symlink(f"{folder}/{log.fileno()}", "link")
        os.symlink("link", "link to link")
        for path in (f"{folder}/{log.fileno()}", "link to link"):
            log.write(b"<")
            check_output(path)
            write_text(path, "text")
            log.write(b">")
        assert reader.read() == b"<text><text>"
        with pytest.raises(InputError, match="Bad file descriptor"):
            check_output(f"{folder}/{reader.fileno()}")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        *(
            (text, "'" + text)
            for text in ["\tx", "\rx", "\nx", "＝1+1", "＋A1", "－A1", "＠SUM(A1)", "\u3000=1"]
        ),
        *((text, text) for text in ["a\r=1", "a\r\nb", 'a "b", c', "a\0b", "-1.5e-07", ""]),
    ],
)
def test_a_name_a_kept_cell_and_a_label_each_stay_one_cell_of_text(text, shown):
    written = Predictions([text], [text], ["score"], [[-0.5]], [""], {text: [text]}, [], []).to_csv()
    # Before Python 3.11 the csv module cannot read a null character.
    rows = list(csv.reader(io.StringIO(written.replace("\0", "0"), newline="")))
    shown = shown.replace("\0", "0")
    assert rows == [[shown, "prediction", "score", "note"], [shown, shown, "-0.5", ""]]


def test_a_cell_is_quoted_if_a_spreadsheet_could_split_it_at_another_separator():
    kept = {"a": ["x;=1"], "b": ["x\t=1"]}
    written = Predictions([None], [None], ["score"], [None], ["why"], kept, [], []).to_csv()
    assert written == 'a,b,prediction,score,note\n"x;=1","x\t=1",,,why\n'
