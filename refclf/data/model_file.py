"""The model file: versioned JSON with everything needed to predict from a raw table.

docs/manual/model-file.md describes it. The records' fields are its keys, so changing one is a new version.
"""

import json
import math
import os
from collections.abc import Sequence
from typing import Any, NamedTuple, Optional

from .. import limits
from ..errors import InputError, LimitError
from ..estimators.base import Classifier
from ..estimators.catalogue import KINDS, kind_of
from ..estimators.fitted import Evidence, Rule
from ..text import printable, quote
from .account import Account
from .cells import key
from .columns.column import Column, all_finite
from .columns.levels import MISSING_LEVEL, POOLED_LEVEL
from .formats.reading import FORMATS
from .output import Path
from .records import INFINITIES, as_json, from_json, readable
from .terms import Encoding, make_terms

FORMAT = "refclf model"
VERSION = 2


class Kind(NamedTuple):
    """An unfitted estimator."""

    model: str
    settings: dict[str, Any]


class Fit(NamedTuple):
    """What fitting added to it."""

    strategy: str
    rule: Optional[Rule]
    evidence: Evidence
    details: Any
    parts: list[Any]  # each a Fit


class Document(NamedTuple):
    format: str
    version: int
    estimator: Kind
    encoding: Encoding
    fit: Fit
    account: Account


def model_text(encoding: Encoding, estimator: Classifier, account: Account) -> str:
    document = Document(FORMAT, VERSION, _kind(estimator), encoding, _fit(estimator), account)
    return readable(as_json(document, keep_infinite=True), only_ascii=False) + "\n"


def _kind(estimator: Any) -> Kind:
    if type(estimator) not in KINDS.values():
        raise InputError(
            f"A model file holds only refclf's estimators, not {kind_of(estimator)}. Use pickle."
        )
    given = getattr(estimator, "settings_", None) or estimator.get_params(deep=False)
    settings = {name: _setting(value) for name, value in given.items()}
    return Kind(kind_of(estimator), settings)


def _setting(value: Any) -> Any:
    if hasattr(value, "fit"):
        return _kind(value)
    if callable(value):
        raise InputError("A model file cannot hold a Python function as its kernel. Use pickle.")
    if value is None or isinstance(value, (bool, int, str)):
        return value
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(map(float, value)) if hasattr(value, "__iter__") else float(value)


def _fit(estimator: Classifier) -> Fit:
    parts = list(map(_fit, estimator.parts_))
    return Fit(estimator.strategy_, estimator.rule_, estimator.evidence_, estimator.details_, parts)


def read_model(path: Path) -> tuple[Encoding, Classifier, Account]:
    name = printable(os.fspath(path))
    try:
        with open(path, encoding="utf-8-sig") as file:
            text = file.read(1000)
            if not text.lstrip().startswith("{"):
                raise _not_a_model(name)
            if os.path.getsize(path) > limits.FILE_BYTES:
                raise LimitError(
                    f"{name} is past the limit of {limits.FILE_BYTES // 10**6} MB for a model file."
                )
            text += file.read(limits.FILE_BYTES)
    except OSError as error:
        raise InputError(f"Cannot read {name}: {error.strerror or error}. Check the path.") from None
    except UnicodeError:
        raise _not_a_model(name) from None
    return parse_model(text, name)


def parse_model(text: str, name: str) -> tuple[Encoding, Classifier, Account]:
    """The parts of a model, checked. Nothing in the text is run."""
    try:
        content = json.loads(text)
    except (ValueError, RecursionError) as error:
        line = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise _damaged(name, f"its JSON is broken or cut short{line}") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise _not_a_model(name)
    if content.get("version") not in (1, VERSION):
        raise InputError(
            f"{name} has format version {quote(str(content.get('version')))}, and this refclf reads "
            f"versions 1 to {VERSION}. Upgrade refclf."
        )
    try:
        if content["version"] == 1:
            _upgrade_from_1(content.get("encoding"))
        return _restore(from_json(Document, content, "model"))
    except (InputError, RecursionError) as error:
        raise _damaged(name, str(error).split(". ")[0].rstrip(".")) from None


def _upgrade_from_1(encoding: Any) -> None:
    """Version 1 left its terms unlisted, filled no level but (missing), and predicted for no unseen level."""
    place, columns = "model.encoding.columns", []
    for entry in from_json(list[Any], from_json(dict[str, Any], encoding, place).get("columns"), place):
        added = {"fill_level": None, "unseen_level": None}
        column = from_json(Column, from_json(dict[str, Any], entry, place) | added, place)
        level_of = {key(level): level for level in column.levels or []}
        level_of.update((key(level), POOLED_LEVEL) for level in column.pooled or [])
        columns.append(column._replace(fill_level=level_of.get(MISSING_LEVEL)))
    terms = make_terms(columns, encoding.get("degree"), 1)
    encoding.update(na={}, exact=[], columns=as_json(columns), terms=as_json(terms))


