"""Fill the Stairs: everyone writes the same number on a step of their own stairs, which must rise."""
