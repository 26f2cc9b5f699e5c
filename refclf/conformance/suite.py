"""The cases as they ship: one JSON file a stage, with infinity and NaN written as strings."""

import json
import pkgutil
from collections.abc import Sequence
from typing import Any, NamedTuple

from ..errors import InputError
from ..text import quote

# It rises whenever a port that passed could fail without having changed.
VERSION = 4

STAGES = (
    "arithmetic",
    "losses",
    "perceptron",
    "optimisers",
    "fits",
    "lp",
    "svm",
    "multiclass",
    "positive-only",
    "model-file",
    "lasso",
    "tuning",
    "probabilities",
    "words",
    "model-file-5",
    "model-file-6",
)

NOT_FINITE = ("Infinity", "-Infinity", "NaN")


class Tolerance(NamedTuple):
    """A number passes when |given − expected| ≤ absolute + relative × |expected|."""

    relative: float = 0.0
    absolute: float = 0.0


class Case(NamedTuple):
    id: str  # "stage/operation/name"
    operation: str
    input: dict[str, Any]
    expected: dict[str, Any]  # {"result": …} or {"error": …}
    comparison: str  # "exact", "close", "trace" or "certificate"
    tolerance: Tolerance
    catches: str  # the mistake that a failure suggests
    chapter: str
    function: str = ""  # of refclf, to read after a failure
    convention: str = ""  # the section of docs/manual/conventions.md that the answer depends on, if any

    @property
    def stage(self) -> str:
        return self.id.partition("/")[0]


def file_name(stage: str) -> str:
    return f"{STAGES.index(stage) + 1:02}-{stage}.json"


def load_cases(stages: Sequence[str] = STAGES) -> list[Case]:
    """The cases of the given stages, in the order in which they are run."""
    for stage in stages or [""]:
        if stage not in STAGES:
            raise InputError(f"There is no stage called {quote(stage)}. Choose from {', '.join(STAGES)}.")
    cases = []
    for stage in sorted(set(stages), key=STAGES.index):
        content = json.loads(pkgutil.get_data(__package__, f"cases/{file_name(stage)}") or b"")
        for fields in content["cases"]:
            tolerance = Tolerance(**fields["tolerance"])
            cases.append(Case(**{"chapter": content["chapter"], **fields, "tolerance": tolerance}))
    return cases


def from_json(value: Any) -> Any:
    """The strings for infinity and NaN become numbers again.

    >>> from_json({"costs": [1, "Infinity"]})
    {'costs': [1, inf]}
    """
    if isinstance(value, dict):
        return {key: from_json(entry) for key, entry in value.items()}
    if isinstance(value, list):
        return [from_json(entry) for entry in value]
    return float(value) if value in NOT_FINITE else value
