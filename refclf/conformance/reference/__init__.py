"""The reference's answer to each operation: a thin call into the core, which a port's adapter can mirror."""

from typing import Any

from ...data.records import as_json
from ..suite import from_json
from . import basics, choosing, fits, margins, safeguards, saved
from .operation import Refusal

OPERATIONS = {
    name: operation
    for module in (basics, fits, margins, choosing, saved, safeguards)
    for name, operation in module.OPERATIONS.items()
}


def answer(request: dict[str, Any]) -> dict[str, Any]:
    """The reply to one request.

    >>> answer({"id": "mine", "operation": "logit", "input": {"values": [0.5, 1]}})
    {'id': 'mine', 'result': [0.0, 'Infinity']}
    """
    reply = {"id": request["id"]}
    try:
        if request["operation"] not in OPERATIONS:
            return {**reply, "unsupported": True}
        result = OPERATIONS[request["operation"]](**from_json(request["input"]))
        return {**reply, "result": as_json(result, keep_infinite=True, keep_nan=True)}
    except Refusal as refusal:
        return {**reply, "error": str(refusal)}
    except Exception as error:  # the core trusts its input, and one bad request must not end the exchange
        return {**reply, "error": f"{type(error).__name__}: {error}"}
