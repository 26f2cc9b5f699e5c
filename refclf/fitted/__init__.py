"""A fitted model as an immutable value, and what can be computed from it. Nothing here needs an estimator."""
