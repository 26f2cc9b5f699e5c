"""The reference implementation of linear classifiers, in pure Python."""

__version__ = "0.1.0"
