"""Tables that come with refclf, named `sample:NAME` wherever a file is expected.

`penguins` is measured data, credited in penguins.txt. The others are generated, by `generated.py`.
"""

from collections.abc import Callable

from ...errors import InputError
from ...numerics.matrices import Matrix
from . import generated

GENERATED: dict[str, tuple[str, Callable[[], tuple[Matrix, list[int]]]]] = {
    "exams": ("exam1,exam2,admitted", generated.exam_scores),
    "blobs": ("x1,x2,label", generated.blobs),
    "outliers": ("x1,x2,label", generated.blobs_with_outliers),
    "rings": ("x1,x2,label", generated.rings),
}
NAMES = ["penguins", *GENERATED, "positive-only"]


def sample_text(name: str) -> str:
    """A sample as CSV text."""
    if name == "penguins":
        import pkgutil  # slow to import, and only this sample needs it

        return (pkgutil.get_data(__name__, "penguins.csv") or b"").decode("utf-8")
    if name == "positive-only":
        rows, labels, truth = generated.positive_only()
        header, records = "x1,x2,t,y", [[*row, t, y] for row, t, y in zip(rows, truth, labels)]
    elif name in GENERATED:
        header, generate = GENERATED[name]
        records = [[*row, label] for row, label in zip(*generate())]
    else:
        raise InputError(f"There is no sample {name!r}. The samples are {', '.join(NAMES)}.")
    return "\n".join([header, *(",".join(map(str, record)) for record in records)]) + "\n"
