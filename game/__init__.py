"""Exact arithmetic and each game's rules. Nothing here does I/O or reads a clock."""
