"""Tables that come with refclf, named `sample:NAME` wherever a file is expected.

`penguins` is measured data, credited in penguins.txt. The others are generated, by `generated.py`.
"""

from collections.abc import Callable
from typing import Any

from ...errors import InputError
from . import generated

GENERATED: dict[str, tuple[str, Callable[[], tuple[Any, ...]]]] = {
    "exams": ("exam1,exam2,admitted", generated.exam_scores),
    "blobs": ("x1,x2,label", generated.blobs),
    "outliers": ("x1,x2,label", generated.blobs_with_outliers),
    "rings": ("x1,x2,label", generated.rings),
    "positive-only": ("x1,x2,t,y", generated.positive_only),
}
NAMES = ["penguins", *GENERATED]


def sample_text(name: str) -> str:
    """A sample as CSV text."""
    if name == "penguins":
        import pkgutil  # slow to import, and only this sample needs it

        return (pkgutil.get_data(__name__, "penguins.csv") or b"").decode("utf-8")
    if name not in GENERATED:
        raise InputError(f"There is no sample {name!r}. The samples are {', '.join(NAMES)}.")
    header, generate = GENERATED[name]
    # Only positive-only has a column of true classes.
    records = [[*row, *truth, label] for row, label, *truth in zip(*generate())]
    return "\n".join([header, *(",".join(map(str, record)) for record in records)]) + "\n"
