"""Arithmetic on plain lists: vectors, matrices, the sigmoid, distributions and the random generator."""
