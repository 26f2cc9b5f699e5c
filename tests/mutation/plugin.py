"""What pytest does differently under mutmut, where a run fails thousands of times."""

import os
import signal

import pytest
from hypothesis import Phase, settings

SECONDS = 4  # of processor time for one test, so that a busy machine cannot make a survivor time out


def pytest_sessionstart():
    """Any failing example kills a mutant, so none is shrunk."""
    settings.register_profile("mutation", settings.default, phases=[Phase.explicit, Phase.generate])
    settings.load_profile("mutation")


@pytest.fixture(autouse=True)
def time_limit():
    """SIGXCPU is the signal that mutmut counts as a timeout."""
    if "__mutmut_" in os.environ["MUTANT_UNDER_TEST"]:
        signal.signal(signal.SIGPROF, lambda *_: signal.raise_signal(signal.SIGXCPU))
        signal.setitimer(signal.ITIMER_PROF, SECONDS)
