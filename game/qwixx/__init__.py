"""Qwixx: cross numbers from left to right in four coloured rows."""
