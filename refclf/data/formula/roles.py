"""The roles that a formula gives to a table's columns, and how it combines with the other options."""

from typing import NamedTuple

from ...errors import InputError
from ...spelling import option
from ...text import quote
from ..options import Options, Roles, assign_roles, listed
from ..table import Table
from .algebra import Product, expand
from .syntax import Predictor, parse


class Formula(NamedTuple):
    text: str
    roles: Roles
    products: list[Product]  # its terms, before any column is left out or any level is known


def read_formula(table: Table, options: Options) -> Formula:
    text = _checked_text(options)
    target, steps = parse(text, table)
    if target is not None:
        name = table.names[target.column]
        if options.target is not None and table.index(options.target, "target") != target.column:
            problem = f"The target of {option('formula')} is {quote(name)}, but {option('target')} differs."
            raise InputError(problem, f"Leave out {option('target')}.")
        categorical = listed(options.categorical) + [name] * target.is_factor
        options = options._replace(target=name, categorical=categorical)
    roles = assign_roles(table, options)  # its features are the columns that have no other role
    products = expand(steps, roles.features)
    used = dict.fromkeys(predictor for product in products for predictor in product)
    named = {step for step in steps if isinstance(step, Predictor) and step in used}
    factors = {predictor.column for predictor in used if predictor.is_factor}
    features = list(dict.fromkeys(predictor.column for predictor in used))
    # The trials may also be a term, as a litter's size is.
    counted = {predictor.column for predictor in named}.intersection(roles.trials) - {roles.target}
    _check_columns(table, roles._replace(features=[*roles.features, *counted]), features, products)
    for column, _, is_factor in sorted(named, key=lambda predictor: predictor.column):
        if column in factors and not is_factor and column not in roles.categorical:
            raise InputError(
                f"{option('formula')} has {quote(table.names[column])} both with and without C().",
                "A column is either numbers or categories: write it the same way each time.",
            )
    insisted = roles.insisted | {predictor.column for predictor in named}
    excluded = roles.excluded | dict.fromkeys(sorted(set(roles.features).difference(features)), "formula")
    roles = roles._replace(features=features, insisted=insisted, categorical=roles.categorical | factors)
    return Formula(text, roles._replace(excluded=excluded), products)


def _checked_text(options: Options) -> str:
    formula = option("formula")
    if not isinstance(options.formula, str):
        raise InputError(f"{formula} must be text, such as 'y ~ a + b'.")
    if options.features is not None:
        problem = f"{formula} and {option('features')} both choose the columns."
        raise InputError(problem, f"Name them in the formula, and leave out {option('features')}.")
    if options.degree != 1:
        problem = f"{formula} and {option('degree')} both choose the terms."
        raise InputError(problem, f"Write a:b and I(a^2) in the formula, and leave out {option('degree')}.")
    return options.formula.strip()


def _check_columns(table: Table, roles: Roles, features: list[int], products: list[Product]) -> None:
    """Stop where the formula and another option disagree about a column."""
    formula, free = option("formula"), set(roles.features)
    for index in features:
        if index not in free:
            subject = f"Column {quote(table.names[index])} is a term of {formula}"
            if index == roles.target:
                raise InputError(f"{subject}, and also its target.", "Remove it from the right of ~.")
            raise InputError(
                f"{subject}, but {option(roles.excluded[index])} keeps it out of the terms.",
                "Give it one role: remove it from the formula, or from that option.",
            )
    for index in sorted(roles.text.difference(features)):
        problem = f"Column {quote(table.names[index])} is in {option('text')}, but not in {formula}."
        raise InputError(problem, f"Add it to the formula, or leave it out of {option('text')}.")
    for product in products:
        for index in roles.text.intersection(predictor.column for predictor in product):
            if product != (Predictor(index),):
                raise InputError(
                    f"Column {quote(table.names[index])} is in {option('text')}, so its terms are words.",
                    f"In {formula}, give it no function and no interaction.",
                )
