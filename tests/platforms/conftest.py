from importlib.util import find_spec

import pytest

from tests.platforms.build_pyz import archive

# The search for doctests imports every module, and this one needs the packages of requirements/docs.txt.
collect_ignore = [] if find_spec("markdown") else ["extension.py"]


@pytest.fixture
def folder(tmp_path):
    """A folder outside the checkout that holds refclf.pyz and nothing else."""
    (tmp_path / "refclf.pyz").write_bytes(archive())
    return tmp_path
