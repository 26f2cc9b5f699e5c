"""Spoil a result, and see what the runner says of it."""

from refclf.conformance.runner import check_cases


def mapped(function, value):
    """A copy with the function applied to everything that is not a list or an object."""
    if isinstance(value, dict):
        return {key: mapped(function, entry) for key, entry in value.items()}
    return [mapped(function, entry) for entry in value] if isinstance(value, list) else function(value)


def outcome_of(case, result):
    return check_cases(lambda _: {"id": case.id, "result": result}, [case]).outcomes[0]
