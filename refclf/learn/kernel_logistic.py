"""Kernel logistic regression: minimise Σ c × loss + (λ/2)‖w‖², where the score is w·φ(x) + b.

Any part of w at right angles to every φ(xᵢ) changes no training score and only adds penalty. So it is enough
to have features for the training rows, and those come from factoring K = LLᵀ. The rest is ordinary
penalised logistic regression on the rows of L.
"""

from ..numerics.cholesky import solve_upper
from ..numerics.vectors import Vector
from .kernels import Features


def landmark_coefficients(features: Features, weights: Vector) -> Vector:
    """The β with w·φ(x) = Σ βᵢ K(xᵢ, x) over the landmarks, which scores a new row from the kernel alone.

    With k the row's kernel values at the landmarks, φ(x) = L⁻¹k. So w·φ(x) = (L⁻ᵀw)·k.
    """
    return solve_upper(features.factor, weights)
