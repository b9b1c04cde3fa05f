"""From pictures to dice, and from frames to rolls."""
