"""The operation of the stage `model-file`."""

import json
from typing import Optional

from ..suite import to_json
from .operation import Fields, Operation, named


def predict(model: Fields, rows: list[dict[str, str]]) -> list[Optional[Fields]]:
    # Imported here, so that the other stages need nothing but the core.
    from ...data.model_file import parse_model
    from ...model import Model

    model, rows = to_json([model, rows])  # here "Infinity" can be a name, so it goes back to being text
    loaded = Model(*parse_model(json.dumps(model), "the request"))
    predictions = loaded.predict({name: [row[name] for row in rows] for name in rows[0]})
    key = "probabilities" if loaded.estimator.has_probabilities() else "scores"
    return [
        None if label is None else {"label": label, key: values}
        for label, values in zip(predictions.labels, predictions.values)
    ]


OPERATIONS: dict[str, Operation] = named(predict)
