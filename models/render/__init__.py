"""Draws dice on a table."""
