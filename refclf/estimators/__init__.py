"""The classes with `fit` and `predict`. They check input, map labels, call the core and judge its answer."""
