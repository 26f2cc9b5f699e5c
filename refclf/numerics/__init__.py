"""Arithmetic on plain lists: vectors, matrices, the sigmoid and random numbers."""
