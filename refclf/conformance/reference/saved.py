"""The operation of the stages `model-file`, `model-file-5` and `model-file-6`."""

import json
from typing import Optional

from ...data.records import as_json
from .operation import Fields, Operation, named


def predict(model: Fields, rows: list[dict[str, str]]) -> list[Optional[Fields]]:
    # Imported here, so that the other stages need nothing but the core.
    from ...model import Model
    from ...model_file import parse_model

    # Here "Infinity" can be a name, so it goes back to being text.
    model, rows = as_json([model, rows], keep_infinite=True, keep_nan=True)
    loaded = Model(*parse_model(json.dumps(model), "the request"))
    predictions = loaded.predict({name: [row[name] for row in rows] for name in rows[0]})
    key = "probabilities" if loaded.fit_.link else "scores"
    return [
        None if label is None else {"label": label, key: values}
        for label, values in zip(predictions.texts, predictions.values)
    ]


OPERATIONS: dict[str, Operation] = named(predict)
