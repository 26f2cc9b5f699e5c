"""Solvers. Each steps from one state to the next, and none knows about classifiers."""
