"""What pytest does differently under mutmut, where a run fails thousands of times."""

import os
import resource
import signal

import pytest
from hypothesis import Phase, settings

SECONDS = 4  # of processor time for one test, so that a busy machine cannot make a survivor time out
BYTES = 2 * 10**9  # a mutant can grow a list without end


def pytest_sessionstart():
    """Any failing example kills a mutant, so none is shrunk."""
    settings.register_profile("mutation", settings.default, phases=[Phase.explicit, Phase.generate])
    settings.load_profile("mutation")


@pytest.fixture(autouse=True)
def limits():
    """SIGXCPU is the signal that mutmut counts as a timeout."""
    if "__mutmut_" in os.environ["MUTANT_UNDER_TEST"]:
        resource.setrlimit(resource.RLIMIT_AS, (BYTES, BYTES))
        signal.signal(signal.SIGPROF, lambda *_: signal.raise_signal(signal.SIGXCPU))
        signal.setitimer(signal.ITIMER_PROF, SECONDS)
