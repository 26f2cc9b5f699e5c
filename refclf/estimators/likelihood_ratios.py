"""Profile intervals and tests of whole terms, for a logistic regression that has been fitted."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Any, Optional

from ..errors import ConvergenceError, InputError
from ..fitted.details import LogisticDetails
from ..fitted.explanation import TermTest
from ..fitted.fit import Fit, thetas_of
from ..fitted.sample import Sample
from ..learn.inference import FINITE, UNDETERMINED, Profile, class_totals, goodness
from ..learn.safeguards.estimable import free_directions
from ..learn.safeguards.hypotheses import (
    contrasts_of,
    in_class,
    limits_if_complete,
    normals_without,
    profile_of,
    ratio_of,
)
from ..learn.safeguards.refitting import Surface, surface_of
from ..optimize.minimize import Watch
from ..progress import Progress, announce
from ..spelling import option
from .solving import each_part


def with_profiles(fit: Fit, sample: Sample, estimator: Any) -> Fit:
    """If a profile that was not asked for cannot be certified, the whole fit keeps Wald's intervals."""
    try:
        return _profiled(fit, sample, estimator.firth)
    except ConvergenceError:
        if estimator.intervals == "profile":
            raise
        return fit


def term_tests(
    fit: Fit, sample: Sample, groups: list[tuple[str, list[int]]], is_firth: bool
) -> list[TermTest]:
    """Test each named group of the sample's columns."""
    tests = list[TermTest]()
    with _certified(option("tests", True), "Leave it out."):
        surface = _surface(fit, sample, is_firth)
        hypotheses = normals_without(sample.matrix, surface.white, [columns for _, columns in groups])
        for (name, _), normals in zip(groups, hypotheses):
            watch = _watch(f"test {len(tests) + 1}/{len(groups)}")
            tests.append(TermTest(name, *ratio_of(surface, normals, watch)))
    return tests


def _profiled(fit: Fit, sample: Sample, is_firth: bool) -> Fit:
    if fit.parts:
        parts = each_part(fit.strategy, sample, lambda k, rows: _profiled(fit.parts[k], rows, is_firth))
        return fit._replace(parts=parts)
    details, classes, width = fit.details, max(sample.labels) + 1, len(sample.terms) + 1
    assert isinstance(details, LogisticDetails)
    profiles: list[list[Optional[Profile]]] = [[None] * width for _ in range(classes)]
    with _certified(option("intervals", "profile"), f"Use {option('intervals', 'wald')}."):
        surface = _surface(fit, sample, is_firth)
        if details.l2 and not details.limits:
            details = _in_the_limit(details, surface, sample)
        contrasts, tendencies = contrasts_of(surface.white), details.limits or [FINITE] * width
        places = [(k, j) for k in range(1, classes) for j in surface.white.basis.kept]
        for done, (k, j) in enumerate(places):
            watch = _watch(f"profile {done + 1}/{len(places)}")
            profiles[k][j] = profile_of(surface, in_class(contrasts[j], k, surface), tendencies[j], watch)
    return fit._replace(details=details._replace(profiles=profiles if classes > 2 else profiles[1:]))


def _in_the_limit(details: LogisticDetails, surface: Surface, sample: Sample) -> LogisticDetails:
    """A separated fit fell back on a penalty for every term. Say what each tends to without it, or refuse."""
    labels, weights, separation = sample.labels, sample.weights, details.separation
    is_complete = max(labels) == 1 and separation is not None and separation.kind == "complete"
    if not (tendencies := is_complete and limits_if_complete(surface)):
        firth = option("firth", True) + f" and {option('multiclass', 'ovr')}" * (max(labels) > 1)
        raise InputError(
            f"{option('intervals', 'profile')} is not valid here: the data is separated, so the fit fell "
            "back on a penalty, which biases the estimates.",
            f"Add {firth}." + f" Or use {option('tests', True)} in its place." * (sample.encoder is not None),
        )
    # The penalised fit left out no dependent column, so each can stand in for the others.
    tied = set[int]().union(*free_directions(sample.matrix))
    tendencies = [UNDETERMINED if j in tied else limit for j, limit in enumerate(tendencies)]
    bound = goodness(-0.0, len(surface.best.theta), class_totals(labels, weights))  # ℓ rises to 0
    return details._replace(limits=tendencies, std_errors=[[0.0] * len(tendencies)], goodness=bound)


def _surface(fit: Fit, sample: Sample, is_firth: bool) -> Surface:
    return surface_of(sample.matrix, sample.labels, sample.weights, thetas_of(fit), is_firth, _watch(""))


@contextmanager
def _certified(subject: str, advice: str) -> Iterator[None]:
    try:
        yield
    except ArithmeticError as error:
        raise ConvergenceError(f"No certified answer for {subject}. {error}", None, advice) from None


def _watch(part: str) -> Watch:
    steps = count()
    return lambda _: announce(Progress("L-BFGS", next(steps), part=part))
