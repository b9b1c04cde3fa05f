"""The loop, and all that it turns: inbox, routing, menu, line-up and presenter."""
