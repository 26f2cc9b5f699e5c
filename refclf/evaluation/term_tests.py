"""Test each of a table's terms as a whole, as R's `drop1` does."""

from collections import Counter
from typing import Any

from .. import limits
from ..data.terms import Encoding, Term
from ..estimators.base import Classifier
from ..estimators.likelihood_ratios import term_tests
from ..fitted.fit import Fit, leaves
from ..fitted.sample import Sample
from ..spelling import option


def check_tests_size(estimator: Classifier, encoding: Encoding, rows: int) -> None:
    """Refuse, before the fit, tests that would take too long."""
    coefficients = (len(encoding.classes) - 1) * (len(encoding.terms) + 1)
    limits.check_refits(
        option("tests", True), len(_groups(encoding)), rows, coefficients, _is_firth(estimator)
    )


def with_tests(fit: Fit, sample: Sample, encoding: Encoding, estimator: Classifier) -> Fit:
    return fit._replace(tests=term_tests(leaves(fit)[0], sample, _groups(encoding), _is_firth(estimator)))


def _is_firth(estimator: Classifier) -> bool:
    return bool(vars(estimator._part())["firth"])


def _groups(encoding: Encoding) -> list[tuple[str, list[int]]]:
    """The terms that differ only in their levels, under one name.

    A group that an interaction builds on is left out, since its test would depend on a reference level or on
    the origin of a column. In x*f that is x and f. In x:f + x:g it is x:f, which stands for g's reference.
    """
    groups: dict[frozenset[Any], list[int]] = {}
    for k, term in enumerate(encoding.terms):  # counted, so that x·x is a power and no interaction
        groups.setdefault(frozenset(Counter(term.shape).items()), []).append(k)
    interactions = [parts for parts in groups if len(parts) > 1]
    needed = {parts for parts in groups if any(parts < whole for whole in interactions)}
    for whole in interactions:
        for rest in [whole - {(piece, count)} for piece, count in whole if piece[1] is None]:
            needed |= {next(parts for parts in groups if rest <= parts)} - {whole}
    tested = [terms for parts, terms in groups.items() if parts not in needed]
    return [(_name(encoding.terms[terms[0]], encoding), terms) for terms in tested]


def _name(term: Term, encoding: Encoding) -> str:
    """The term's name without its levels."""
    if all(form for _, form in term.shape):
        return term.name
    named = [(encoding.columns[j].name, form) for j, form in term.shape]
    return ":".join(form.name_for(name) if form else name for name, form in named)
