"""How much of the suite a test reruns. The README's test command must stay quick, and .ci/run need not."""

import pytest

from refclf.conformance import STAGES
from tests.platforms.support import IN_CI

LARGE = ("tables", "safeguards")
RERUN = [stage for stage in STAGES if IN_CI or stage not in LARGE]

REASON = "is a slow run of conformance cases, which .ci/run makes"
only_in_ci = pytest.mark.skipif(not IN_CI, reason=REASON)


def skip_unless_rerun(stages):
    if not set(stages) & set(RERUN):
        pytest.skip(REASON)
