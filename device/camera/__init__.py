"""Frames from a camera or a film, and the worker that watches them."""
