"""The model file: versioned JSON with everything needed to predict from a raw table.

docs/manual/model-file.md describes it. The records' fields are its keys, so changing one is a new version.
"""

import json
import math
import os
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, Optional

from . import limits
from .data.account import Account
from .data.cells import key
from .data.columns.column import Column
from .data.columns.levels import MISSING_LEVEL, POOLED_LEVEL
from .data.columns.trials import CLASSES
from .data.formats.reading import FORMATS
from .data.output import Path
from .data.records import INFINITIES, as_json, from_json, readable
from .data.terms import FUNCTIONS, Encoding, Form, Term, make_terms
from .errors import InputError, LimitError
from .estimators.catalogue import MODELS, WRAPPER
from .estimators.settings import SETTINGS, check_settings, is_finite, is_tuned
from .fitted.covariance import as_saved
from .fitted.explanation import Effect, TermTest, is_sound_effect, is_sound_test
from .fitted.fit import Calibration, Evidence, Fit, Kind, Rule, combined, is_sound, leaves, with_calibration
from .fitted.tuning import TUNABLE, Tuning, is_sound_tuning
from .numerics.vectors import Vector, all_finite
from .spelling import either
from .text import printable, quote

FORMAT = "refclf model"
VERSION = 6
# The keys and settings that each version added. In an older file they take their defaults.
ADDED = {
    4: ["limits"],
    5: [
        *("l1", "calibrate", "folds", "seed"),  # settings
        *("tuning", "calibration", "threshold", "spreads", "pruned", "text"),
    ],
    6: [
        "intervals",  # a setting
        *("forms", "formula", "trials", "shares"),
        *("excluded", "cluster"),
        *("profiles", "clusters", "covariance_root"),
        *("tests", "effects"),
    ],
}


class StoredFit(NamedTuple):
    """The fields of a `Fit` that the rest of the file does not give."""

    strategy: str
    rule: Optional[Rule]
    evidence: Evidence
    details: Any
    parts: list[Any]  # each a StoredFit


class Document(NamedTuple):
    format: str
    version: int
    estimator: Kind
    encoding: Encoding
    fit: StoredFit
    account: Account
    # The rest are fields of the `Fit`, as they stand.
    tuning: Optional[Tuning] = None
    threshold: Optional[float] = None
    calibration: Optional[Calibration] = None
    spreads: Optional[Vector] = None
    tests: Optional[list[TermTest]] = None
    effects: Optional[list[Effect]] = None


def model_text(encoding: Encoding, fit: Fit, account: Account) -> str:
    pairs = zip(encoding.labels, encoding.classes)  # JSON has no dates, so such a label is saved as its text
    encoding = encoding._replace(labels=[x if _is_storable(x) else text for x, text in pairs])
    document = Document(FORMAT, VERSION, _stored_kind(fit.kind), encoding, _stored(as_saved(fit)), account)
    document = document._replace(**{name: getattr(fit, name) for name in Document._field_defaults})
    return readable(as_json(document, keep_infinite=True), only_ascii=False) + "\n"


def _is_storable(label: Any) -> bool:
    return isinstance(label, str) or (isinstance(label, (int, float)) and is_finite(label))


def _stored(fit: Fit) -> StoredFit:
    return StoredFit(fit.strategy, fit.rule, fit.evidence, fit.details, list(map(_stored, fit.parts)))


def _stored_kind(kind: Any) -> Kind:
    if not (isinstance(kind, Kind) and _is_known(kind)):
        name = kind.model if isinstance(kind, Kind) else type(kind).__name__
        raise InputError(
            f"A model file holds only refclf's own estimators, and this {name} is not one. Use pickle."
        )
    return Kind(kind.model, {name: _stored_setting(name, value) for name, value in kind.settings.items()})


def _is_known(kind: Kind) -> bool:
    return kind.model in MODELS and set(kind.settings) == set(MODELS[kind.model].kept_settings)


def _stored_setting(name: str, value: Any) -> Any:
    if name in WRAPPER:
        return _stored_kind(value)
    if callable(value):
        raise InputError("A model file cannot hold a Python function as its kernel. Use pickle.")
    if value is None or isinstance(value, (bool, int, str)):
        return value
    if isinstance(value, Mapping):
        return {str(label): float(weight) for label, weight in value.items()}
    if hasattr(value, "tolist"):
        return value.tolist()
    return list(map(float, value)) if hasattr(value, "__iter__") else float(value)


