"""Exact numbers, equations and the solver."""
