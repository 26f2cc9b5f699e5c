import pytest

from docs.tools.build_pyz import archive


@pytest.fixture
def folder(tmp_path):
    """A folder outside the checkout that holds refclf.pyz and nothing else."""
    (tmp_path / "refclf.pyz").write_bytes(archive())
    return tmp_path