def check_encoding(encoding: Encoding) -> None:
    """Raise InputError unless the parts of a loaded encoding fit together."""
    columns, classes, terms, scalings = encoding.columns, encoding.classes, encoding.terms, encoding.scalings
    positions = [encoding.target_position, *(column.position for column in columns)]
    names = [encoding.target, *(column.name for column in columns)]
    levels: list[Sequence[Optional[str]]] = [column.levels or [None] for column in columns]
    lists: list[Sequence[Any]] = [list(map(key, names)), positions, classes, *levels]
    factors = {(j, term.level) for term in terms for j in term.columns}
    possible = {(j, level) for j, names in enumerate(levels) for level in names}
    rules = {
        "its format is unknown": encoding.format in FORMATS and encoding.index_base in (0, 1),
        "it has too many columns": encoding.width <= limits.COLUMNS + 2,
        "it has too few or too many classes": 2 <= len(classes) <= limits.CLASSES,
        "a position is past its width": all(1 <= position <= encoding.width for position in positions),
        "a name, position, class or level repeats": all(len(set(items)) == len(items) for items in lists),
        "a column's levels, fill and style do not agree": all(map(_is_sound, columns)),
        "a term does not match its columns": all(term.columns for term in terms) and factors <= possible,
        "each term needs one scaling": len(scalings) == len(terms) > 0,
        "a scaling is not finite, or has no spread": all(all_finite(s) and s.spread > 0 for s in scalings),
    }
    if not all(rules.values()):
        raise InputError(next(rule for rule, holds in rules.items() if not holds))


def _is_sound(column: Column) -> bool:
    stand_ins = {column.fill_level, column.unseen_level, POOLED_LEVEL if column.pooled else None}
    is_styled = column.style is None or column.style.decimal_mark in (".", ",")
    is_filled = column.fill is None or (column.levels is None and math.isfinite(column.fill))
    return is_styled and is_filled and column.levels != [] and stand_ins <= {None, *(column.levels or [])}


def _restore(document: Document) -> tuple[Encoding, Classifier, Account]:
    encoding, account = document.encoding, document.account
    check_encoding(encoding)
    estimator = _unfitted(document.estimator)
    estimator.check_settings()
    _fill(estimator, document.fit, len(encoding.scalings), list(encoding.classes))
    if not estimator.is_sound():
        raise InputError("its numbers are not finite, or do not match its columns and classes")
    totals = account.class_totals
    if len(totals) != len(encoding.classes) or not all(0.0 < total < math.inf for total in totals):
        raise InputError("its account does not match its classes")
    return encoding, estimator, account


def _unfitted(kind: Kind) -> Classifier:
    if kind.model not in KINDS:
        raise InputError(f"there is no model {quote(kind.model)}")
    settings = {name: _loaded_setting(value) for name, value in kind.settings.items()}
    try:
        return KINDS[kind.model](**settings)
    except TypeError:
        raise InputError(f"its settings are not those of the model {quote(kind.model)}") from None


def _loaded_setting(value: Any) -> Any:
    if isinstance(value, dict):
        return _unfitted(from_json(Kind, value, "model.estimator.settings"))
    return INFINITIES.get(value, value) if isinstance(value, str) else value


def _fill(estimator: Classifier, fit: Fit, width: int, classes: list[Any]) -> None:
    estimator.begin(width, classes)
    estimator.evidence_ = fit.evidence
    if fit.strategy != estimator.strategy_ or (fit.rule is None) != bool(fit.strategy):
        raise InputError("its fit does not match its settings")
    if not fit.strategy:
        estimator.rule_ = fit.rule
        estimator.details_ = from_json(estimator.Details, fit.details, "model.fit.details")
        return
    for part in fit.parts:
        estimator.parts_.append(estimator.new_part())
        _fill(estimator.parts_[-1], from_json(Fit, part, "model.fit.parts"), width, [0, 1])


def _not_a_model(name: str) -> InputError:
    return InputError(
        f"{name} is not a refclf model file. Give the file that `refclf fit -o` wrote, before the data."
    )


def _damaged(name: str, problem: str) -> InputError:
    return InputError(f"The model file {name} is damaged: {problem}. Restore it, or fit the model again.")
