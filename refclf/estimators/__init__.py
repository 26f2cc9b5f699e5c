"""The classes with `fit` and `predict`. They check input, call the core and judge its answer."""
