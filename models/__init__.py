"""The trained networks, their cards, and the dice renderer."""
