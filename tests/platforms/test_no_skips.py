import sys

from tests.platforms.support import ROOT, run

SKIPS = {
    "module": "pytest.importorskip('absent', reason='needs a tool')",
    "mark": "@pytest.mark.skipif(True, reason='needs a tool')\ndef test_it(): pass",
    "call": "def test_it(): pytest.skip('needs a tool')",
}


def test_every_kind_of_skip_fails_with_its_reason(tmp_path):
    for name, text in SKIPS.items():
        (tmp_path / f"test_{name}.py").write_text(f"import pytest\n{text}\n", encoding="utf-8")
    options = ["-p", "tests.platforms.no_skips", "--continue-on-collection-errors"]
    result = run(sys.executable, "-m", "pytest", *options, cwd=tmp_path, status=1, PYTHONPATH=str(ROOT))
    assert b"1 failed, 2 errors" in result.stdout
    assert result.stdout.count(b"No test may be skipped here. Skipped: needs a tool") >= len(SKIPS)
