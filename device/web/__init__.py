"""The browser table, scoreboard and set-up page."""
