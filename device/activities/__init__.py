"""Things on the menu that are not games: the self-test, teaching and pairing."""
