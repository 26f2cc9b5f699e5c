"""From an estimator's kernel settings to a checked kernel."""

import math
from typing import Any

from .. import limits
from ..errors import ConvergenceError, InputError, LimitError
from ..fitted.sample import Sample
from ..learn.kernels import Kernel, default_gamma, gram_diagonal, gram_matrix, is_indefinite
from ..numerics.columns import dense_rows
from ..numerics.matrices import Matrix
from ..numerics.vectors import all_finite
from ..spelling import either

TESTED_ROWS = 300  # the most whose Gram matrix is tested for a negative eigenvalue


def out_of_range() -> ConvergenceError:
    advice = "Scale the columns, and use less extreme settings."
    return ConvergenceError("The fit left the range of floating point.", advice=advice)


def check_cells(rows: int, width: int, reader: str = "A kernel") -> None:
    if rows * width > limits.CELLS:
        raise LimitError(
            f"{reader} reads every cell, zeros too, and takes at most {limits.CELLS:,}. Here there are "
            f"{rows:,} rows of {width:,} columns. Use a linear model of refclf's, or a smaller table."
        )


def written_out(sample: Sample, reader: str = "A kernel") -> Matrix:
    """The rows with all their zeros, for a reader that cannot do without them."""
    check_cells(sample.matrix.height, len(sample.matrix.entries), reader)
    return dense_rows(sample.matrix)


def gamma_for(estimator: Any, sample: Sample) -> float:
    gamma = float(estimator.gamma or default_gamma(written_out(sample), sample.weights))
    if not 0.0 < gamma < math.inf:
        raise out_of_range()
    return gamma


def kernel_for(estimator: Any, sample: Sample) -> Kernel:
    """The kernel, with its γ settled."""
    if callable(estimator.kernel):
        kernel = Kernel("function", function=estimator.kernel)
    else:
        gamma = gamma_for(estimator, sample)
        kernel = Kernel(estimator.kernel, gamma, int(estimator.kernel_degree), float(estimator.coef0))
    if kernel.name != "rbf" and not all_finite(gram_diagonal(kernel, written_out(sample))):
        raise InputError("The kernel is not finite on these rows. Scale the columns, or change the kernel.")
    return kernel


def check_kernel_rows(kernel: Any, rows: int, limit: int) -> None:
    if kernel != "linear" and rows > limit:
        products = either("with --degree", "on products of the columns")
        raise LimitError(
            f"Under a kernel this model takes at most {limit:,} rows, and there are {rows:,}. "
            f"Use a sample of the rows, or a linear model {products}."
        )


def found_indefinite(kernel: Kernel, rows: Matrix) -> bool:
    """Test an even sample of the rows. The built-in kernels need no test, unless coef0 is negative."""
    if not rows or (kernel.function is None and (kernel.name != "poly" or kernel.coef0 >= 0.0)):
        return False
    gram = gram_matrix(kernel, rows[:: math.ceil(len(rows) / TESTED_ROWS)])
    rounding = 1e-9 * max(abs(entry) for row in gram for entry in row)
    if not all(abs(row[j] - gram[j][i]) <= rounding for i, row in enumerate(gram) for j in range(i)):
        raise InputError("A kernel must be finite and symmetric, K(x, z) = K(z, x), and this one is not.")
    return is_indefinite(gram)
