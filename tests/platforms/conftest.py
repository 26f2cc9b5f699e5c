import pytest

from docs.tools.build_pyz import archive


@pytest.fixture(scope="session")
def pyz():
    return archive()


@pytest.fixture
def folder(tmp_path, pyz):
    """A folder outside the checkout that holds refclf.pyz and nothing else."""
    (tmp_path / "refclf.pyz").write_bytes(pyz)
    return tmp_path
