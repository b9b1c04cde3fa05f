"""Rolie Polie Operation-Olie's rules."""
