"""The model file: versioned JSON with everything needed to predict from a raw table.

docs/manual/model-file.md describes it. The records' fields are its keys, so changing one is a new version.
"""

import json
import math
import os
from typing import Any, NamedTuple, Optional

from .. import limits
from ..errors import InputError, LimitError
from ..estimators.base import Classifier
from ..estimators.catalogue import KINDS, kind_of
from ..estimators.fitted import Evidence, Rule
from ..text import printable, quote
from .account import Account
from .output import Path
from .recipe import Encoding, check_encoding
from .records import INFINITIES, as_json, from_json, readable

FORMAT = "refclf model"
VERSION = 1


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
    if content.get("version") != VERSION:
        raise InputError(
            f"{name} has format version {quote(str(content.get('version')))}, and this refclf reads "
            f"version {VERSION}. Upgrade refclf."
        )
    try:
        return _restore(from_json(Document, content, "model"))
    except (InputError, RecursionError) as error:
        raise _damaged(name, str(error).split(". ")[0].rstrip(".")) from None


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