def read_model(path: Path) -> tuple[Encoding, Fit, Account]:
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


def parse_model(text: str, name: str) -> tuple[Encoding, Fit, Account]:
    """The parts of a model, checked. Nothing in the text is run."""
    try:
        content = json.loads(text)
    except (ValueError, RecursionError) as error:
        line = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise _damaged(name, f"its JSON is broken or cut short{line}") from None
    if not isinstance(content, dict) or content.get("format") != FORMAT:
        raise _not_a_model(name)
    if content.get("version") not in range(1, VERSION + 1):
        raise InputError(
            f"{name} has format version {quote(str(content.get('version')))}, and this refclf reads "
            f"versions 1 to {VERSION}. Upgrade refclf."
        )
    try:
        if content["version"] == 1:
            _upgrade_from_1(content.get("encoding"))
        if content["version"] < 3 and isinstance(encoding := content.get("encoding"), dict):
            encoding["labels"] = encoding.get("classes")  # they were always text
        absent = _added_after(content["version"])
        return _restore(from_json(Document, content, "model", absent), absent)
    except InputError as error:
        raise _damaged(name, error.problem) from None
    except RecursionError:
        raise _damaged(name, "it is nested too deeply") from None


def _added_after(version: int) -> set[str]:
    return {name for later, names in ADDED.items() if later > version for name in names}


def _upgrade_from_1(encoding: Any) -> None:
    """Version 1 left its terms unlisted, filled no level but (missing), and predicted for no unseen level."""
    place, columns = "model.encoding.columns", []
    for entry in from_json(list[Any], from_json(dict[str, Any], encoding, place).get("columns"), place):
        added = {"fill_level": None, "unseen_level": None}
        column = from_json(Column, from_json(dict[str, Any], entry, place) | added, place, _added_after(1))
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
    texts = {j for j, column in enumerate(columns) if column.text}
    others = [
        term for term in terms if not (term.level and len(term.columns) == 1 and term.columns[0] in texts)
    ]
    factors = {(j, form.level) for term in others for j, form in term.pieces}
    possible = {(j, level) for j, names in enumerate(levels) for level in names if j not in texts}
    rules = {
        "its format is unknown": encoding.format in FORMATS and encoding.index_base in (0, 1),
        "it has too many columns": encoding.width <= limits.COLUMNS + 2,
        "it has too few or too many classes": 2 <= len(classes) <= limits.CLASSES,
        "its labels do not match its classes": len(encoding.labels) == len(classes)
        and all(map(_is_storable, encoding.labels)),
        "its classes are not those of trials": encoding.trials is None or sorted(classes) == CLASSES,
        "a position is past its width": all(1 <= position <= encoding.width for position in positions),
        "a name, position, class or level repeats": all(len(set(items)) == len(items) for items in lists),
        "a column's levels, fill and style do not agree": all(map(_is_sound, columns)),
        "a term's forms are not valid": all(
            _has_sound_forms(term) for term in terms if term.forms is not None
        ),
        "a term repeats": len({tuple(term.pieces) for term in terms}) == len(terms),
        "a term does not match its columns": all(term.columns for term in terms) and factors <= possible,
        "each term needs one scaling": len(scalings) == len(terms),
        "a scaling is not finite, or has no spread": all(all_finite(s) and s.spread > 0 for s in scalings),
    }
    if not all(rules.values()):
        raise InputError(next(rule for rule, holds in rules.items() if not holds))


def _has_sound_forms(term: Term) -> bool:
    forms = term.forms or []
    return (
        term.level is None
        and len(forms) == len(term.columns)
        and all(form.function in ("", *FUNCTIONS) and abs(form.power) <= limits.DEGREE for form in forms)
        and all(form.level is None or form == Form(form.level) for form in forms)
    )


def _is_sound(column: Column) -> bool:
    stand_ins = {column.fill_level, column.unseen_level, POOLED_LEVEL if column.pooled else None}
    is_styled = column.style is None or column.style.decimal_mark in (".", ",")
    is_filled = column.fill is None or (column.is_numeric and math.isfinite(column.fill))
    is_one_kind = column.levels is None or (bool(column.levels) and not column.text)
    return is_styled and is_filled and is_one_kind and stand_ins <= {None, *(column.levels or [])}


