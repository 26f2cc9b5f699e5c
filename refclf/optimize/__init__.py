"""Solvers. Each is a function from one state to the next, and none knows what a classifier is."""
