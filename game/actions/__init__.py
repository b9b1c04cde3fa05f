"""The turn that Qwixx and Rolie Polie share: all may write in action 1, and the active player alone in action 2."""