def _restore(document: Document, absent: set[str]) -> tuple[Encoding, Fit, Account]:
    encoding, account = document.encoding, document.account
    check_encoding(encoding)
    kind = _loaded_kind(document.estimator, absent)
    fit = _loaded(document.fit, kind, encoding.term_names, absent)._replace(
        classes=encoding.labels, **{name: getattr(document, name) for name in Document._field_defaults}
    )
    if (document.calibration is not None) != leaves(fit)[0].kind.settings.get("calibrate", False):
        raise InputError("its calibration does not match its settings")
    if document.calibration is not None:
        fit = with_calibration(fit, document.calibration)
    if fit.tuning is not None and not is_sound_tuning(fit.tuning):
        raise InputError("its tuning does not match its candidates")
    if fit.threshold is not None and not (0.0 <= fit.threshold <= 1.0 and fit.link and len(fit.classes) == 2):
        raise InputError("its threshold is not a probability of one of two classes")
    if fit.spreads is not None and not (len(fit.spreads) == len(fit.terms) and all_finite(fit.spreads)):
        raise InputError("its spreads do not match its terms")
    if not all(map(is_sound_test, fit.tests or [])):
        raise InputError("a test has figures that are out of range")
    if not all(is_sound_effect(effect, encoding.classes) for effect in fit.effects or []):
        raise InputError("an effect is incomplete, or is not that of one of its classes")
    if not is_sound(fit):
        raise InputError("its numbers are not finite, or do not match its columns and classes")
    totals = account.class_totals
    if len(totals) != len(encoding.classes) or not all(0.0 < total < math.inf for total in totals):
        raise InputError("its account does not match its classes")
    return encoding, fit, account


def _loaded_kind(kind: Kind, absent: set[str]) -> Kind:
    if kind.model not in MODELS:
        raise InputError(f"there is no model {quote(kind.model)}")
    defaults = {name: SETTINGS[name].default for name in MODELS[kind.model].kept_settings if name in absent}
    kind = kind._replace(settings=defaults | kind.settings)
    if not _is_known(kind):
        raise InputError(f"its settings are not those of the model {quote(kind.model)}")
    settings = {name: INFINITIES.get(x, x) if isinstance(x, str) else x for name, x in kind.settings.items()}
    if "estimator" in settings:
        settings["estimator"] = _loaded_kind(
            from_json(Kind, settings["estimator"], "model.estimator.settings"), absent
        )
    check_settings(settings)
    if any(is_tuned(settings.get(name)) for name in TUNABLE):
        raise InputError("a setting has candidates, and not the value that was chosen")
    return Kind(kind.model, settings)


def _loaded(stored: StoredFit, kind: Kind, terms: list[str], absent: set[str]) -> Fit:
    inner, entry = kind.settings.get("estimator", kind), MODELS[kind.model]
    if stored.strategy in ("ovr", "ovo") and stored.parts and stored.rule is None:
        parts = []
        for content in stored.parts:
            part = from_json(StoredFit, content, "model.fit.parts")
            while not part.parts and "estimator" in inner.settings:  # a wrapper of two classes adds nothing
                inner = inner.settings["estimator"]
            parts.append(_loaded(part, inner, terms, absent))
        fit = combined(stored.strategy, parts)._replace(evidence=stored.evidence)
    elif not (stored.strategy or stored.parts) and inner is kind:
        details = from_json(entry.details, stored.details, "model.fit.details", absent)
        fit = Fit(stored.rule, stored.evidence, details, link=entry.link)
    else:
        raise InputError("its fit does not match its settings")
    return fit._replace(kind=kind, terms=terms)


def _not_a_model(name: str) -> InputError:
    return InputError(
        f"{name} is not a refclf model file.",
        either(
            "Give the file that `refclf fit -o` wrote, before the data.", "Give one that Model.save wrote."
        ),
    )


def _damaged(name: str, problem: str) -> InputError:
    return InputError(
        f"The model file {name} is damaged: {problem.removesuffix('.')}.",
        "Restore it, or fit the model again.",
    )
