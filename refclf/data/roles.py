"""Turn the options that name columns into one role for each column."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple, Optional, Union

from ..errors import InputError
from ..text import quote
from .table import Table
from .target import choose_target

ColumnName = Union[str, int]  # a name, or a number from 1
ColumnNames = Union[ColumnName, Iterable[ColumnName], None]


class Roles(NamedTuple):
    """Columns by their index in the table."""

    target: int
    weights: Optional[int]
    features: list[int]
    insisted: set[int]  # the features that the user named, which no rule leaves out
    categorical: set[int]
    reference: dict[int, str]


def assign_roles(
    table: Table,
    target: Optional[ColumnName],
    features: ColumnNames,
    ignore: ColumnNames,
    categorical: ColumnNames,
    weights: Optional[ColumnName],
    reference: Union[Mapping[str, str], Mapping[int, str], None],
) -> Roles:
    target_index = choose_target(table, target)
    weight_index = None if weights is None else table.index(weights, "--weights")
    named = _indices(table, features, "--features")
    ignored = _indices(table, ignore, "--ignore")
    taken = {target_index: "the target"}
    claims = [("--weights", [] if weight_index is None else [weight_index]), ("--features", named)]
    for option, indices in [*claims, ("--ignore", ignored)]:
        for index in indices:
            if index in taken and (option, index) != ("--ignore", weight_index):
                name = quote(table.names[index])
                raise InputError(f"Column {name} is {taken[index]} and also in {option}. Give it one role.")
            taken[index] = f"in {option}"
    used = named if features is not None else [i for i in range(len(table.names)) if i not in taken]
    declared = set(_indices(table, categorical, "--categorical"))
    levels = {table.index(column, "--reference"): str(level) for column, level in (reference or {}).items()}
    return Roles(target_index, weight_index, used, set(named) | declared, declared, levels)


def _indices(table: Table, columns: ColumnNames, option: str) -> list[int]:
    if columns is None:
        return []
    if isinstance(columns, (str, int)):
        columns = [columns]
    return list(dict.fromkeys(table.index(column, option) for column in columns))
