import os
import stat

import pytest

from refclf import InputError, fit
from refclf.data.output import check_output, write_text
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
