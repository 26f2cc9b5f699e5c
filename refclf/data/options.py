"""The options that choose rows and columns, and the role that they give to each column."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Optional, Union

from ..errors import InputError
from ..limits import check_size
from ..spelling import option
from ..text import quote
from .cells import key
from .columns.column import Marks
from .columns.target import choose_target
from .columns.trials import trial_columns
from .sparse import Sparse, stored
from .table import Table

ColumnName = Union[str, int]  # a name, or a number from 1
ColumnNames = Union[ColumnName, Iterable[ColumnName], None]


class Options(NamedTuple):
    """As the options of `refclf fit`."""

    target: Optional[ColumnName] = None
    formula: Optional[str] = None
    features: ColumnNames = None
    ignore: ColumnNames = None
    categorical: ColumnNames = None
    exact: ColumnNames = None
    text: ColumnNames = None
    na: Any = None
    weights: Optional[ColumnName] = None
    trials: ColumnNames = None
    cluster: Optional[ColumnName] = None
    positive: Optional[str] = None
    reference: Optional[Mapping[Any, str]] = None
    min_level: Optional[int] = None
    missing: str = "drop"
    degree: int = 1
    scale: str = "auto"


class Roles(NamedTuple):
    """Columns by their index in the table."""

    target: int
    weights: Optional[int]
    features: list[int]
    insisted: set[int]  # the features that the user named, which no rule leaves out
    categorical: set[int]
    exact: set[int]
    text: set[int]
    reference: dict[int, str]  # the target's entry is its first class
    trials: list[int]  # the columns that add up to them
    cluster: Optional[int]
    excluded: dict[int, str]  # each column that an option leaves out or has another use for, with that option


def checked_options(given: dict[str, Any]) -> Options:
    if unknown := given.keys() - set(Options._fields):
        raise InputError(
            f"There is no option {min(unknown)!r} here. A model's settings go to its estimator, as in "
            f"SVM(C=10), and a file's to read_table. Here there are {', '.join(Options._fields)}."
        )
    options = Options(**given)
    for name in ("weights", "cluster"):
        if len(listed(given.get(name))) > 1:
            raise InputError(f"{option(name)} takes the name of one column. To combine columns, add one.")
    if options.reference and not isinstance(options.reference, Mapping):
        raise InputError(f"{option('reference')} takes a dict, as in {option('reference', {'sex': 'male'})}.")
    if options.missing not in ("drop", "fill"):
        raise InputError(f"{option('missing')} must be drop or fill, not {quote(str(options.missing))}.")
    if (least := options.min_level) is not None and not (hasattr(least, "__float__") and least >= 1):
        raise InputError(
            f"{option('min_level')} must be a number of rows, 1 or more, not {quote(str(least))}."
        )
    return options


def assign_roles(table: Table, options: Options) -> Roles:
    target = choose_target(table, options.target)
    weights, cluster, named, ignored, categorical, exact, text = (
        list(dict.fromkeys(table.index(column, role) for column in listed(getattr(options, role))))
        for role in ("weights", "cluster", "features", "ignore", "categorical", "exact", "text")
    )
    taken = {target: "the target" + f" (the default of {option('target')})" * (options.target is None)}
    trials = list(dict.fromkeys(j for given in listed(options.trials) for j in trial_columns(table, given)))
    # The target may be one of a sum of trials. The trials may also be a predictor, as a litter's size is.
    own_trials = [index for index in trials if not (index in named or (index == target and trials[1:]))]
    excluded = dict.fromkeys(trials, "trials")
    for role, indices in [
        *(("weights", weights), ("trials", own_trials), ("cluster", cluster)),
        *(("features", named), ("ignore", ignored)),
    ]:
        for index in indices:
            if index in taken and not (role == "ignore" and index in excluded and index != target):
                raise _two_roles(table.names[index], taken[index], role)
            taken[index] = f"in {option(role)}"
            if role != "features":
                excluded.setdefault(index, role)
    for index in text:
        if index in taken and index not in named:
            raise _two_roles(table.names[index], taken[index], "text")
        if index in categorical or index in exact:
            raise _two_roles(
                table.names[index], f"in {option('text')}", "exact" if index in exact else "categorical"
            )
    if text and table.format == "libsvm":
        raise InputError(f"{table.source} is a LIBSVM file, which holds no text. Leave out {option('text')}.")
    others = [i for i in range(len(table.names)) if i not in taken]
    used = others if options.features is None else list(dict.fromkeys(named + text))
    excluded |= dict.fromkeys(set(others).difference(used), "features")
    levels = {table.index(name, "reference"): str(x) for name, x in (options.reference or {}).items()}
    # Declared levels that differ only in spelling are meant to.
    declared = {index: kind for index, kind in table.declared.items() if isinstance(kind, list)}
    apart = {index for index, kind in declared.items() if len(set(map(key, kind))) < len(set(kind))}
    # A LIBSVM column that is all zeros in training still counts in a kernel's distance to new rows.
    insisted = {*(used if table.format == "libsvm" else named), *categorical, *exact, *text}
    return Roles(
        target=target,
        weights=next(iter(weights), None),
        features=used,
        insisted=insisted,
        categorical={*categorical, *(set(exact) - {target})},
        exact={*exact, *apart},
        text=set(text),
        reference=levels,
        trials=trials,
        cluster=next(iter(cluster), None),
        excluded=dict(sorted(excluded.items())),
    )


def _two_roles(name: str, first: str, second: str) -> InputError:
    return InputError(f"Column {quote(name)} is {first} and also in {option(second)}. Give it one role.")


def gap_marks(table: Table, na: Any, pieces: Sequence[Table] = ()) -> Marks:
    """`pieces` is the whole file, if the table is only its start."""
    if isinstance(na, Mapping):
        na = [
            f"{column}=" * (column != "") + str(mark)
            for column, marks in na.items()
            for mark in listed(marks)
        ]
    marks: Marks = {}
    for text in map(str, listed(na)):
        column, mark = split_setting(text, table)
        is_mark = not column or (table.find(column) is None and _occurs(text, pieces or [table]))
        name, mark = ("", text) if is_mark else (table.names[table.index(column, "na")], mark)
        marks.setdefault(name, []).append(mark)
    defaults = {str(column.default) for column in table.columns if type(column) is Sparse} if marks else ()
    if not set(map(key, defaults)).isdisjoint(map(key, marks.get("", []))):
        subject = f"{option('na')} makes gaps of the cells that {table.source} leaves out, so it has"
        check_size(subject, table.row_count, len(table.names), "Give the mark for some columns, as COL=0.")
    return marks


def _occurs(text: str, tables: Sequence[Table]) -> bool:
    return any(text in str(stored(column)) for table in tables for column in table.columns)


def split_setting(text: str, table: Table) -> tuple[str, str]:
    """Split COL=VALUE. Either side may have an = of its own, as `<=50K` does. With no =, the column is ""."""
    splits = [(text[:i], text[i + 1 :]) for i, character in enumerate(text) if character == "="]
    return min(splits, key=lambda split: table.find(split[0]) is None, default=("", text))


def listed(values: Any) -> list[Any]:
    """None, one value or several, as a list."""
    is_several = isinstance(values, Iterable) and not isinstance(values, str)
    return list(values) if is_several else [] if values is None else [values]
