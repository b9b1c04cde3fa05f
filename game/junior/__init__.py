"""MathDice Jr: add and subtract any of five d6 to make the d12, and keep the dice that you used."""
