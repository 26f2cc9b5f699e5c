"""The settings and checks that the estimators with a kernel share."""

import math
from typing import Any, Optional

from .. import limits
from ..errors import InputError, LimitError
from ..learn.kernels import Kernel, default_gamma, gram_diagonal, gram_matrix, is_indefinite
from ..numerics.matrices import Matrix
from ..text import number
from .base import Classifier
from .inputs import Sample, is_finite
from .settings import check_choice, check_positive, check_whole, require

NAMES = ("linear", "poly", "rbf")
TESTED_ROWS = 300  # the most whose Gram matrix is tested for a negative eigenvalue
INDEFINITE = (
    "The kernel is indefinite: its Gram matrix has a negative eigenvalue, so it is no dot product of "
    "features. The model can predict, but no optimum is claimed."
)


class KernelClassifier(Classifier):
    kernel: Any
    gamma: Optional[float]
    kernel_degree: int
    coef0: float
    factors_kernel = False  # whether it holds a factor of the whole Gram matrix

    def check_settings(self) -> None:
        if not callable(self.kernel):
            check_choice("kernel", self.kernel, NAMES)
        if self.gamma is not None:
            check_positive("gamma", self.gamma)
        degree = self.kernel_degree
        check_whole("kernel_degree", degree, 1)
        require(degree <= limits.DEGREE, "kernel_degree", degree, f"{limits.DEGREE} or less")
        require(is_finite(self.coef0), "coef0", self.coef0, "a finite number")
        super().check_settings()

    def unused_settings(self) -> dict[str, str]:
        unused = {}
        if self.kernel != "poly":
            unused["kernel_degree"] = unused["coef0"] = "it needs --kernel poly"
        if self.kernel not in ("poly", "rbf"):
            unused["gamma"] = "it needs --kernel poly or rbf"
        return unused

    def new_part(self, sample: Optional[Sample] = None) -> Classifier:
        """Every part has the γ of the whole table, so that their scores can be compared."""
        part = super().new_part()
        if sample is None or self.kernel == "linear":
            return part
        return part.set_params(gamma=self._gamma(sample))

    def _gamma(self, sample: Sample) -> float:
        gamma = default_gamma(sample.rows, sample.weights) if self.gamma is None else float(self.gamma)
        if not 0.0 < gamma < math.inf:
            raise OverflowError
        return gamma

    def _check_size(self, rows: int, width: int, classes: int) -> None:
        limit = limits.KERNEL_LOGISTIC_ROWS if self.factors_kernel else limits.KERNEL_ROWS
        if self.kernel != "linear" and rows > limit:
            raise LimitError(
                f"Under a kernel this model takes at most {limit:,} rows, and there are {rows:,}. "
                "Use a sample of the rows, or a linear model with --degree."
            )

    def _kernel_for(self, sample: Sample) -> Kernel:
        """The kernel, with its γ settled."""
        if callable(self.kernel):
            kernel = Kernel("function", function=self.kernel)
        else:
            kernel = Kernel(self.kernel, self._gamma(sample), int(self.kernel_degree), float(self.coef0))
        if not all(map(math.isfinite, gram_diagonal(kernel, sample.rows))):
            raise InputError(
                "The kernel is not finite on these rows. Scale the columns, or change the kernel."
            )
        return kernel

    def is_sound(self) -> bool:
        kernel = self.rule_.kernel if self.rule_ else None
        return super().is_sound() and (kernel is None or kernel.function is not None or _is_usable(kernel))

    def _kernel_facts(self) -> list[tuple[str, str]]:
        kernel = self.rule_.kernel if self.rule_ else None
        if kernel is None:
            return []
        gamma = f"gamma {number(kernel.gamma)}"
        texts = {
            "rbf": f"rbf, {gamma}",
            "poly": f"poly, degree {kernel.degree}, {gamma}, coef0 {kernel.coef0:g}",
        }
        return [("Kernel", texts.get(kernel.name, "a Python function"))]


def _is_usable(kernel: Kernel) -> bool:
    in_range = 0.0 < kernel.gamma < math.inf and 1 <= kernel.degree <= limits.DEGREE
    return kernel.name in NAMES and in_range and math.isfinite(kernel.coef0)


def found_indefinite(kernel: Kernel, rows: Matrix) -> bool:
    """Test an even sample of the rows. The built-in kernels need no test, unless coef0 is negative."""
    if not rows or (kernel.function is None and (kernel.name != "poly" or kernel.coef0 >= 0.0)):
        return False
    gram = gram_matrix(kernel, rows[:: math.ceil(len(rows) / TESTED_ROWS)])
    rounding = 1e-9 * max(abs(entry) for row in gram for entry in row)
    if not all(abs(row[j] - gram[j][i]) <= rounding for i, row in enumerate(gram) for j in range(i)):
        raise InputError("A kernel must be finite and symmetric, K(x, z) = K(z, x), and this one is not.")
    return is_indefinite(gram)
