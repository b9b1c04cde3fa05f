"""MathDice's rules."""
