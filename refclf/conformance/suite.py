"""The cases as they ship: one JSON file a stage, with infinity and NaN written as strings."""

import json
import pkgutil
from collections.abc import Sequence
from difflib import get_close_matches
from typing import Any, NamedTuple, Optional

from ..errors import InputError
from ..text import joined, quote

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
    "tables",
    "safeguards",
)

# What a port must have to pass a case: a reader of model files, the book's mathematics, or refclf's own
# constants, conventions and safeguards. Each case has one level.
LEVELS = ("predict", "book", "exact")
PREDICTING = ("predict", "bag_of_words")  # the operations that a model file needs

NOT_FINITE = ("Infinity", "-Infinity", "NaN")


class Tolerance(NamedTuple):
    """A number passes when |given − expected| ≤ absolute + relative × |expected|."""

    relative: float = 0.0
    absolute: float = 0.0


class Case(NamedTuple):
    id: str  # "stage/operation/name"
    operation: str
    input: dict[str, Any]
    expected: dict[str, Any]  # {"result": …} or {"error": …}; empty for a law
    comparison: str  # "exact", "close", "trace", "certificate" or "law"
    tolerance: Tolerance
    catches: str  # the mistake that a failure suggests
    chapter: str
    function: str = ""  # of refclf, to read after a failure
    convention: str = ""  # the section of docs/manual/conventions.md that the answer depends on, if any

    @property
    def stage(self) -> str:
        return self.id.partition("/")[0]

    @property
    def level(self) -> str:
        return "predict" if self.operation in PREDICTING else "exact" if self.convention else "book"


def file_name(stage: str) -> str:
    return f"{STAGES.index(stage) + 1:02}-{stage}.json"


def load_cases(
    stages: Sequence[str] = STAGES, *, levels: Sequence[str] = LEVELS, case: Optional[str] = None
) -> list[Case]:
    """The cases of the given stages and levels in the order in which they are run, or the one with an id."""
    for kind, names, choices in ("stage", stages, STAGES), ("level", levels, LEVELS):
        for name in names or [""]:  # to choose none is an error too
            if name not in choices:
                listed = ", ".join(choices)
                raise InputError(f"There is no {kind} called {quote(name)}. Choose from {listed}.")
    cases = [one for stage in STAGES if stage in stages for one in _read(stage) if one.level in levels]
    if case is not None:
        named = _find(case)
        if named not in cases:
            place = f"the stage {named.stage} and the level {named.level}"
            raise InputError(f"The case {case} has {place}. Give its id with no stage or level.")
        return [named]
    if not cases:
        wanted = f"{' or '.join(stages)} has the level {' or '.join(levels)}"
        raise InputError(f"No case of the stage {wanted}. Leave out the stage or the level.")
    return cases


def _read(stage: str) -> list[Case]:
    content = json.loads(pkgutil.get_data(__package__, f"cases/{file_name(stage)}") or b"")
    for fields in content["cases"]:  # a table that several cases use is stored once
        fields["input"].update({key: content["shared"][i] for key, i in fields.pop("shared", {}).items()})
    return [
        Case(**{"chapter": content["chapter"], **fields, "tolerance": Tolerance(**fields["tolerance"])})
        for fields in content["cases"]
    ]


def _find(name: str) -> Case:
    cases = {case.id: case for case in load_cases()}
    if name not in cases:
        near = [other for other in cases if name in other] or get_close_matches(name, cases)
        advice = f"The nearest: {joined(near)}." if near else f"An id is like {next(iter(cases))}."
        raise InputError(f"There is no case called {quote(name)}. {advice}")
    return cases[name]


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
