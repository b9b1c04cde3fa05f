"""MathDice on the box."""
