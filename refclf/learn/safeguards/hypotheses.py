"""Pose hypotheses about the raw coefficients on the whitened columns, and test them."""

from typing import Optional

from ...numerics.cholesky import solve_lower
from ...numerics.columns import Columns
from ...numerics.design import dense, to_rows
from ...numerics.distributions import critical_z
from ...numerics.matrices import Matrix, identity, transpose, weighted_sum
from ...numerics.orthogonal import orthonormalize
from ...numerics.vectors import Vector, dot, norm, scale
from ...optimize.cone import way_out
from ...optimize.minimize import Watch
from ..hyperplane import to_signs
from ..inference import UNDETERMINED, Profile
from ..likelihood_ratio import likelihood_ratio
from ..profile import profile
from .conditioning import Whitened, to_centred, to_raw
from .infinite_terms import NEGLIGIBLE, null_space, unit
from .refitting import Surface, quick_refit


def contrasts_of(white: Whitened) -> Matrix:
    """For each raw coefficient, the c for which it is c·θ. A dependent one has 0."""
    return transpose([to_raw(white, e) for e in identity(len(white.basis.kept))])


def in_class(contrast: Vector, k: int, surface: Surface) -> Vector:
    """The same combination of θₖ, as one of the whole θ. Class 0 has no θ."""
    whole = [0.0] * len(surface.best.theta)
    whole[(k - 1) * len(contrast) : k * len(contrast)] = contrast
    return whole


def profile_of(
    surface: Surface, contrast: Vector, limit: str, watch: Watch = None
) -> Profile:
    """The profile of contrast·θ, which tends to this limit."""
    normal, best = list(unit(contrast)), surface.best
    wald = critical_z(0.95) * norm(solve_lower(surface.factor, normal))
    # Wald's interval is vast for a term that is separated, or nearly so.
    step = min(wald, 1.0 + abs(dot(normal, best.theta)))
    found = profile(quick_refit(surface, [normal], watch), best, normal, step, limit)
    size = norm(contrast)
    return found._replace(low=size * found.low, high=size * found.high)


def limits_if_complete(surface: Surface) -> Optional[list[str]]:
    """What each raw coefficient tends to, if two classes are separated completely.

    As in `infinite_terms`, one that is a positive sum of margins must rise with them.
    The result is None if that is not settled.
    """
    signed = map(
        scale, to_signs(surface.problem.labels), to_rows(surface.problem.design)
    )
    cone = list(map(list, dict.fromkeys(map(unit, signed))))
    design, limits = dense(cone), []
    for contrast in contrasts_of(surface.white):
        limit = UNDETERMINED
        if side := dot(contrast, surface.best.theta):
            found = way_out(design, cone, list(unit(scale(side, contrast))))
            if found is None:
                return None
            limit = UNDETERMINED if found else "+inf" if side > 0.0 else "-inf"
        limits.append(limit)
    return limits


def normals_without(
    matrix: Columns, white: Whitened, groups: list[list[int]]
) -> list[Matrix]:
    """For each group of columns, the C for which Cθ = 0 says that it is not needed.

    C has a row for each unit by which the rank falls without the group. If Xv = 0, then
    adding v to the coefficients changes no score. So only those combinations of the
    group's coefficients that no such v changes can be tested.
    """
    null = list(null_space(matrix, white).values())
    rows = transpose([to_centred(white, e) for e in identity(len(white.basis.kept))])
    found = []
    for group in groups:
        spanning = [[v[j + 1] for j in group] for v in null] + identity(len(group))
        basis = orthonormalize(transpose(spanning), NEGLIGIBLE)
        testable = [
            w for w, k in zip(transpose(basis.rows), basis.kept) if k >= len(null)
        ]
        own = [rows[j + 1] for j in group]
        contrasts = [weighted_sum(own, w) for w in testable]
        found.append(transpose(orthonormalize(transpose(contrasts), 0.0).rows))
    return found


def ratio_of(
    surface: Surface, normals: Matrix, watch: Watch = None
) -> tuple[float, int, Optional[float]]:
    """The statistic, degrees of freedom and p-value for Cθₖ = 0 in every class k."""
    classes = range(1, max(surface.problem.labels) + 1)
    whole = [in_class(normal, k, surface) for k in classes for normal in normals]
    if not whole:
        return 0.0, 0, None
    refit = quick_refit(surface, whole, watch)
    statistic, p_value = likelihood_ratio(refit, surface.best, whole)
    return statistic, len(whole), p_value
