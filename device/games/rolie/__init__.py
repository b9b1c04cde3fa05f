"""Rolie Polie on the box."""
