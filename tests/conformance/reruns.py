"""How much of the suite a test reruns. The README's test command must stay quick, and .ci/run need not."""

import os

import pytest

from refclf.conformance import STAGES

IN_CI = bool(os.environ.get("REFCLF_TOOLS"))
LARGE = ("tables", "safeguards")
RERUN = [stage for stage in STAGES if IN_CI or stage not in LARGE]

only_in_ci = pytest.mark.skipif(not IN_CI, reason="reruns the conformance suite many times, as .ci/run does")
